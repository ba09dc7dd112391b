#include "viz/earth/data/places.hpp"

#include <fmt/core.h>

#include "viz/axes/numbers.hpp"
#include "viz/pane/settings.hpp"

namespace terascope::viz {
namespace {

/// Moves the region to the columns' own turn. Says whether it then lies within that.
bool move_to_turn(Region& region, std::optional<double> turn) {
    const double west = region.full_circle() ? turn.value_or(-180)
                                             : rounded(wrapped(region.west, turn.value_or(-180)), 1e-10);
    region.east = rounded(west + region.width(), 1e-10);
    region.west = west;
    // The meridian at which the turn ends has two names, and only the wrapped column knows that.
    return turn && (region.full_circle() || (region.west > *turn && region.east < *turn + 360));
}

Brush outlined(const PlaceColumns& columns, std::string expression, std::span<const Place> edge) {
    Brush brush{.expression = std::move(expression), .columns = {columns.lon.column, columns.lat.column}};
    for (const Place place : edge) {
        brush.outline.push_back({rounded(place.lon, 1e-7), rounded(place.lat, 1e-7)});
    }
    return brush;
}

}  // namespace

mining::GridAxis PlaceColumns::lon_axis(const Region& region, std::uint32_t bins) const {
    Region moved = region;
    const bool plain = move_to_turn(moved, turn);
    return {plain ? lon.column : wrapped(lon.operand, moved.west), bins, moved.west, moved.east};
}

std::string PlaceColumns::filter(const Region& region) const {
    std::vector<std::string> tests;
    Region moved = region;
    if (const bool plain = move_to_turn(moved, turn); plain && !region.full_circle()) {
        tests = {lon.operand + " >= " + exact_text(moved.west),
                 lon.operand + " <= " + exact_text(moved.east)};
    } else if (turn && !region.full_circle() && moved.west > *turn) {
        tests = {fmt::format("({0} >= {1} or {0} <= {2})", lon.operand, exact_text(moved.west),
                             exact_text(rounded(moved.east - 360, 1e-10)))};
    } else if (!region.full_circle()) {
        tests = {wrapped(lon.operand, moved.west) + " <= " + exact_text(moved.east)};
    }
    if (region.south > -90) {
        tests.push_back(lat.operand + " >= " + exact_text(region.south));
    }
    if (region.north < 90) {
        tests.push_back(lat.operand + " <= " + exact_text(region.north));
    }
    return joined(tests, " and ");
}

std::vector<mining::GridAxis> PlaceColumns::box_axes(const Region& visible, double seam) const {
    constexpr std::uint32_t bins = 256;
    return {{wrapped(lon.operand, seam), bins, visible.west, visible.east},
            {lat.column, bins, visible.south, visible.north}};
}

Brush PlaceColumns::box(const Region& region, double seam) const {
    const std::string tests = filter(region);
    const std::string expression = tests.empty() ? "notnull(" + lat.operand + ")" : tests;
    const double west = region.full_circle() ? seam : wrapped(region.west, seam);
    if (west + region.width() > seam + 360) {
        return outlined(*this, expression, region.outline());
    }
    return {.expression = expression,
            .columns = {wrapped(lon.operand, seam), lat.column},
            .intervals = {{west, west + region.width()}, {region.south, region.north}}};
}

Brush PlaceColumns::circle(Place centre, double radius) const {
    constexpr int corners = 120;
    const Vector middle = centre.direction();
    const Vector east = Place{centre.lon + 90, 0}.direction();
    const Vector north = Place{centre.lon, centre.lat + 90}.direction();
    std::vector<Place> edge;
    for (int corner = 0; corner < corners; ++corner) {
        const Vector round = Place{360.0 * corner / corners, 90 - radius}.direction();
        edge.push_back(Place::of(east * round.x + north * round.y + middle * round.z));
    }
    // The haversine formula, which stays precise for small circles.
    return outlined(*this,
                    fmt::format("sin(radians({0} - {2}) / 2)^2 + cos(radians({0})) * cos(radians({2})) * "
                                "sin(radians({1} - {3}) / 2)^2 <= sin(radians({4}) / 2)^2",
                                lat.operand, lon.operand, exact_text(centre.lat), exact_text(centre.lon),
                                exact_text(radius)),
                    edge);
}

Brush PlaceColumns::lasso(std::vector<Place> corners, double tolerance) const {
    if (corners.size() < 3) {
        return outlined(*this, {}, corners);
    }
    double northing = 0;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        corners[index].lon = wrapped(corners[index].lon, corners[index - (index > 0 ? 1 : 0)].lon - 180);
        northing += corners[index].lat;
    }
    const auto [west, east] = std::ranges::minmax(corners, {}, &Place::lon);
    // A loop that winds round a pole is a polygon only on a map that is centred on that pole.
    const bool polar = std::abs(corners.back().lon - corners.front().lon) > 180 || east.lon - west.lon > 360;
    const std::string distance = fmt::format("(90 {} {})", northing > 0 ? '-' : '+', lat.operand);
    std::vector<std::string> arguments{wrapped(lon.operand, std::floor((west.lon + east.lon) / 2 - 180)),
                                       lat.operand};
    if (polar) {
        arguments = {fmt::format("{} * cos(radians({}))", distance, lon.operand),
                     fmt::format("{} * sin(radians({}))", distance, lon.operand)};
    }
    for (const Place corner : corners) {
        const Vector out =
            Place{corner.lon, 0}.direction() * (northing > 0 ? 90 - corner.lat : 90 + corner.lat);
        arguments.push_back(exact_text(rounded(polar ? out.x : corner.lon, tolerance)));
        arguments.push_back(exact_text(rounded(polar ? out.y : corner.lat, tolerance)));
    }
    return outlined(*this, "inside(" + joined(arguments, ", ") + ")", corners);
}

std::vector<Place> PlaceColumns::outline(const Brush& brush) const {
    if (brush.columns.size() != 2 || brush.columns.back() != lat.column) {
        return {};
    }
    if (brush.outline.empty() && brush.intervals.size() == 2) {
        return Region{brush.intervals[0].low, brush.intervals[0].high, brush.intervals[1].low,
                      brush.intervals[1].high}
            .outline();
    }
    std::vector<Place> edge;
    for (std::size_t index = 0; !brush.outline.empty() && index <= brush.outline.size(); ++index) {
        const Point corner = brush.outline[index % brush.outline.size()];
        edge.push_back({corner.x, corner.y});
    }
    return edge;
}

}  // namespace terascope::viz
