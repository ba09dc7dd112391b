#include "viz/earth/data/structure.hpp"

#include <algorithm>
#include <bit>

#include "transport/expression/names.hpp"
#include "transport/support/error.hpp"
#include "viz/pane/settings.hpp"

namespace terascope::viz {
namespace {

using transport::Role;
using transport::Table;

/// A set of a grid's dimensions. The first dimension is the lowest bit.
using Dimensions = std::uint32_t;
constexpr std::size_t most_map_dimensions = 16;

const transport::Column* column_named(const Table& table, const std::string& name) {
    const auto index = table.find(name);
    return index ? &table.columns[*index] : nullptr;
}

/// Every set of dimensions along which a column might vary, judged by its name and how often it repeats.
std::vector<Dimensions> possible_dimensions(const Table& table, const transport::Column& column) {
    const std::uint64_t cells = table.rows / std::max<std::uint64_t>(column.repeats, 1);
    std::vector<Dimensions> sets;
    for (Dimensions set = 0; set < 1U << table.grid.size(); ++set) {
        std::uint64_t product = 1;
        for (std::size_t index = 0; index < table.grid.size(); ++index) {
            const transport::Dimension& dimension = table.grid[index];
            if (dimension.name == column.name && dimension.size == cells) {
                return {1U << index};
            }
            product *= (set >> index & 1U) == 0 ? 1 : dimension.size > 1 ? dimension.size : 0;
        }
        if (product == cells) {
            sets.push_back(set);
        }
    }
    return sets;
}

/// The column that names a dimension's steps: a time or level that runs along it, or else its own.
MapStructure::Stack stack_along(const Table& table, std::size_t index) {
    const std::string& name = table.grid[index].name;
    for (const Role role : {Role::time, Role::level}) {
        const transport::Column* column = column_named(table, column_with(table, role));
        if (column != nullptr &&
            possible_dimensions(table, *column) == std::vector<Dimensions>{1U << index}) {
            return {column->name, role};
        }
    }
    return {name};
}

/// Of several sets that fit, places most likely run along the last dimensions that are not `unlikely`.
Dimensions dimensions_of_place(const Table& table, const mining::Scope& scope, const std::string& text,
                               Dimensions unlikely) {
    Dimensions all = 0;
    for (const std::string& name : transport::columns_named(text, {&table, 1}, scope.derived)) {
        const transport::Column* column = column_named(table, name);
        const auto sets = column == nullptr ? std::vector<Dimensions>() : possible_dimensions(table, *column);
        all |= sets.empty() ? 0 : std::ranges::max(sets, {}, [&](Dimensions set) {
            return std::pair(-std::popcount(set & unlikely), set);
        });
    }
    return all;
}

bool is_rotated(const Table& table, const std::string& column) {
    return std::ranges::any_of(table.notes, [&](const transport::Note& note) {
        return note.subject == column && note.text.find("rotated or projected") != std::string::npos;
    });
}

void add_stack(MapStructure& structure, const Table& table, std::size_t index, const std::string& color) {
    MapStructure::Stack stack = stack_along(table, index);
    if (const transport::Column* column = column_named(table, color);
        column != nullptr && table.grid[index].size > 1) {
        stack.matters = std::ranges::any_of(possible_dimensions(table, *column),
                                            [&](Dimensions set) { return (set >> index & 1U) != 0; });
    }
    if (table.grid[index].size > 1 || table.find(stack.column)) {
        structure.stacks.push_back(std::move(stack));
    }
}

/// Returns the dimensions that lie across the map.
Dimensions find_shape(MapStructure& structure, const Table& table, const mining::Scope& scope,
                      const std::string& lon, const std::string& lat) {
    Dimensions upright = 0;
    Dimensions bare = 0;
    for (std::size_t index = 0; index < table.grid.size(); ++index) {
        upright |= stack_along(table, index).role != Role::none ? 1U << index : 0;
        bare |= table.find(table.grid[index].name) ? 0 : 1U << index;
    }
    const Dimensions along_lon = dimensions_of_place(table, scope, lon, upright);
    Dimensions along_lat = dimensions_of_place(table, scope, lat, upright);
    if (const Dimensions other = dimensions_of_place(table, scope, lat, upright | along_lon);
        std::popcount(other) == 1 && (other & bare & ~upright) != 0) {
        along_lat = other;  // A square grid, whose dimensions are not named after its coordinates.
    }
    structure.lattice =
        (along_lat & along_lon) == 0 && std::popcount(along_lat) <= 1 && std::popcount(along_lon) <= 1;
    Dimensions across = along_lat | along_lon;
    if (structure.lattice || std::popcount(across) < 2) {
        return across;
    }
    // A grid may move with time. A swath's or a track's time is one of its own two dimensions.
    while (std::popcount(across) > 2) {
        const Dimensions spare = (across & upright) != 0 ? across & upright : across;
        across &= ~(1U << std::countr_zero(spare));
    }
    const transport::Column* time = column_named(table, column_with(table, Role::time));
    const transport::Column* place = column_named(table, lat);
    const bool tracks = (across & upright) != 0 ||
                        (time != nullptr && place != nullptr && time->repeats == 1 && place->repeats == 1);
    for (std::size_t index = 0; index < table.grid.size() && !tracks; ++index) {
        if ((across >> index & 1U) != 0) {
            structure.mesh.push_back(table.grid[index].name);
        }
    }
    return across;
}

}  // namespace

std::string column_with(const Table& table, Role role) {
    const auto found = std::ranges::find(table.columns, role, &transport::Column::role);
    return found == table.columns.end() ? "" : found->name;
}

std::string why_no_places(const Table& table) {
    std::vector<std::string> rotated;
    for (const transport::Column& column : table.columns) {
        if (column.coordinate && column.repeats < table.rows && is_rotated(table, column.name)) {
            rotated.push_back(column.name);
        }
    }
    if (rotated.empty()) {
        return "This table has no latitude and longitude that are known as such. Choose two columns in "
               "degrees.";
    }
    return fmt::format(
        "{} are coordinates of a rotated or projected grid, not places on the Earth, so they are "
        "not drawn on a map. The scatter plot shows the grid as it is.",
        joined(rotated, " and "));
}

MapStructure MapStructure::of(const Table& table, const mining::Scope& scope, const std::string& lon,
                              const std::string& lat, const std::string& color) {
    if (is_rotated(table, lon) || is_rotated(table, lat)) {
        throw transport::Error(why_no_places(table));
    }
    if (table.grid.size() > most_map_dimensions) {
        transport::fail("A map takes a grid of up to {} dimensions, and this has {}.", most_map_dimensions,
                        table.grid.size());
    }
    MapStructure structure{.table = scope.source.table};
    const Dimensions across = table.grid.empty() ? 0 : find_shape(structure, table, scope, lon, lat);
    for (std::size_t index = 0; index < table.grid.size(); ++index) {
        if ((across >> index & 1U) == 0) {
            add_stack(structure, table, index, color);
        }
    }
    // The time of a table of events, and the one time or height of a whole grid.
    for (const Role role : {Role::time, Role::level}) {
        const std::string name = column_with(table, role);
        if (!name.empty() && std::ranges::count(structure.stacks, role, &Stack::role) == 0) {
            std::erase_if(structure.stacks, [&](const Stack& stack) { return stack.column == name; });
            const transport::Column& column = *column_named(table, name);
            const bool single = column.repeats == table.rows;
            if (single || (role == Role::time && !structure.lattice && structure.mesh.empty())) {
                structure.stacks.push_back({name, role});
            }
        }
    }
    const auto absent = [&](const std::string& name) { return !table.find(name); };
    if (std::ranges::any_of(structure.mesh, absent) ||
        std::ranges::any_of(structure.stacks, absent, &Stack::column)) {
        structure.table = table.name + " with indices";
    }
    return structure;
}

}  // namespace terascope::viz
