#include "viz/earth/sphere/place.hpp"

#include <fmt/core.h>

#include "viz/axes/numbers.hpp"

namespace terascope::viz {

Place Place::of(Vector direction) noexcept {
    const double out = std::sqrt(direction.x * direction.x + direction.y * direction.y);
    return {std::atan2(direction.y, direction.x) / radians_per_degree,
            std::atan(direction.z / out) / radians_per_degree};
}

Vector Place::direction() const noexcept {
    const double out = std::cos(lat * radians_per_degree);
    return {out * std::cos(lon * radians_per_degree), out * std::sin(lon * radians_per_degree),
            std::sin(lat * radians_per_degree)};
}

std::string wrapped(const std::string& operand, double west) {
    if (west == 0) {
        return fmt::format("mod({}, 360)", operand);
    }
    return fmt::format("mod({0} {1} {3}, 360) {2} {3}", operand, west < 0 ? '+' : '-', west < 0 ? '-' : '+',
                       exact_text(std::abs(west)));
}

Region Region::around(std::span<const Place> places) {
    Region region{.south = 90, .north = -90};
    std::vector<double> meridians;
    for (const Place place : places) {
        if (place.real()) {
            meridians.push_back(wrapped(place.lon, -180));
            region.south = std::min(region.south, place.lat);
            region.north = std::max(region.north, place.lat);
        }
    }
    if (meridians.empty()) {
        return {};
    }
    std::ranges::sort(meridians);
    region.west = meridians.front();
    region.east = meridians.back();
    for (std::size_t next = 1; next < meridians.size(); ++next) {
        if (meridians[next - 1] + 360 - meridians[next] < region.width()) {
            region.west = meridians[next];
            region.east = meridians[next - 1] + 360;
        }
    }
    return region;
}

Region Region::widened(double share, double degrees) const noexcept {
    const double across = width() * share + degrees;
    const double up = height() * share + degrees;
    Region wider{.south = std::max(south - up, -90.0), .north = std::min(north + up, 90.0)};
    if (width() + 2 * across < 360) {
        wider.west = west - across;
        wider.east = east + across;
    }
    return wider;
}

std::vector<Place> Region::outline() const {
    constexpr int steps = 120;
    std::vector<Place> places;
    const auto side = [&](Place from, Place to) {
        for (int step = 0; step < steps; ++step) {
            const double share = static_cast<double>(step) / steps;
            places.push_back({std::lerp(from.lon, to.lon, share), std::lerp(from.lat, to.lat, share)});
        }
    };
    side({west, south}, {east, south});
    side({east, south}, {east, north});
    side({east, north}, {west, north});
    side({west, north}, {west, south});
    places.push_back(places.front());
    // A band or a cap has no sides.
    for (int step = 1; step < steps && full_circle(); ++step) {
        places[steps + step].lat = places[3 * steps + step].lat = std::nan("");
    }
    return places;
}

std::string longitude_text(double lon, double step, bool sky) {
    const double shown = wrapped(lon, (sky ? 0 : -180) - step / 100);
    const bool sideless = sky || std::abs(std::remainder(shown, 180)) < step / 100;
    return number_text_to(std::abs(shown), step) + "°" + (sideless ? "" : shown < 0 ? "W" : "E");
}

std::string latitude_text(double lat, double step, bool sky) {
    std::string size = number_text_to(std::abs(lat), step) + "°";
    if (std::abs(lat) < step / 100) {
        return size;
    }
    return sky ? (lat < 0 ? "−" : "+") + size : size + (lat < 0 ? "S" : "N");
}

}  // namespace terascope::viz
