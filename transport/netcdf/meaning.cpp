#include <algorithm>
#include <numbers>

#include "transport/netcdf/conventions.hpp"
#include "transport/support/words.hpp"
#include "transport/table/calendar.hpp"

namespace terascope::transport {
namespace {

/// In lower case, without spaces and underscores: "degrees North" and "degrees_north" are alike.
std::string squeezed(std::string text) {
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '_'; });
    return in_lower_case(text);
}

bool one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
    return std::ranges::find(choices, text) != choices.end();
}

Role place_role(const Variable& variable, bool rotated) {
    const std::string units = squeezed(variable.column.units);
    const std::string standard = variable.attributes.text("standard_name");
    if (standard == "latitude" || standard == "longitude") {
        return standard == "latitude" ? Role::latitude : Role::longitude;
    }
    if (rotated || standard.starts_with("grid_") || standard.starts_with("projection_") ||
        squeezed(variable.column.description).find("rotated") != std::string::npos) {
        return Role::none;
    }
    if (one_of(units, {"degreesnorth", "degreenorth", "degreesn", "degreen"})) {
        return Role::latitude;
    }
    if (one_of(units, {"degreeseast", "degreeeast", "degreese", "degreee"})) {
        return Role::longitude;
    }
    // A name counts only beside units of angle.
    if (one_of(units, {"degrees", "degree", "deg"})) {
        const std::string name = squeezed(variable.column.name);
        if (one_of(name, {"lat", "latitude"})) {
            return Role::latitude;
        }
        if (one_of(name, {"lon", "long", "longitude"})) {
            return Role::longitude;
        }
    }
    return Role::none;
}

bool is_level(const Variable& variable) {
    const Attributes& attributes = variable.attributes;
    if (squeezed(attributes.text("axis")) == "z") {
        return true;
    }
    const std::string standard = attributes.text("standard_name");
    return variable.column.coordinate &&
           (one_of(squeezed(attributes.text("positive")), {"up", "down"}) ||
            one_of(squeezed(variable.column.units),
                   {"pa", "hpa", "kpa", "mb", "mbar", "millibar", "millibars", "bar", "dbar", "decibar",
                    "atm", "level", "layer", "sigmalevel"}) ||
            one_of(standard, {"depth", "height", "altitude", "air_pressure", "model_level_number"}) ||
            ((standard.starts_with("atmosphere_") || standard.starts_with("ocean_")) &&
             standard.find("_coordinate") != std::string::npos));
}

void find_dates(Variable& variable) {
    Column& column = variable.column;
    const std::string calendar = variable.attributes.text("calendar");
    if (TimeUnits::parse(column.units, calendar)) {
        column.kind = Kind::date;
        column.calendar = calendar.empty() ? "standard" : calendar;
    } else if (column.units.find(" since ") != std::string::npos) {
        variable.note(Note::Topic::suspect, "read as plain numbers: its time units or calendar are not CF's");
    }
    // xarray writes NumPy's "not a time" as it is, and declares no marker.
    if (variable.decoding.stored == ValueType::int64 &&
        (column.kind == Kind::date || variable.attributes.text("dtype").starts_with("timedelta64"))) {
        const std::uint64_t not_a_time = Decoding::marker(std::numeric_limits<std::int64_t>::min());
        if (std::ranges::count(variable.decoding.markers, not_a_time) == 0) {
            variable.decoding.markers.push_back(not_a_time);
        }
    }
}

}  // namespace

void apply_meaning(Variable& variable, bool rotated) {
    Column& column = variable.column;
    find_dates(variable);
    const std::string standard = variable.attributes.text("standard_name");
    if (standard == "time" || squeezed(variable.attributes.text("axis")) == "t" ||
        (column.kind == Kind::date && standard != "forecast_reference_time")) {
        column.role = Role::time;
    } else if (const Role place = place_role(variable, rotated); place != Role::none) {
        column.role = place;
        if (one_of(squeezed(column.units), {"radian", "radians", "rad"})) {
            variable.decoding.scale *= 180 / std::numbers::pi;
            variable.decoding.offset *= 180 / std::numbers::pi;
            column.units = place == Role::latitude ? "degrees_north" : "degrees_east";
            variable.note(Note::Topic::unpacked, "converted from radians to degrees");
        }
    } else if (is_level(variable)) {
        column.role = Role::level;
    } else if (rotated || standard.starts_with("grid_l")) {
        variable.note(Note::Topic::read,
                      "a coordinate of a rotated or projected grid, not a place on the Earth");
    }
}

}  // namespace terascope::transport
