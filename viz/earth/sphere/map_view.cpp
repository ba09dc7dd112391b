#include "viz/earth/sphere/map_view.hpp"

#include <fmt/core.h>

#include <array>
#include <limits>
#include <sstream>

namespace terascope::viz {
namespace {

using std::numbers::pi;
using std::numbers::sqrt2;

constexpr double most_map_zoom = 1e6;
constexpr Point unseen{std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::quiet_NaN()};

/// Both formulas are in Snyder, "Flattening the Earth" (1993). Angles are in radians.
Point hammer(double lon, double lat) {
    const double stretch = sqrt2 / std::sqrt(1 + std::cos(lat) * std::cos(lon / 2));
    return Point{2 * std::cos(lat) * std::sin(lon / 2), std::sin(lat)} * stretch;
}

Point inverse_hammer(Point at) {
    const double z = std::sqrt(1 - at.x * at.x / 16 - at.y * at.y / 4);
    return {2 * std::atan(z * at.x / std::max(4 * z * z - 2, 1e-12)),
            std::asin(std::clamp(z * at.y, -1.0, 1.0))};
}

}  // namespace

std::optional<MapCamera> MapCamera::parse(const std::string& text) {
    std::istringstream words(text);
    MapCamera camera;
    words >> camera.centre.lon >> camera.centre.lat >> camera.zoom;
    const bool sound = words && camera.centre.real() && std::abs(camera.centre.lon) <= 720 &&
                       camera.zoom >= 1 && camera.zoom <= most_map_zoom;
    return sound ? std::optional(camera) : std::nullopt;
}

std::string MapCamera::text() const {
    return fmt::format("{:.10g} {:.10g} {:.6g}", centre.lon, centre.lat, zoom);
}

MapView::MapView(const Layout& layout, const MapCamera& camera)
    : layout_(layout),
      camera_(camera),
      right_(Place{camera.centre.lon + 90, 0}.direction()),
      up_(Place{camera.centre.lon, camera.centre.lat + 90}.direction()),
      toward_(camera.centre.direction()),
      origin_(layout.room.centre()) {
    const Rect room = layout.room;
    const double squeeze =
        layout.shape == MapShape::flat ? std::cos(layout.true_latitude * radians_per_degree) : 1;
    const double radius =
        std::max(camera.zoom * std::min(room.width / squeeze / reach().x, room.height / reach().y) / 2, 1e-3);
    unit_ = {radius * squeeze * (layout.mirrored ? -1 : 1), radius};
    const Point half{std::abs(unit_.x) * reach().x, radius * reach().y};
    if (layout.shape != MapShape::globe) {
        // The map slides up and down only as far as it overflows the room.
        const double slack = std::max(0.0, half.y - room.height / 2);
        origin_.y += std::clamp(origin_.y - project(camera.centre).y, -slack, slack);
        camera_.centre.lat = place(room.centre()).value_or(camera.centre).lat;
    }
    frame_ = Rect::between(room.clamp(origin_ - half), room.clamp(origin_ + half));
}

MapCamera MapView::framing(const Layout& layout, const Region& region, Place focus) {
    const bool globe = layout.shape == MapShape::globe;
    MapCamera camera{region.centre()};
    if (region.width() > 270) {
        const bool polar = region.south > 20 || region.north < -20;
        camera.centre.lon = region.full_circle() ? region.centre().lon : 0;
        if (!globe || !polar) {
            return {globe ? Place{focus.lon, std::clamp(focus.lat, -35.0, 35.0)}
                          : Place{camera.centre.lon, 0}};
        }
        camera.centre.lat = std::copysign(90, camera.centre.lat);
    }
    const MapView whole(layout, camera);
    const Point middle = whole.project(camera.centre);
    double used = 1 / most_map_zoom;
    for (const Place place : region.outline()) {
        const Point offset = whole.project(place) - middle;
        const double needed =
            2 * std::max(std::abs(offset.x) / layout.room.width, std::abs(offset.y) / layout.room.height);
        used = std::max(used, std::isfinite(needed) ? needed : place.real() ? 1 : 0);
    }
    // A globe that is only just cropped looks like a mistake.
    camera.zoom = used < (globe ? 0.7 : 0.96) ? std::min(0.96 / used, most_map_zoom) : 1;
    return camera;
}

Point MapView::reach() const noexcept {
    constexpr std::array<Point, 3> reaches{{{1, 1}, {pi, pi / 2}, {2 * sqrt2, sqrt2}}};
    return reaches[static_cast<std::size_t>(layout_.shape)];
}

Point MapView::project(Place place) const noexcept {
    return project(place, layout_.shape == MapShape::globe ? place.direction() : Vector{});
}

Point MapView::project(Place place, Vector direction) const noexcept {
    Point at;
    if (layout_.shape == MapShape::globe) {
        at = direction.dot(toward_) >= 0 ? Point{direction.dot(right_), direction.dot(up_)} : unseen;
    } else {
        const double east = place.lon - camera_.centre.lon;
        at = Point{std::abs(east) <= 180 ? east : wrapped(east, -180), place.lat} * radians_per_degree;
        at = layout_.shape == MapShape::flat ? at : hammer(at.x, at.y);
    }
    return origin_ + Point{at.x * unit_.x, -at.y * unit_.y};
}

std::optional<Place> MapView::place(Point at) const noexcept {
    at = {(at.x - origin_.x) / unit_.x, (origin_.y - at.y) / unit_.y};
    const Point share{at.x / reach().x, at.y / reach().y};
    const double out = layout_.shape == MapShape::flat ? std::max(std::abs(share.x), std::abs(share.y))
                                                       : share.x * share.x + share.y * share.y;
    if (!(out <= 1)) {
        return std::nullopt;
    }
    if (layout_.shape == MapShape::globe) {
        const Place found = Place::of(right_ * at.x + up_ * at.y + toward_ * std::sqrt(1 - out));
        return Place{wrapped(found.lon, camera_.centre.lon - 180), found.lat};
    }
    at = (layout_.shape == MapShape::flat ? at : inverse_hammer(at)) * (1 / radians_per_degree);
    return Place{camera_.centre.lon + at.x, at.y};
}

Place MapView::nearest(Point at) const noexcept {
    const Point offset = frame_.clamp(at) - origin_;
    const double out = layout_.shape == MapShape::flat
                           ? 1
                           : std::hypot(offset.x / unit_.x / reach().x, offset.y / unit_.y / reach().y);
    return place(origin_ + offset * ((1 - 1e-12) / std::max(out, 1.0))).value_or(camera_.centre);
}

bool MapView::cuts(double from, double to) const noexcept {
    const auto east = [this](double lon) {
        lon -= camera_.centre.lon;
        return std::abs(lon) <= 180 ? lon : wrapped(lon, -180);
    };
    return layout_.shape != MapShape::globe && std::abs(east(from) - east(to)) > 180;
}

std::vector<Point> MapView::trace(std::span<const Place> line) const {
    std::vector<Point> points;
    for (std::size_t index = 0; index < line.size(); ++index) {
        if (index > 0 && cuts(line[index - 1].lon, line[index].lon)) {
            points.push_back(unseen);
        }
        points.push_back(project(line[index]));
    }
    return points;
}

MapCamera MapView::dragged(Point step) const {
    const Place centre = camera_.centre;
    // Seen from above a pole, a globe turns about the middle of the picture, and must not spin wildly.
    const double least_circle = std::min(0.5, frame_.height / 3 / unit_.y);
    const double circle = layout_.shape == MapShape::flat
                              ? 1
                              : std::max(std::cos(centre.lat * radians_per_degree), least_circle);
    return {{wrapped(centre.lon - step.x / unit_.x / circle / radians_per_degree, -180),
             std::clamp(centre.lat + step.y / points_per_degree(), -90.0, 90.0)},
            camera_.zoom};
}

MapCamera MapView::moved(const Event& event) const {
    const auto pressed = [&](std::string_view key) { return event.key == key ? 1.0 : 0.0; };
    const double notches = event.type == Event::Type::wheel ? event.wheel : pressed("+") - pressed("-");
    if (notches == 0) {
        const Point arrows{pressed("left") - pressed("right"), pressed("up") - pressed("down")};
        const Point step = event.type == Event::Type::drag ? event.step : arrows * (frame_.height / 12);
        return step == Point{} ? camera_ : dragged(step);
    }
    MapCamera zoomed{camera_.centre, std::clamp(camera_.zoom * std::pow(1.25, notches), 1.0, most_map_zoom)};
    const auto fixed = event.type == Event::Type::wheel ? place(event.at) : std::nullopt;
    for (int round = 0; round < 3 && fixed; ++round) {
        const MapView view(layout_, zoomed);
        const Point miss = event.at - view.project(*fixed);
        zoomed = std::isfinite(miss.x) ? view.dragged(miss) : zoomed;
    }
    return zoomed;
}

std::vector<Point> MapView::rim() const {
    constexpr int corners = 360;
    std::vector<Point> points;
    for (int corner = 0; corner < corners && layout_.shape != MapShape::flat; ++corner) {
        const double angle = 2 * pi * corner / corners;
        points.push_back(origin_ +
                         Point{std::cos(angle) * reach().x * unit_.x, std::sin(angle) * reach().y * unit_.y});
    }
    return points;
}

Region MapView::visible() const {
    constexpr int steps = 24;
    Region region{camera_.centre.lon, camera_.centre.lon, camera_.centre.lat, camera_.centre.lat};
    for (int across = 0; across <= steps; ++across) {
        for (int down = 0; down <= steps; ++down) {
            const Place seen =
                nearest(frame_.origin() + Point{frame_.width * across, frame_.height * down} * (1.0 / steps));
            region = {std::min(region.west, seen.lon), std::max(region.east, seen.lon),
                      std::min(region.south, seen.lat), std::max(region.north, seen.lat)};
        }
    }
    for (const double pole : {-90.0, 90.0}) {
        if (layout_.shape != MapShape::flat && frame_.inset(-1, -1).contains(project({0, pole}))) {
            region = {camera_.centre.lon - 180, camera_.centre.lon + 180, std::min(region.south, pole),
                      std::max(region.north, pole)};
        }
    }
    return region;
}

}  // namespace terascope::viz
