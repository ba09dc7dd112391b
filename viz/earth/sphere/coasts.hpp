#pragma once

#include "viz/earth/sphere/map_view.hpp"

namespace terascope::viz {

/// The coastlines in view, for Painter::polyline. Detail finer than `tolerance` points is left out.
[[nodiscard]] std::vector<Point> coastlines(const MapView& view, double tolerance);

[[nodiscard]] bool is_land(Place place);

}  // namespace terascope::viz
