#pragma once

#include <numbers>
#include <span>
#include <vector>

#include "viz/scene/camera.hpp"

namespace terascope::viz {

inline constexpr double radians_per_degree = std::numbers::pi / 180;

/// On the Earth or the sky, in degrees. A longitude may lie in any turn.
struct Place {
    double lon = 0;
    double lat = 0;

    /// Of the point where the direction, which need not be a unit vector, meets the sphere.
    [[nodiscard]] static Place of(Vector direction) noexcept;
    [[nodiscard]] Vector direction() const noexcept;
    [[nodiscard]] bool real() const noexcept { return std::isfinite(lon) && std::abs(lat) <= 90.001; }
    bool operator==(const Place&) const = default;
};

/// The same meridian, from `west` up to a turn east of it.
[[nodiscard]] inline double wrapped(double lon, double west) noexcept {
    return lon - 360 * std::floor((lon - west) / 360);
}

/// The same for a column, as an expression.
[[nodiscard]] std::string wrapped(const std::string& operand, double west);

/// Between two meridians and two parallels. west < east <= west + 360.
struct Region {
    double west = -180;
    double east = 180;
    double south = -90;
    double north = 90;

    /// The least that holds the places, going round the side of the globe that is shorter. The whole
    /// globe if none is real.
    [[nodiscard]] static Region around(std::span<const Place> places);
    /// With `degrees` more, and `share` of its size more, on every side.
    [[nodiscard]] Region widened(double share, double degrees = 0) const noexcept;

    [[nodiscard]] double width() const noexcept { return east - west; }
    [[nodiscard]] double height() const noexcept { return north - south; }
    [[nodiscard]] Place centre() const noexcept { return {(west + east) / 2, (south + north) / 2}; }
    /// In square degrees.
    [[nodiscard]] double area() const noexcept {
        return width() / radians_per_degree *
               (std::sin(north * radians_per_degree) - std::sin(south * radians_per_degree));
    }
    [[nodiscard]] bool full_circle() const noexcept { return width() >= 360 - 1e-9; }
    [[nodiscard]] bool contains(Place place) const noexcept {
        return place.lat >= south && place.lat <= north && wrapped(place.lon, west) <= east;
    }
    /// Its edge, in short steps. A place that is not real lifts the pen.
    [[nodiscard]] std::vector<Place> outline() const;
    bool operator==(const Region&) const = default;
};

/// "12.5°W" and "40°S"; on the sky "347.5°" and "−40°". They are rounded to the digit of `step`.
[[nodiscard]] std::string longitude_text(double lon, double step, bool sky);
[[nodiscard]] std::string latitude_text(double lat, double step, bool sky);

}  // namespace terascope::viz
