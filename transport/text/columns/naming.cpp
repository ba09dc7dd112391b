#include "transport/text/columns/naming.hpp"

#include <fmt/core.h>

#include <unordered_map>
#include <unordered_set>

#include "transport/text/cells/strings.hpp"

namespace terascope::transport::text {
namespace {

Role role_named_by(const Column& column) {
    if (column.kind == Kind::date) {
        return Role::time;
    }
    const std::size_t bracket = column.name.find_first_of("([");
    if (column.kind != Kind::number || !may_be_degrees(column.units) ||
        (bracket != npos && !may_be_degrees(column.name.substr(bracket)))) {
        return Role::none;
    }
    const std::string_view name = trimmed(std::string_view(column.name).substr(0, bracket));
    if (is_one_of(name, {"lat", "latitude", "decimallatitude", "lat_deg", "latitude_deg", "nav_lat"})) {
        return Role::latitude;
    }
    if (is_one_of(name, {"lon", "long", "lng", "longitude", "decimallongitude", "lon_deg", "longitude_deg",
                         "nav_lon"})) {
        return Role::longitude;
    }
    if (is_one_of(name, {"ra", "raj2000", "_raj2000", "ra_icrs", "radeg", "ra_deg", "alpha_j2000"})) {
        return Role::right_ascension;
    }
    return is_one_of(name, {"dec", "decl", "dej2000", "decj2000", "_dej2000", "de_icrs", "dedeg", "dec_deg",
                            "delta_j2000"})
               ? Role::declination
               : Role::none;
}

}  // namespace

bool may_be_degrees(std::string_view units) {
    return units.empty() || !std::ranges::search(units, std::string_view("deg"), {}, lower).empty() ||
           units.find("\u00b0") != npos;
}

void make_names_unique(std::span<std::string> names, std::vector<Note>& notes) {
    const std::unordered_set<std::string> given(names.begin(), names.end());
    std::unordered_map<std::string, std::size_t> uses;
    for (std::size_t place = 0; place < names.size(); ++place) {
        const bool unnamed = names[place].empty();
        const std::string stem = unnamed ? fmt::format("column_{}", place + 1) : names[place];
        std::size_t& count = uses[stem];
        names[place] = stem;
        if (unnamed ? !given.contains(stem) : ++count == 1) {
            continue;
        }
        for (count = std::max<std::size_t>(count, 2);
             given.contains(names[place] = fmt::format("{}_{}", stem, count));) {
            ++count;
        }
        notes.push_back({Note::Topic::read, names[place], "another column is also named " + excerpt(stem)});
    }
}

void assign_roles_by_name(std::span<Column> columns) {
    const auto holder = [&](Role role) { return std::ranges::find(columns, role, &Column::role); };
    for (Column& column : columns) {
        const Role role = role_named_by(column);
        if (role != Role::none && column.role == Role::none && holder(role) == columns.end()) {
            column.role = role;
        }
    }
    // Alone, "Dec" is a month and "long" a length.
    for (const auto& [role, partner] :
         {std::pair{Role::declination, Role::right_ascension}, {Role::longitude, Role::latitude}}) {
        if (holder(role) != columns.end() && holder(partner) == columns.end()) {
            holder(role)->role = Role::none;
        }
    }
}

}  // namespace terascope::transport::text
