#pragma once

#include "viz/earth/data/places.hpp"
#include "viz/earth/sphere/map_view.hpp"

namespace terascope::viz {

/// Makes a brush from the path of a drag over a map.
class RegionDrag {
public:
    enum class Shape : std::uint8_t { box, circle, lasso };

    RegionDrag(Shape shape, Point start) : shape_(shape), path_{start} {}

    /// Carries the drag on to `at`. A box drawn over a pole is the cap out to its further corner.
    [[nodiscard]] Brush extend(Point at, const MapView& view, const PlaceColumns& columns);
    [[nodiscard]] Shape shape() const noexcept { return shape_; }

private:
    Shape shape_;
    std::vector<Point> path_;
};

/// The meridian at the back of the view, from which a dragged box's longitudes are counted.
[[nodiscard]] double seam_of(const MapView& view);

}  // namespace terascope::viz
