#include "transport/grid/grid_catalogue.hpp"

#include <algorithm>
#include <set>

#include "transport/grid/grid_source.hpp"
#include "transport/support/error.hpp"

namespace terascope::transport {
namespace {

constexpr std::string_view indexed_suffix = " with indices";

std::string group_prefix(const GridView& view) {
    return view.group == "/" ? "" : view.group + '/';
}

[[noreturn]] void fail_without_table(const Grids& grids) {
    for (const auto& [group, notes] : grids.notes) {
        if (const auto note = std::ranges::find(notes, Note::Topic::left_out, &Note::topic);
            note != notes.end()) {
            fail("it holds no table (\"{}\" is left out: {})", note->subject, note->text);
        }
    }
    fail("it holds no table or array of values");
}

}  // namespace

GridCatalogue::GridCatalogue(Grids grids) : grids_(std::move(grids)), maker_(grids_), views_(maker_.views()) {
    if (views_.empty()) {
        fail_without_table(grids_);
    }
    std::set<std::string> names;
    for (const GridView& view : views_) {
        GridTable made = maker_.table(view);
        const bool named = grids_.dimensions[view.axes.front()].named;
        std::string& name = made.table.name;
        if ((!named || view.group != "/") && !names.contains(view.group)) {
            name = view.group;
        } else if (named) {
            name = name_by_dimensions(view);
        } else {
            name = (*std::ranges::find_if(made.columns, [&](const GridColumn* column) {
                       return column->axes == view.axes;
                   }))->path();
        }
        while (!names.insert(name).second) {
            name += '_';
        }
        tables_.push_back(std::move(made.table));
        columns_.push_back(std::move(made.columns));
    }
}

std::string GridCatalogue::name_by_dimensions(const GridView& view) const {
    return fmt::format("{}{}{}", group_prefix(view), names_of(grids_, view.axes, ","),
                       view.indexed ? indexed_suffix : "");
}

std::optional<GridView> GridCatalogue::part_holding(std::size_t table,
                                                    std::span<const std::string> columns) const {
    GridView part = views_[table];
    std::set<std::size_t> used;
    for (const std::string& name : columns) {
        const auto found = tables_[table].find(name);
        const auto dimension = std::ranges::find(tables_[table].grid, name, &Dimension::name);
        if (!found && dimension == tables_[table].grid.end()) {
            return std::nullopt;
        }
        const GridColumn* column = found
                                       ? columns_[table][*found]
                                       : &maker_.index_of(part.axes[dimension - tables_[table].grid.begin()]);
        used.insert(column->axes.begin(), column->axes.end());
        part.indexed = part.indexed || (!column->axes.empty() && column == &maker_.index_of(column->axes[0]));
    }
    if (!used.empty()) {
        std::erase_if(part.axes, [&](std::size_t axis) { return !used.contains(axis); });
    }
    return part;
}

std::string GridCatalogue::table_for(std::span<const std::string> columns) const {
    std::optional<GridView> best;
    const auto cells = [&](const GridView& view) { return cells_in(grids_.shape_of(view.axes)); };
    for (std::size_t table = 0; table < tables_.size(); ++table) {
        // Another group's variables of the same names are other data, however small their grid.
        const auto part = part_holding(table, columns);
        if (part &&
            (!best || (!columns.empty() && part->group == best->group && cells(*part) < cells(*best)))) {
            best = part;
        }
    }
    if (!best) {
        return tables_.front().name;
    }
    for (std::size_t table = 0; table < tables_.size() && !best->indexed; ++table) {
        const GridView& view = views_[table];
        if (view.group == best->group && among(view.axes, best->axes) && among(best->axes, view.axes)) {
            return tables_[table].name;
        }
    }
    return name_by_dimensions(*best);
}

std::optional<GridView> GridCatalogue::part_named(std::size_t table, std::string_view name) const {
    if (name == tables_[table].name + std::string(indexed_suffix)) {
        return GridView{views_[table].group, views_[table].axes, true};
    }
    GridView part{views_[table].group, {}, name.ends_with(indexed_suffix)};
    for (const std::size_t axis : views_[table].axes) {
        part.axes.push_back(axis);
        const std::string start = group_prefix(part) + names_of(grids_, part.axes, ",");
        if (name == name_by_dimensions(part)) {
            return part;
        }
        if (!name.starts_with(start + ',')) {
            part.axes.pop_back();
        }
    }
    return std::nullopt;
}

std::size_t GridCatalogue::table_meant_by(const std::string& name) const {
    std::string path = name.starts_with('/') ? name : '/' + name;
    if (path.size() > 1 && path.ends_with('/')) {
        path.pop_back();
    }
    for (std::size_t table = 0; table < tables_.size(); ++table) {
        // vaex keeps a table's columns one group further down.
        if (views_[table].group == path || views_[table].group + "/columns" == path) {
            return table;
        }
    }
    for (std::size_t table = 0; table < tables_.size(); ++table) {
        for (const GridColumn* column : columns_[table]) {
            const std::string own = column->path();
            if (column->axes.size() == views_[table].axes.size() && (own == path || own == path + "[0]")) {
                return table;
            }
        }
    }
    return index_of(name);
}

std::shared_ptr<const Source> GridCatalogue::open(const std::string& name, BlockOrder order) const {
    std::size_t place = std::ranges::find(tables_, name, &Table::name) - tables_.begin();
    if (place == tables_.size()) {
        for (std::size_t table = 0; table < tables_.size(); ++table) {
            if (const auto part = part_named(table, name)) {
                GridTable made = maker_.table(*part);
                made.table.name = name;
                return grid_source(std::move(made.table), grids_, part->axes, made.columns, order);
            }
        }
        place = table_meant_by(name);
    }
    return grid_source(tables_[place], grids_, views_[place].axes, columns_[place], order);
}

}  // namespace terascope::transport
