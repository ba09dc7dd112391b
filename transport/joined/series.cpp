#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "transport/grid/grid_source.hpp"
#include "transport/grid/grid_tables.hpp"
#include "transport/joined/grid_files.hpp"
#include "transport/joined/joined_column.hpp"
#include "transport/support/error.hpp"
#include "transport/support/words.hpp"

namespace terascope::transport {
namespace {

/// One file of a series.
struct SeriesPart {
    GridFile file;
    std::multimap<std::string, const GridColumn*> by_path;
    const GridColumn* time = nullptr;  ///< Null if nothing tells its time.
    std::optional<std::size_t> axis;   ///< Empty if the file is one step along a new dimension.
    std::size_t rank = 0;              ///< Of its main grid.
    TimeSpan span;
    std::vector<std::uint64_t> member;  ///< The bits of its scalar coordinates that differ between files.

    explicit SeriesPart(GridFile grid_file) : file(std::move(grid_file)) {
        const Grids& grids = *file.grids;
        const Axes main = GridTables(grids).views().front().axes;
        rank = main.size();
        std::set<std::size_t> used;
        for (const GridColumn& column : grids.columns) {
            by_path.emplace(column.path(), &column);
            if (!column.column.coordinate && column.axes.size() > 1) {
                used.insert(column.axes.begin(), column.axes.end());
            }
        }
        used.insert(main.begin(), main.end());
        const auto claim = [&](const GridColumn& column) {
            return std::tuple(among(column.axes, main) ? column.axes.size() : 0,
                              column.column.kind == Kind::date, grids.labels_dimension(column));
        };
        for (const GridColumn& column : grids.columns) {
            const bool named_so =
                grids.labels_dimension(column) && ::strcasecmp(column.column.name.c_str(), "time") == 0;
            if ((column.column.role == Role::time || named_so) && column.column.numeric() &&
                (column.axes.empty() || (column.axes.size() == 1 && used.contains(column.axes[0]))) &&
                (time == nullptr || claim(column) > claim(*time))) {
                time = &column;
            }
        }
        const auto unlimited =
            std::ranges::find_if(main, [&](std::size_t each) { return grids.dimensions[each].unlimited; });
        if (time != nullptr) {
            span = TimeSpan(time->column, time->field.read(Box::whole(grids.shape_of(time->axes))));
            axis = time->axes.empty() ? std::nullopt : std::optional(time->axes[0]);
        } else if (unlimited != main.end() || rank == 1) {
            axis = rank == 1 ? main[0] : *unlimited;
        }
    }

    [[nodiscard]] std::uint64_t length() const { return axis ? file.grids->dimensions[*axis].size : 1; }
};

/// One column of a series, in each of its files.
struct SeriesField {
    JoinedColumn joined;
    std::vector<ArrayField> fields;
    Shape starts;      ///< Of each file along the series.
    std::size_t axis;  ///< The series' place among the column's axes.
    bool added;        ///< The files' own fields lack that axis.

    [[nodiscard]] Values read(Box box) const {
        const std::size_t file = std::ranges::upper_bound(starts, box.start[axis]) - starts.begin() - 1;
        if (!added) {
            box.start[axis] -= starts[file];
            return joined.adapt(file, fields[file].read(box));
        }
        Axes own(box.count.size() - 1);
        std::iota(own.begin(), own.end(), 1);
        const Values values = fields[file].read({picked(box.start, own), picked(box.count, own)});
        return broadcast(joined.adapt(file, values), own, box.count);
    }
};

class SeriesJoiner {
public:
    explicit SeriesJoiner(std::vector<GridFile> files) {
        for (GridFile& file : files) {
            parts_.emplace_back(std::move(file));
        }
        std::ranges::stable_sort(parts_, {}, [](const SeriesPart& part) { return part.span.first; });
        const SeriesPart& first = parts_.front();
        joined_ = {first.file.grids->title, first.file.grids->dimensions, {}, first.file.grids->notes};
        axis_ = first.axis
                    ? *first.axis
                    : joined_.add_dimension({first.time != nullptr ? first.time->column.name : "file"});
        GridDimension& dimension = joined_.dimensions[axis_];
        dimension.size = 0;
        for (const SeriesPart& part : parts_) {
            if (part.axis.has_value() != first.axis.has_value()) {
                fail_to_join(first.file.path, part.file.path, "only one of them has a time dimension");
            }
            starts_.push_back(dimension.size);
            dimension.size += part.length();
        }
        dimension.seams.assign(starts_.begin() + 1, starts_.end());
        for (const GridColumn& column : first.file.grids->columns) {
            if (in_series(column)) {
                essential_.insert(column.axes.begin(), column.axes.end());
            }
        }
    }

