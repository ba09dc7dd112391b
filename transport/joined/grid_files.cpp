#include "transport/joined/grid_files.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "transport/array/tiling.hpp"
#include "transport/grid/grid_catalogue.hpp"
#include "transport/joined/joined.hpp"
#include "transport/joined/joined_column.hpp"
#include "transport/support/error.hpp"
#include "transport/support/words.hpp"
#include "transport/table/calendar.hpp"

namespace terascope::transport {
namespace {

Shape all_seams(const Shape& left, const Shape& right) {
    Shape both;
    std::ranges::set_union(left, right, std::back_inserter(both));
    return both;
}

std::string shown(const JoinedColumn& joined, double value) {
    const Column& column = joined.column();
    if (std::isnan(value)) {
        return "a missing value";
    }
    if (column.kind == Kind::category) {
        return std::string(joined.categories()->text(static_cast<std::int32_t>(value)));
    }
    const auto units = TimeUnits::parse(column.units, column.calendar);
    return units ? units->format(value) : fmt::format("{:.9g}", value);
}

/// Adds the columns of one file after another to one set of dimensions.
class SideBySide {
public:
    void add(const GridFile& file) {
        const Grids& grids = *file.grids;
        std::map<std::size_t, std::size_t> mapped;
        const std::size_t known = joined_.dimensions.size();
        for (const GridColumn& column : grids.columns) {
            for (const std::size_t axis : column.axes) {
                if (!mapped.contains(axis)) {
                    mapped[axis] = place_dimension(file, grids.dimensions[axis], known);
                }
            }
        }
        if (known != 0 &&
            std::ranges::none_of(mapped, [&](const auto& entry) { return entry.second < known; })) {
            fail_to_join(owners_.front()->path, file.path,
                         "they hold different variables, and have no dimension in common");
        }
        for (const GridColumn& column : grids.columns) {
            GridColumn copy = column;
            std::ranges::transform(column.axes, copy.axes.begin(),
                                   [&](std::size_t axis) { return mapped[axis]; });
            add_column({&file, &column}, std::move(copy));
        }
        for (const auto& [group, notes] : grids.notes) {
            merge_notes(joined_.notes[group], notes);
        }
    }

    Grids take() { return std::move(joined_); }

private:
    std::size_t place_dimension(const GridFile& file, const GridDimension& dimension, std::size_t known) {
        const auto earlier = std::span(joined_.dimensions).first(known);
        const auto found = std::ranges::find(earlier, dimension.name, &GridDimension::name);
        if (found == earlier.end()) {
            owners_.push_back(&file);
            return joined_.add_dimension(dimension);
        }
        const std::size_t place = found - earlier.begin();
        if (found->size != dimension.size) {
            fail_apart(*owners_[place], file,
                       difference_in_length(dimension.name, found->size, dimension.size));
        }
        found->seams = all_seams(found->seams, dimension.seams);
        return place;
    }

    void add_column(const FileColumn& source, GridColumn column) {
        const auto [entry, is_new] = placed_.try_emplace(column.path(), source, joined_.columns.size());
        const auto& [first, place] = entry->second;
        if (is_new || first.file == source.file) {
            joined_.columns.push_back(std::move(column));
            return;
        }
        // Variables that several files carry, such as a surface pressure, may be too large to compare whole.
        constexpr std::uint64_t cells_compared = 1U << 22U;
        const std::string difference =
            joined_.columns[place].axes != column.axes
                ? fmt::format("\"{}\" has other dimensions in each", column.column.name)
                : difference_between(first, source, cells_compared);
        if (difference.empty()) {
            return;
        }
        if (!column.axes.empty() || column.column.role == Role::time ||
            column.column.role == Role::latitude || column.column.role == Role::longitude) {
            fail_apart(*first.file, *source.file, difference);
        }
        // Such as the heights of a 2 m temperature and a 10 m wind.
        column.column.name += '_' + variable_of(*source.file, *first.file);
        joined_.columns.push_back(std::move(column));
    }

    /// A variable that `file` has and `other` lacks; empty if there is none.
    static std::string variable_of(const GridFile& file, const GridFile& other) {
        const auto found = std::ranges::find_if(file.grids->columns, [&](const GridColumn& column) {
            return !column.column.coordinate &&
                   std::ranges::count(other.grids->columns, column.path(), &GridColumn::path) == 0;
        });
        return found != file.grids->columns.end() ? found->column.name : "";
    }

