#pragma once

#include "viz/paint/painter.hpp"

namespace terascope::viz {

struct Dot {
    Point at;
    Color color;
};

struct Segment {
    Point from;
    Point to;
    Color color;
};

/// Both draw thousands of marks, later ones on top, cut to `clip`: within a frame's time on pixels,
/// and as shapes in a PDF or SVG. Marks that are not finite are left out.
void draw_dots(Painter& painter, Rect clip, std::span<const Dot> dots, double radius);
void draw_segments(Painter& painter, Rect clip, std::span<const Segment> segments, double width);

}  // namespace terascope::viz