    Grids join() && {
        const SeriesPart& first = parts_.front();
        for (const GridColumn& column : first.file.grids->columns) {
            add_column(column);
        }
        check_overlap();
        if (!first.axis && first.time == nullptr) {
            add_file_names();
        }
        joined_.notes["/"].push_back(
            {Note::Topic::read, "",
             fmt::format("{} files joined along \"{}\", from {} to {}", with_commas(parts_.size()),
                         joined_.dimensions[axis_].name, first.file.path, parts_.back().file.path)});
        return std::move(joined_);
    }

private:
    [[nodiscard]] bool in_series(const GridColumn& column) const {
        const SeriesPart& first = parts_.front();
        return first.axis ? among({axis_}, column.axes) : !column.column.coordinate || &column == first.time;
    }

    /// The column of `part` that continues `model`, or how the part differs.
    [[nodiscard]] std::pair<const GridColumn*, std::string> counterpart(const GridColumn& model,
                                                                        const SeriesPart& part) const {
        const Grids& ours = *parts_.front().file.grids;
        const Grids& theirs = *part.file.grids;
        std::string difference = fmt::format("only the first has \"{}\"", model.column.name);
        for (auto [entry, end] = part.by_path.equal_range(model.path()); entry != end; ++entry) {
            const GridColumn& other = *entry->second;
            const std::string own_names = names_of(ours, model.axes, ", ");
            const std::string other_names = names_of(theirs, other.axes, ", ");
            if (own_names != other_names || model.axes.size() != other.axes.size()) {
                difference = fmt::format("\"{}\" has the dimensions ({}) in the first and ({}) in the second",
                                         model.column.name, own_names, other_names);
                continue;
            }
            for (std::size_t index = 0; index < model.axes.size(); ++index) {
                const GridDimension& own = ours.dimensions[model.axes[index]];
                const std::uint64_t size = theirs.dimensions[other.axes[index]].size;
                if (size != (model.axes[index] == axis_ ? part.length() : own.size)) {
                    return {nullptr, difference_in_length(own.name, own.size, size)};
                }
            }
            return {&other, ""};
        }
        return {nullptr, difference};
    }

    void add_column(const GridColumn& model) {
        const GridFile& first = parts_.front().file;
        const bool labels = first.grids->labels_dimension(model);
        const bool essential = in_series(model) || (labels && essential_.contains(model.axes[0]));
        // A variable outside time is one for all files only if they are seen to agree on it.
        constexpr std::uint64_t cells_compared = 1U << 24U;
        bool constant = !in_series(model) && (labels || cells_in(first.grids->shape_of(model.axes)) <=
                                                            cells_compared / parts_.size());
        std::vector<const GridColumn*> columns;
        for (const SeriesPart& part : parts_) {
            auto [column, difference] = counterpart(model, part);
            if (column != nullptr && column != &model && constant) {
                difference = difference_between({&first, &model}, {&part.file, column});
                constant = difference.empty();
            }
            if (!difference.empty() && essential) {
                fail_to_join(first.path, part.file.path, difference);
            }
            if (column == nullptr || (labels && !difference.empty())) {
                joined_.leave_out(
                    model.group, model.column.name,
                    fmt::format("it differs between {} and {}: {}", first.path, part.file.path, difference));
                return;
            }
            columns.push_back(column);
        }
        joined_.columns.push_back(constant ? model : continued(columns));
        if (!constant && !in_series(model) && model.axes.empty()) {
            tell_apart_by(joined_.columns.back());
        }
    }

