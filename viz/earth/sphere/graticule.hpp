#pragma once

#include "viz/earth/sphere/map_view.hpp"
#include "viz/paint/painter.hpp"
#include "viz/paint/theme.hpp"

namespace terascope::viz {

/// Meridians and parallels at round angles, with their labels.
class Graticule {
public:
    Graticule(const MapView& view, bool sky);

    /// All the lines, for Painter::polyline. They may reach beyond the frame.
    [[nodiscard]] std::vector<Point> points() const;
    /// A line is labelled where it meets the left or lower edge of the map, or else on the map.
    void draw_labels(Painter& painter, const Theme& theme) const;

    /// The room that labels take to the left of the frame.
    [[nodiscard]] double left_margin() const;

private:
    struct Line {
        std::vector<Point> points;
        std::string label;
        bool meridian = false;
        Point middle;  ///< For a label on the map.
    };

    MapView view_;
    std::vector<Line> lines_;
};

}  // namespace terascope::viz
