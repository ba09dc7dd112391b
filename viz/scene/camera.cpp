#include "viz/scene/camera.hpp"

#include <fmt/core.h>

#include <limits>
#include <numbers>
#include <sstream>

namespace terascope::viz {
namespace {

constexpr double least_zoom = 0.2;
constexpr double most_zoom = 200;

Projection facing(const Camera& camera) {
    const double around = camera.azimuth * std::numbers::pi / 180;
    const double above = camera.elevation * std::numbers::pi / 180;
    const Vector ahead{-std::sin(around), std::cos(around), 0};
    return {.right = {std::cos(around), std::sin(around), 0},
            .up = ahead * std::sin(above) + Vector{0, 0, std::cos(above)},
            .toward = ahead * -std::cos(above) + Vector{0, 0, std::sin(above)}};
}

/// The middle and the length of the points' shadow on a direction.
std::pair<double, double> extent(std::span<const Vector> points, Vector direction) {
    double low = std::numeric_limits<double>::max();
    double high = -low;
    for (const Vector point : points) {
        low = std::min(low, point.dot(direction));
        high = std::max(high, point.dot(direction));
    }
    return {(low + high) / 2, std::max(high - low, 1e-9)};
}

}  // namespace

Camera Camera::parse(const std::string& text, const Camera& home) {
    std::istringstream words(text);
    Camera camera;
    words >> camera.azimuth >> camera.elevation >> camera.zoom >> camera.pan.x >> camera.pan.y;
    const bool sound =
        words && camera.zoom >= least_zoom && camera.zoom <= most_zoom && camera.pan.length() < 1e4;
    return sound ? camera : home;
}

std::string Camera::text() const {
    return fmt::format("{:.6g} {:.6g} {:.6g} {:.6g} {:.6g}", azimuth, elevation, zoom, pan.x, pan.y);
}

bool Camera::handle(const Event& event, Rect viewport, const Camera& home) {
    const Camera before = *this;
    const auto orbit = [this](Point degrees) {
        azimuth = std::remainder(azimuth - degrees.x, 360);
        elevation = std::clamp(elevation + degrees.y, -90.0, 90.0);
    };
    const auto zoom_about = [&](Point at, double notches) {
        zoom = std::clamp(zoom * std::pow(1.2, notches), least_zoom, most_zoom);
        const Point fixed = (at - viewport.centre()) * (1 / viewport.height);
        pan = fixed + (pan - fixed) * (zoom / before.zoom);
    };
    const auto pressed = [&](std::string_view key) { return event.key == key ? 1.0 : 0.0; };
    if (event.type == Event::Type::drag && (event.shift || event.button != Event::Button::left)) {
        pan = pan + event.step * (1 / viewport.height);
    } else if (event.type == Event::Type::drag) {
        orbit(event.step * 0.4);
    } else if (event.type == Event::Type::wheel) {
        zoom_about(event.at, event.wheel);
    } else if (event.type == Event::Type::double_click || event.key == "home") {
        *this = home;
    } else if (event.key == "+" || event.key == "-") {
        zoom_about(viewport.centre(), pressed("+") - pressed("-"));
    } else if (event.type == Event::Type::key) {
        orbit(Point{pressed("right") - pressed("left"), pressed("down") - pressed("up")} * 5);
    }
    return *this != before;
}

Projection Projection::of(const Camera& camera, const Camera& home, Rect viewport,
                          std::span<const Vector> fit) {
    const Projection rest = facing(home);
    const auto [across, width] = extent(fit, rest.right);
    const auto [upward, height] = extent(fit, rest.up);
    const Vector pivot =
        rest.right * across + rest.up * upward + rest.toward * extent(fit, rest.toward).first;

    Projection projection = facing(camera);
    projection.viewport = viewport;
    projection.points_per_unit =
        std::max(camera.zoom * std::min(viewport.width / width, viewport.height / height), 1e-9);
    const Point shift = camera.pan * (viewport.height / projection.points_per_unit);
    projection.focus = pivot - projection.right * shift.x + projection.up * shift.y;
    return projection;
}

}  // namespace terascope::viz