    void tell_apart_by(const GridColumn& scalar) {
        for (std::size_t index = 0; index < parts_.size(); ++index) {
            if (parts_[index].length() != 0) {
                const Values value = scalar.field.read({{starts_[index]}, {1}});
                parts_[index].member.push_back(is_integer(scalar.column.type)
                                                   ? integers_of(value)[0]
                                                   : Decoding::marker(doubles_of(value)[0]));
            }
        }
    }

    [[nodiscard]] GridColumn continued(const std::vector<const GridColumn*>& columns) const {
        GridColumn column = *columns.front();
        std::vector<ColumnPiece> pieces;
        std::vector<ArrayField> fields;
        for (std::size_t index = 0; index < columns.size(); ++index) {
            pieces.push_back(
                {parts_[index].file.path, columns[index]->column, columns[index]->field.categories});
            fields.push_back(columns[index]->field);
            merge_notes(column.notes, columns[index]->notes);
        }
        const bool added = !among({axis_}, column.axes);
        if (added) {
            column.axes.insert(column.axes.begin(), axis_);
            if (!column.field.chunk.empty()) {
                column.field.chunk.insert(column.field.chunk.begin(), 1);
            }
        }
        const auto series = std::make_shared<const SeriesField>(
            SeriesField{JoinedColumn(std::move(pieces)), std::move(fields), starts_,
                        std::size_t(std::ranges::find(column.axes, axis_) - column.axes.begin()), added});
        column.column = series->joined.column();
        column.field.read = [series](const Box& box) { return series->read(box); };
        if (column.field.categories) {
            column.field.categories = [series] { return series->joined.categories(); };
        }
        if (series->joined.converts()) {
            column.note(Note::Topic::read,
                        "each file's dates are converted to the units of the earliest file");
        }
        if (added && parts_.front().axis) {
            column.column.repeats *=
                std::max<std::uint64_t>(joined_.dimensions[axis_].size / parts_.size(), 1);
            column.note(Note::Topic::broadcast,
                        "each file's own values are repeated through that file's rows");
        }
        return column;
    }

    /// The same times twice would count twice, unless the files are of different stations or members.
    void check_overlap() const {
        const SeriesPart& first = parts_.front();
        if (first.time == nullptr || first.time->column.kind != Kind::date ||
            (first.axis && first.rank < 3 && !first.file.grids->labels_dimension(*first.time))) {
            return;
        }
        std::map<std::vector<std::uint64_t>, const SeriesPart*> latest;
        for (const SeriesPart& part : parts_) {
            const SeriesPart* before = std::exchange(latest[part.member], &part);
            if (const Moment& start = part.span.first; before != nullptr && start <= before->span.last) {
                fail_to_join(before->file.path, part.file.path,
                             fmt::format("their times overlap, from {:04}-{:02}-{:02}", std::get<0>(start),
                                         std::get<1>(start), std::get<2>(start)));
            }
        }
    }

    void add_file_names() {
        const auto names = std::make_shared<Labels>();
        for (const SeriesPart& part : parts_) {
            names->emplace_back(names->size(), part.file.path);
        }
        joined_.columns.push_back(
            {.column = {.name = "file", .type = ValueType::int32, .kind = Kind::category, .coordinate = true},
             .axes = {axis_},
             .field = labelled_field(index_field(), [names] { return *names; })});
    }

    std::vector<SeriesPart> parts_;
    Grids joined_;
    std::size_t axis_ = 0;
    Shape starts_;
    std::set<std::size_t> essential_;  ///< The dimensions of the variables that run through the series.
};

}  // namespace

Grids join_series(std::vector<GridFile> files) {
    return SeriesJoiner(std::move(files)).join();
}

}  // namespace terascope::transport