    [[noreturn]] static void fail_apart(const GridFile& first, const GridFile& second,
                                        std::string_view difference) {
        const std::string own = variable_of(first, second);
        fail_to_join(first.path, second.path,
                     fmt::format("only the {} has \"{}\", so they are no series, and they cannot stand side "
                                 "by side because {}",
                                 own.empty() ? "second" : "first",
                                 own.empty() ? variable_of(second, first) : own, difference));
    }

    Grids joined_;
    std::vector<const GridFile*> owners_;  ///< The file that brought each dimension.
    std::map<std::string, std::pair<FileColumn, std::size_t>> placed_;
};

}  // namespace

std::string difference_in_length(std::string_view dimension, std::uint64_t first, std::uint64_t second) {
    return fmt::format("the dimension \"{}\" has length {} in the first and {} in the second", dimension,
                       with_commas(first), with_commas(second));
}

std::string difference_between(const FileColumn& first, const FileColumn& second, std::uint64_t cells) {
    const GridColumn& left = *first.column;
    const GridColumn& right = *second.column;
    const JoinedColumn joined({{first.file->path, left.column, left.field.categories},
                               {second.file->path, right.column, right.field.categories}});
    std::vector<Shape> seams(left.axes.size());
    std::ranges::transform(left.axes, right.axes, seams.begin(), [&](std::size_t own, std::size_t other) {
        return all_seams(first.file->grids->dimensions[own].seams,
                         second.file->grids->dimensions[other].seams);
    });
    const bool rounded =
        left.column.coordinate && left.column.kind == Kind::number && !is_integer(joined.column().type);
    const double tolerance = rounded ? 1e-6 : left.column.kind == Kind::date ? 1e-12 : 0;
    const double least = rounded && left.column.role != Role::none ? 1 : 0;
    const Shape shape = first.shape();
    const Tiling tiling(shape, tile_for(shape, {}, 1, BlockOrder::rows), seams);
    for (std::uint64_t tile = 0, seen = 0; tile < tiling.size() && seen < cells; ++tile) {
        const Box box = tiling.box(tile);
        const std::vector<double> ours = doubles_of(joined.adapt(0, left.field.read(box)));
        const std::vector<double> theirs = doubles_of(joined.adapt(1, right.field.read(box)));
        const auto [one, other] = std::ranges::mismatch(ours, theirs, [&](double a, double b) {
            return a == b || (std::isnan(a) && std::isnan(b)) ||
                   std::abs(a - b) <= tolerance * std::max(std::abs(a), least);
        });
        if (one != ours.end()) {
            return fmt::format("\"{}\" has {} in the first where the second has {}", left.column.name,
                               shown(joined, *one), shown(joined, *other));
        }
        seen += ours.size();
    }
    return {};
}

Grids join_side_by_side(const std::vector<GridFile>& files) {
    SideBySide joiner;
    for (const GridFile& file : files) {
        joiner.add(file);
    }
    Grids joined = joiner.take();
    joined.notes["/"].push_back(
        {Note::Topic::read, "", fmt::format("{} sets of variables, side by side", files.size())});
    return joined;
}

std::shared_ptr<const Catalogue> join_files(std::vector<OpenFile> files, const ReopenAsText& reopen) {
    // Files with the same variables are a series, and the series stand side by side.
    std::map<std::set<std::string>, std::size_t> series_by_variables;
    std::vector<std::vector<GridFile>> series;
    for (const OpenFile& file : files) {
        const auto* gridded = dynamic_cast<const GridCatalogue*>(file.catalogue.get());
        if (gridded == nullptr || gridded->tables().front().grid.empty()) {
            return join_tables(std::move(files), reopen);
        }
        std::set<std::string> variables;
        for (const GridColumn& column : gridded->grids().columns) {
            if (!column.column.coordinate) {
                variables.insert(column.path());
            }
        }
        const std::size_t place = series_by_variables.try_emplace(variables, series.size()).first->second;
        series.resize(series_by_variables.size());
        series[place].push_back({file.path, &gridded->grids()});
    }
    std::vector<Grids> joined(series.size());
    std::vector<GridFile> sides;
    for (std::size_t index = 0; index < series.size(); ++index) {
        joined[index] = series[index].size() > 1 ? join_series(series[index]) : *series[index].front().grids;
        sides.push_back({series[index].front().path, &joined[index]});
        if (series[index].size() > 1) {
            sides.back().path += fmt::format(" (a series of {})", with_commas(series[index].size()));
        }
    }
    return std::make_shared<GridCatalogue>(sides.size() > 1 ? join_side_by_side(sides)
                                                            : std::move(joined.front()));
}

}  // namespace terascope::transport
