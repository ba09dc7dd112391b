#pragma once

#include <span>
#include <string>

#include "viz/pane/event.hpp"

namespace terascope::viz {

/// A place in a scene. z is up.
struct Vector {
    double x = 0;
    double y = 0;
    double z = 0;

    friend Vector operator+(Vector a, Vector b) noexcept { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend Vector operator-(Vector a, Vector b) noexcept { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend Vector operator*(Vector a, double factor) noexcept {
        return {a.x * factor, a.y * factor, a.z * factor};
    }
    [[nodiscard]] double dot(Vector other) const noexcept { return x * other.x + y * other.y + z * other.z; }
    bool operator==(const Vector&) const = default;
};

/// Where the user has turned, moved and zoomed a scene. Keep it in a `state` setting.
struct Camera {
    double azimuth = 0;     ///< Degrees. At 0 it looks along +y, and it moves anticlockwise seen from above.
    double elevation = 30;  ///< Degrees above the floor.
    double zoom = 1;
    Point pan;  ///< In heights of the viewport.

    /// `home` if the text is not a camera's.
    [[nodiscard]] static Camera parse(const std::string& text, const Camera& home);
    [[nodiscard]] std::string text() const;

    /// A drag or the arrow keys orbit; a drag with Shift or another button pans; the wheel zooms about
    /// the pointer; a double click or Home goes `home`. Says whether the camera moved.
    bool handle(const Event& event, Rect viewport, const Camera& home);

    bool operator==(const Camera&) const = default;
};

/// A parallel projection, so that equal heights look equal wherever they stand.
struct Projection {
    /// Seen from `home`, the points of `fit` just fill `viewport`.
    [[nodiscard]] static Projection of(const Camera& camera, const Camera& home, Rect viewport,
                                       std::span<const Vector> fit);

    [[nodiscard]] Point operator()(Vector place) const noexcept {
        return viewport.centre() +
               Point{(place - focus).dot(right), -(place - focus).dot(up)} * points_per_unit;
    }
    /// A place that is drawn at `at`. The others lie from it along `toward`.
    [[nodiscard]] Vector place(Point at) const noexcept {
        const Point offset = (at - viewport.centre()) * (1 / points_per_unit);
        return focus + right * offset.x - up * offset.y;
    }

    Rect viewport;
    Vector focus;  ///< What lies in the middle of the viewport.
    Vector right;  ///< Unit vectors.
    Vector up;
    Vector toward;  ///< The viewer.
    double points_per_unit = 1;

    bool operator==(const Projection&) const = default;
};

}  // namespace terascope::viz
