#include "viz/earth/region_drag.hpp"

#include "viz/axes/numbers.hpp"

namespace terascope::viz {
namespace {

Region box_between(Point from, Point to, const MapView& view, double tolerance) {
    const Place start = view.nearest(from);
    const Place end = view.nearest(to);
    const auto tidy = [&](double degrees) { return rounded(degrees, tolerance); };
    Region box{.south = tidy(std::min(start.lat, end.lat)), .north = tidy(std::max(start.lat, end.lat))};
    const bool globe = view.layout().shape == MapShape::globe;
    const Rect drawn = Rect::between(from, to);
    if (globe && drawn.contains(view.project({0, 90}))) {
        return {.south = box.south};
    }
    if (globe && drawn.contains(view.project({0, -90}))) {
        return {.north = box.north};
    }
    // On the globe a straight drag never goes more than half way round.
    const double last = globe ? wrapped(end.lon, start.lon - 180) : end.lon;
    if (std::abs(last - start.lon) < 360 - 2 * tolerance) {
        box.west = tidy(std::min(start.lon, last));
        box.east = tidy(std::max(start.lon, last));
    }
    return box;
}

/// Places at even steps along a closed path.
std::vector<Place> corners_along(std::vector<Point> path, const MapView& view) {
    constexpr double most_corners = 120;
    path.push_back(path.front());
    double length = 0;
    for (std::size_t index = 1; index < path.size(); ++index) {
        length += (path[index] - path[index - 1]).length();
    }
    const double step = std::max(length / most_corners, 3.0);
    std::vector<Place> corners;
    double ahead = 0;
    for (std::size_t index = 1; index < path.size(); ++index) {
        const Point along = path[index] - path[index - 1];
        while (ahead < along.length()) {
            corners.push_back(view.nearest(path[index - 1] + along * (ahead / along.length())));
            ahead += step;
        }
        ahead -= along.length();
    }
    return corners;
}

}  // namespace

double seam_of(const MapView& view) {
    return rounded(view.camera().centre.lon - 180, 1e-6);
}

Brush RegionDrag::extend(Point at, const MapView& view, const PlaceColumns& columns) {
    const double tolerance = 0.6 / view.points_per_degree();
    path_.push_back(at);
    Brush brush;
    if (shape_ == Shape::box) {
        brush = columns.box(box_between(path_.front(), at, view, tolerance), seam_of(view));
    } else if (shape_ == Shape::lasso) {
        brush = columns.lasso(corners_along(path_, view), tolerance / 4);
    } else {
        const Place centre = view.nearest(path_.front());
        const Vector chord = centre.direction() - view.nearest(at).direction();
        const double radius =
            2 * std::asin(std::min(std::sqrt(chord.dot(chord)) / 2, 1.0)) / radians_per_degree;
        brush = columns.circle({rounded(centre.lon, tolerance), rounded(centre.lat, tolerance)},
                               rounded(radius, tolerance));
    }
    brush.key = "region";
    return brush;
}

}  // namespace terascope::viz
