#include "viz/earth/earth_settings.hpp"

#include <array>

#include "transport/support/error.hpp"
#include "transport/support/words.hpp"
#include "viz/axes/numbers.hpp"
#include "viz/density/coloring.hpp"
#include "viz/earth/data/slices.hpp"
#include "viz/earth/earth_pane.hpp"

namespace terascope::viz {
namespace {

/// Longitude, then latitude; empty if the table lacks either.
std::vector<std::string> own_places(const transport::Table& table) {
    using transport::Role;
    for (const auto& [lon, lat] :
         {std::pair(Role::longitude, Role::latitude), {Role::right_ascension, Role::declination}}) {
        if (!column_with(table, lon).empty() && !column_with(table, lat).empty()) {
            return {column_with(table, lon), column_with(table, lat)};
        }
    }
    return {};
}

transport::Role role_of(const transport::Table& table, const std::string& name) {
    const auto index = table.find(name);
    return index ? table.columns[*index].role : transport::Role::none;
}

/// A catalogue's magnitude if it has one, or else the most telling column that is not a mere aid to others.
std::string first_color(const transport::Table& table, std::vector<std::string> names) {
    for (const transport::Column& column : table.columns) {
        names.push_back(column.name);
    }
    std::erase_if(names, [&](const std::string& name) {
        const transport::Column& column = table.columns[table.find(name).value_or(0)];
        return column.coordinate || column.role != transport::Role::none ||
               column.kind != transport::Kind::number;
    });
    std::ranges::stable_partition(names, [](const std::string& name) {
        constexpr std::array auxiliary{"area",  "mask", "msk", "err",   "unc_",
                                       "conf_", "flag", "_id", "index", "epoch"};
        return std::ranges::none_of(auxiliary, [&](const char* word) {
            return transport::in_lower_case(name).find(word) != std::string::npos;
        });
    });
    constexpr std::array<std::string_view, 3> magnitudes{"mag", "magnitude", "phot_g_mean_mag"};
    const auto magnitude = std::ranges::find_first_of(names, magnitudes);
    return magnitude != names.end() ? *magnitude : names.empty() ? "" : names.front();
}

}  // namespace

bool has_places(const transport::Table& table) {
    return !own_places(table).empty();
}

Settings earth_settings() {
    using Type = Setting::Type;
    Settings settings;
    Coloring::declare(settings);
    for (const Setting& setting : std::initializer_list<Setting>{
             {.name = "projection",
   .type = Type::choice,
   .label = "Map",
   .help = "Auto is the globe, but for a wide stretch of sky",
   .choices = {"auto", "globe", "flat", "equal-area"},
   .in_header = true},
             {.name = "tool",
             .type = Type::choice,
             .label = "Drag",
             .help =
                  "What a drag does: pan (P), box (B), circle (C) or lasso (L). The right button always pans",
             .choices = {"pan", "box", "circle", "lasso"},
             .in_header = true},
             {.name = "longitude",
             .type = Type::column,
             .label = "Longitude",
             .help = "Or right ascension, in degrees"},
             {.name = "longitude-limits",
             .type = Type::limits,
             .label = "Limits",
             .help = "Such as 160 .. 200, across the date line"},
             {.name = "latitude",
             .type = Type::column,
             .label = "Latitude",
             .help = "Or declination, in degrees"},
             {.name = "latitude-limits", .type = Type::limits, .label = "Limits"},
             {.name = "sky", .type = Type::flag, .label = "Sky", .help = "No coasts, and east to the left"},
             {.name = "marks",
             .type = Type::choice,
             .label = "Marks",
             .help = "Auto draws a grid's cells, and other rows as points while few enough are in view",
             .choices = {"auto", "cells", "points"}},
             {.name = "camera"}}) {
        settings.declare(setting);
    }
    Slices::declare(settings);
    return settings;
}

void choose_earth_columns(Pane& pane, const Suggestion& suggestion) {
    using transport::Role;
    const transport::Table& table = *pane.context().table;
    std::vector<std::string> asked = suggestion.asked;
    if (asked.size() > 3) {
        transport::fail("EarthView takes a colour; or a longitude and a latitude; or those and a colour.");
    }
    std::string color = suggestion.color;
    if (asked.size() % 2 == 1) {
        color = color.empty() ? asked.back() : color;
        asked.pop_back();
    }
    std::vector<std::string> places = asked.empty() ? own_places(table) : asked;
    if (places.empty()) {
        throw transport::Error(why_no_places(table));
    }
    if (const Role first = role_of(table, places[0]); first == Role::latitude || first == Role::declination) {
        std::swap(places[0], places[1]);
    }
    pane.set("longitude", places[0]);
    pane.set("latitude", places[1]);
    // Two columns alone ask where the rows are, which on a grid is everywhere.
    const bool density = suggestion.asked.size() == 2 && table.grid.empty();
    pane.set("color", !color.empty() || density ? color : first_color(table, suggestion.ranked));
    if (column_with(table, Role::latitude) != places[1] && !column_with(table, Role::declination).empty()) {
        pane.set("sky", "on");
    }
}

MapShape shape_for(const Region& shown, const Settings& settings) {
    const std::string& name = settings.text("projection");
    if (name == "equal-area" ||
        (name == "auto" && settings.flag("sky") && shown.width() > 180 && shown.height() > 60)) {
        return MapShape::equal_area;
    }
    return name == "flat" ? MapShape::flat : MapShape::globe;
}

Region within_limits(Region region, const Settings& settings) {
    const auto limit = [&](const char* name, double& low, double& high) {
        const auto [from, to] = split_limits(settings.text(name));
        low = parse_number(from).value_or(low);
        high = parse_number(to).value_or(high);
    };
    limit("longitude-limits", region.west, region.east);
    limit("latitude-limits", region.south, region.north);
    const double width =
        region.width() > 0 ? std::min(region.width(), 360.0) : 360 - wrapped(-region.width(), 0);
    const double west = wrapped(region.west, -180);
    const double south = std::clamp(region.south, -90.0, 90.0);
    return {west, west + width, south, std::clamp(region.north, south, 90.0)};
}

}  // namespace terascope::viz
