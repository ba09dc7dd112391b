#include "transport/grid/grid_tables.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "transport/support/error.hpp"
#include "transport/support/words.hpp"
#include "transport/text/columns/naming.hpp"

namespace terascope::transport {
namespace {

/// "/a/b", "/a", "/".
std::vector<std::string> group_and_ancestors(std::string group) {
    std::vector<std::string> groups{group};
    while (group.size() > 1) {
        group.resize(std::max<std::size_t>(group.rfind('/'), 1));
        groups.push_back(group);
    }
    return groups;
}

/// A column keeps its plain name unless one nearer the view's group has it. Then it goes by its path.
void name_columns(const GridView& view, GridTable& made) {
    std::map<std::string_view, std::pair<std::ptrdiff_t, const GridColumn*>> owners;
    const std::vector<std::string> near = group_and_ancestors(view.group);
    for (const GridColumn* column : made.columns) {
        const std::pair claim(std::ranges::find(near, column->group) - near.begin(), column);
        auto& owner = owners.try_emplace(column->column.name, claim).first->second;
        owner = claim.first < owner.first ? claim : owner;
    }
    std::set<std::string> taken;
    for (const GridColumn* column : made.columns) {
        std::string& name = made.table.columns.emplace_back(column->column).name;
        if (const GridColumn* owner = owners[column->column.name].second; owner->group != column->group) {
            name = column->path();
        }
        while (!taken.insert(name).second) {
            name += '_';
        }
    }
}

/// Leaves each role with one column. True places (a 2-D latitude) come before nominal ones.
void settle_roles(GridTable& made) {
    const auto claim = [&](std::size_t index) {
        const Column& column = made.table.columns[index];
        const bool place = column.role == Role::latitude || column.role == Role::longitude;
        return std::tuple(column.kind == Kind::date, column.coordinate,
                          place ? made.columns[index]->axes.size() : 0);
    };
    std::map<Role, std::size_t> holders;
    for (std::size_t index = 0; index < made.columns.size(); ++index) {
        std::size_t& holder = holders.try_emplace(made.table.columns[index].role, index).first->second;
        holder = claim(index) > claim(holder) ? index : holder;
    }
    for (std::size_t index = 0; index < made.columns.size(); ++index) {
        Role& role = made.table.columns[index].role;
        role = holders[role] == index ? role : Role::none;
    }
}

}  // namespace

bool among(const Axes& part, const Axes& whole) {
    return std::ranges::all_of(part, [&](std::size_t axis) { return std::ranges::count(whole, axis) != 0; });
}

std::string names_of(const Grids& grids, const Axes& axes, std::string_view separator) {
    std::string names;
    for (const std::size_t axis : axes) {
        names += fmt::format("{}{}", names.empty() ? "" : separator, grids.dimensions[axis].name);
    }
    return names;
}

GridTables::GridTables(const Grids& grids) : grids_(grids), by_first_axis_(grids.dimensions.size()) {
    for (const GridColumn& column : grids.columns) {
        (column.axes.empty() ? scalars_[column.group] : by_first_axis_[column.axes.front()])
            .push_back(&column);
        by_group_[column.group].push_back(&column);
    }
    for (const GridDimension& dimension : grids.dimensions) {
        indices_.push_back({.column = {.name = dimension.name,
                                       .type = ValueType::int64,
                                       .description = "index along the dimension, from 0",
                                       .coordinate = true},
                            .axes = {indices_.size()},
                            .field = index_field()});
    }
}

std::vector<const GridColumn*> GridTables::columns_on(const GridView& view) const {
    std::vector<const GridColumn*> columns;
    for (const std::size_t axis : view.axes) {
        std::ranges::copy_if(by_first_axis_[axis], std::back_inserter(columns),
                             [&](const GridColumn* column) { return among(column->axes, view.axes); });
    }
    for (const std::string& group : group_and_ancestors(view.group)) {
        if (const auto found = scalars_.find(group); found != scalars_.end()) {
            columns.insert(columns.end(), found->second.begin(), found->second.end());
        }
    }
    return columns;
}

void GridTables::add_indices(const GridView& view, GridTable& table) const {
    // Indices help to place the cells of one or two bare arrays. Beside more, they are clutter.
    const bool wanted = view.axes.size() > 1 && table.columns.size() <= 2;
    Axes bare;
    for (const std::size_t axis : view.axes) {
        const auto any = [&](const auto& test) { return std::ranges::any_of(table.columns, test); };
        if (any([&](const GridColumn* column) {
                return column->column.name == grids_.dimensions[axis].name;
            })) {
            continue;
        }
        const bool placed = grids_.dimensions[axis].size <= 1 || any([&](const GridColumn* column) {
                                return column->column.coordinate && among({axis}, column->axes);
                            });
        if (view.indexed || (wanted && !placed)) {
            table.columns.push_back(&indices_[axis]);
        } else if (!placed && view.axes.size() > 1) {
            bare.push_back(axis);
        }
    }
    if (!bare.empty()) {
        table.table.notes.push_back(
            {Note::Topic::read, "",
             fmt::format("no coordinates for {}; name a dimension as a column to get its index",
                         names_of(grids_, bare, ", "))});
    }
}

void GridTables::add_notes(const GridView& view, GridTable& table) const {
    std::vector<Note>& notes = table.table.notes;
    std::set<std::string_view> shown;
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const GridColumn& source = *table.columns[index];
        const Column& column = table.table.columns[index];
        shown.insert(source.column.name);
        for (const Note& note : source.notes) {
            notes.push_back({note.topic, column.name, note.text});
        }
        if (column.repeats > source.column.repeats && !grids_.labels_dimension(source)) {
            Axes along = view.axes;
            std::erase_if(along, [&](std::size_t axis) {
                return among({axis}, source.axes) || grids_.dimensions[axis].size == 1;
            });
            notes.push_back({Note::Topic::broadcast, column.name,
                             fmt::format("repeated {}× along {}", with_commas(column.repeats),
                                         names_of(grids_, along, ", "))});
        }
    }
    // A group may hold thousands of tables; each then names only some of the others' variables.
    const std::size_t most_notes = notes.size() + 200;
    for (const GridColumn* other : by_group_.at(view.group)) {
        if (notes.size() == most_notes) {
            break;
        }
        if (shown.insert(other->column.name).second) {
            notes.push_back({Note::Topic::left_out, other->column.name,
                             fmt::format("it has other dimensions ({}); name it, or choose its table",
                                         names_of(grids_, other->axes, ", "))});
        }
    }
    for (const std::string& group : group_and_ancestors(view.group)) {
        if (const auto found = grids_.notes.find(group); found != grids_.notes.end()) {
            notes.insert(notes.end(), found->second.begin(), found->second.end());
        }
    }
}

