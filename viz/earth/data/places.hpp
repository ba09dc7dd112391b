#pragma once

#include "viz/earth/sphere/place.hpp"
#include "viz/pane/brush.hpp"

namespace terascope::viz {

/// The two columns that place rows on the sphere, and the expressions that are made from them.
struct PlaceColumns {
    AxisChoice lon;
    AxisChoice lat;
    /// The turn that holds every longitude starts here: at 0 or -180. Empty if neither does.
    std::optional<double> turn;

    /// Bins from the region's west to its east, though perhaps in another turn.
    [[nodiscard]] mining::GridAxis lon_axis(const Region& region, std::uint32_t bins) const;
    /// The rows inside. It is empty for the whole globe.
    [[nodiscard]] std::string filter(const Region& region) const;

    /// A box that lies along `box_axes(seam)` can be followed while it is dragged.
    [[nodiscard]] Brush box(const Region& region, double seam) const;
    [[nodiscard]] std::vector<mining::GridAxis> box_axes(const Region& visible, double seam) const;
    /// The rows within so many degrees of `centre`.
    [[nodiscard]] Brush circle(Place centre, double radius) const;
    /// The corners must be close together. A loop round a pole holds the nearer pole.
    [[nodiscard]] Brush lasso(std::vector<Place> corners, double tolerance) const;
    /// The edge of one of these brushes; empty for one over other columns.
    [[nodiscard]] std::vector<Place> outline(const Brush& brush) const;
};

}  // namespace terascope::viz