GridTable GridTables::table(const GridView& view) const {
    GridTable made{{.title = grids_.title, .rows = cells_in(grids_.shape_of(view.axes))}, columns_on(view)};
    if (made.columns.size() > max_columns) {
        fail("it has a table of {} columns, and the limit is {}", with_commas(made.columns.size()),
             with_commas(max_columns));
    }
    if (view.axes.size() > 1 || grids_.dimensions[view.axes.front()].named) {
        for (const std::size_t axis : view.axes) {
            made.table.grid.push_back({grids_.dimensions[axis].name, grids_.dimensions[axis].size});
        }
    }
    add_indices(view, made);
    // The dimensions' coordinates, other coordinates, data, and last what is the same in every row.
    std::ranges::sort(made.columns, {}, [&](const GridColumn* column) {
        const std::size_t rank = view.axes.size();
        if (grids_.labels_dimension(*column)) {
            return std::pair(std::size_t(std::ranges::find(view.axes, column->axes[0]) - view.axes.begin()),
                             column);
        }
        return std::pair(column->axes.empty() ? rank + 2 : rank + (column->column.coordinate ? 0 : 1),
                         column);
    });
    name_columns(view, made);
    for (std::size_t index = 0; index < made.columns.size() && made.table.rows != 0; ++index) {
        made.table.columns[index].repeats *=
            made.table.rows / cells_in(grids_.shape_of(made.columns[index]->axes));
    }
    settle_roles(made);
    if (made.table.grid.empty()) {
        text::assign_roles_by_name(made.table.columns);  // A plain table follows no convention.
    }
    add_notes(view, made);
    return made;
}

std::vector<GridView> GridTables::views() const {
    std::vector<std::pair<std::pair<std::uint64_t, std::size_t>, GridView>> ranked;
    std::set<std::pair<std::string, std::set<std::size_t>>> seen;
    std::set<const GridColumn*> reachable;
    const auto offer = [&](const GridColumn& column) {
        if (column.axes.empty() ||
            !seen.emplace(column.group, std::set(column.axes.begin(), column.axes.end())).second) {
            return;
        }
        const GridView view{column.group, column.axes};
        std::size_t data = 0;
        std::size_t own = 0;
        for (const GridColumn* member : columns_on(view)) {
            reachable.insert(member);
            data += member->column.coordinate ? 0 : 1;
            own += member->group == view.group ? 1 : 0;
        }
        ranked.push_back({{cells_in({cells_in(grids_.shape_of(view.axes)), data}), own}, view});
    };
    for (const GridColumn& column : grids_.columns) {
        if (!column.column.coordinate) {
            offer(column);
        }
    }
    for (const GridColumn& column : grids_.columns) {
        if (!reachable.contains(&column) && (ranked.empty() || cells_in(grids_.shape_of(column.axes)) > 1)) {
            offer(column);
        }
    }
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });
    std::vector<GridView> views(ranked.size());
    std::ranges::transform(ranked, views.begin(), [](const auto& entry) { return entry.second; });
    return views;
}

}  // namespace terascope::transport
