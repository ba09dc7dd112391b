#include <algorithm>

#include "transport/array/lazy.hpp"
#include "transport/hdf5/datasets.hpp"
#include "transport/hdf5/frames/frames.hpp"
#include "transport/hdf5/frames/pickle.hpp"
#include "transport/support/error.hpp"

namespace terascope::transport {
namespace {

/// PyTables stores text as it is and pickles all else, such as None or a number.
std::string pandas_name(const Attributes& attributes, std::string_view otherwise) {
    std::string name = attributes.text("name");
    if (name == "N." || name.ends_with("\n.")) {
        name = Pickle(name).root().text;
    }
    return name.empty() ? std::string(otherwise) : name;
}

/// A column of `rows` values.
struct PandasColumn {
    Variable variable;
    std::uint64_t rows = 0;
};

/// An index that only counts the rows says nothing.
bool counts_rows(const Variable& index, std::uint64_t rows) {
    const auto at = [&](std::uint64_t row) { return integers_of(index.field.read({{row}, {1}})).front(); };
    return rows == 0 ||
           (is_integer(index.column.type) && index.column.kind == Kind::number && !index.characters &&
            at(0) == 0 && at(rows / 2) == std::int64_t(rows / 2) && at(rows - 1) == std::int64_t(rows - 1));
}

/// pandas' fixed format: an array for each index, and for each block of columns of one type.
class FixedFrame {
public:
    FixedFrame(const Hdf5Node& group, Grids& grids) : group_(group), grids_(grids) {}

    std::vector<Variable> read(bool series) {
        std::vector<Variable> variables;
        const std::vector<PandasColumn> indices = index(series ? "index" : "axis1");
        rows_ = indices.front().rows;
        for (const PandasColumn& index : indices) {
            if (index.variable.column.name != "index" || !counts_rows(index.variable, rows_)) {
                variables.push_back(index.variable);
            }
        }
        if (series) {
            add_block("values", {pandas_name(group_.attributes, "values")}, variables);
            return variables;
        }
        for (int block = 0; block < group_.attributes.number("nblocks"); ++block) {
            add_block(fmt::format("block{}_values", block), names(fmt::format("block{}_items", block)),
                      variables);
        }
        put_in_order(variables, names("axis0"));
        return variables;
    }

    [[nodiscard]] std::uint64_t rows() const { return rows_; }

private:
    [[noreturn]] void fail_at(std::string_view name) const {
        fail("it is damaged, or not as pandas writes it: \"{}/{}\" does not fit its frame", group_.path,
             name);
    }

    /// Empty if it is left out, which has been noted.
    std::optional<Variable> numbers(const Hdf5Node& dataset) {
        std::vector<Variable> parts = variables_in(dataset, dataset.shape, grids_, group_.path);
        if (parts.size() != 1) {
            return std::nullopt;
        }
        Variable& variable = parts.front();
        describe_numpy_type(dataset.attributes.text("value_type"), variable);
        describe_numpy_type(dataset.attributes.text("kind"), variable);
        if (dataset.attributes.text("kind") == "date") {
            variable.attributes["units"] = {"days since 0000-12-31"};
            variable.attributes["calendar"] = {"proleptic_gregorian"};
        }
        return variable;
    }

    /// The cells of a pickled NumPy array of objects, in row order.
    static Lazy<std::vector<std::string>> objects(const Hdf5Node& dataset) {
        return Lazy<std::vector<std::string>>(
            [blob = first_blob(dataset), path = dataset.path, file = dataset.file] {
                try {
                    const Pickle array(blob());
                    const auto& parts = array.root().items;
                    if (parts.empty() || parts.back()->items.empty()) {
                        fail("it holds no array of objects");
                    }
                    return parts.back()->items.back()->texts();
                } catch (const Error& error) {
                    fail("Cannot read \"{}\" in {}: {}.", path, file->path().native(), error.what());
                }
            });
    }

    static Variable object_column(const Lazy<std::vector<std::string>>& cells, std::uint64_t rows,
                                  std::size_t column, std::size_t columns) {
        const auto texts = [=](const Box& box, const TextSink& sink) {
            const std::vector<std::string>& all = cells();
            for (std::uint64_t row = box.start[0]; row < box.start[0] + box.count[0]; ++row) {
                sink(all.size() == rows * columns ? std::string_view(all[row * columns + column]) : "");
            }
        };
        Variable variable;
        set_categories(variable, text_field({rows}, {}, texts));
        return variable;
    }

    PandasColumn vector(const std::string& name) {
        const Hdf5Node& dataset = group_.dataset_at(name, 1);
        if (dataset.attributes.contains("PSEUDOATOM")) {
            const auto cells = objects(dataset);
            return {object_column(cells, cells().size(), 0, 1), cells().size()};
        }
        const std::optional<Variable> variable = numbers(dataset);
        if (!variable) {
            const std::vector<Note>& notes = grids_.notes[group_.path];
            notes.empty() ? fail_at(name)
                          : fail("\"{}\" cannot be read: {}", dataset.path, notes.back().text);
        }
        // An empty array is written as one value, with its true shape beside it.
        return {*variable, dataset.attributes.contains("shape") ? 0 : dataset.shape.front()};
    }

    /// A column for each level.
    std::vector<PandasColumn> index(const std::string& key) {
        std::vector<PandasColumn> levels;
        if (group_.attributes.text(key + "_variety") != "multi") {
            Variable& only = levels.emplace_back(vector(key)).variable;
            only.column.name = pandas_name(group_.find(key)->attributes, "index");
        }
        for (int level = 0; level < group_.attributes.number(key + "_nlevels").value_or(0); ++level) {
            const std::string name = fmt::format("{}_level{}", key, level);
            PandasColumn& column = levels.emplace_back(vector(name));
            const PandasColumn codes = vector(fmt::format("{}_label{}", key, level));
            column.variable.field = looked_up(
                column.variable.field, column.rows,
                [read = codes.variable.field.read](const Box& box) { return integers_of(read(box)); });
            column.variable.column.name =
                pandas_name(group_.find(name)->attributes, fmt::format("level_{}", level));
            column.rows = codes.rows;
        }
        if (levels.empty() ||
            std::ranges::count(levels, levels.front().rows, &PandasColumn::rows) != std::ssize(levels)) {
            fail_at(key);
        }
        for (PandasColumn& level : levels) {
            level.variable.column.coordinate = true;
        }
        return levels;
    }

    /// The levels of a name are joined by dots.
    std::vector<std::string> names(const std::string& key) {
        std::vector<std::string> all;
        for (const PandasColumn& level : index(key)) {
            all.resize(std::min<std::uint64_t>(level.rows, max_columns + 1));
            for (const auto& [place, text] : labels_from(level.variable, all.size())) {
                all[place] += (all[place].empty() || text.empty() ? "" : ".") + text;
            }
        }
        return all;
    }

    void add_block(const std::string& name, const std::vector<std::string>& names,
                   std::vector<Variable>& variables) {
        const Hdf5Node* dataset = group_.find(name);
        if (dataset == nullptr || !dataset->dataset) {
            fail_at(name);
        }
        std::vector<Variable> columns;
        const std::size_t row_axis = dataset->attributes.number("transposed").value_or(1) != 0 ? 0 : 1;
        const Shape shape = row_axis == 0 ? Shape{rows_, names.size()} : Shape{names.size(), rows_};
        if (dataset->attributes.contains("PSEUDOATOM")) {
            const auto cells = objects(*dataset);
            for (std::size_t column = 0; column < names.size(); ++column) {
                columns.push_back(object_column(cells, rows_, column, names.size()));
            }
        } else if (const std::optional<Variable> block = numbers(*dataset); !block) {
            for (const std::string& column : names) {
                grids_.leave_out(group_.path, column,
                                 fmt::format("it is in \"{}\", which is not read", name));
            }
        } else if (rows_ == 0 || (names.size() == 1 && dataset->shape == Shape{rows_})) {
            columns.resize(names.size(), *block);
        } else if (dataset->shape == shape) {
            columns = elements_of(*block, 1 - row_axis, names.size());
        } else {
            fail_at(name);
        }
        for (std::size_t column = 0; column < columns.size(); ++column) {
            columns[column].column.name = names[column];
            variables.push_back(std::move(columns[column]));
        }
    }

    const Hdf5Node& group_;
    Grids& grids_;
    std::uint64_t rows_ = 0;
};

/// Text that equals `marker` is missing.
ArrayField without_text(const ArrayField& codes, const std::string& marker) {
    return labelled_field(codes, [categories = codes.categories, marker] {
        Labels labels;
        const auto all = categories();
        for (std::int32_t code = 0; code < static_cast<std::int32_t>(all->size()); ++code) {
            if (all->text(code) != marker) {
                labels.emplace_back(code, all->text(code));
            }
        }
        return labels;
    });
}

/// The categories of a categorical column are a series of their own, below "meta".
void label_categorical(const Hdf5Node& group, const std::string& field, Variable& variable, Grids& grids) {
    const Hdf5Node* table = group.find(fmt::format("meta/{}/meta/table", field));
    std::function<Labels()> labels = [] { return Labels{}; };
    if (table != nullptr && table->shape.size() == 1) {
        for (const Variable& texts : variables_in(*table, table->shape, grids, group.path)) {
            if (texts.column.name == ".values") {
                labels = [texts, size = table->shape.front()] { return labels_from(texts, size); };
            }
        }
    }
    set_categories(variable, labelled_field(variable.field, labels));
}

/// None if the attribute is absent.
Pickle pickled(const Attributes& attributes, const std::string& name) {
    return Pickle(attributes.text(name).ends_with('.') ? attributes.text(name) : "N.");
}

/// pandas' table format: records whose fields are the index, single columns, and blocks of columns.
std::vector<Variable> table_frame(const Hdf5Node& group, const Hdf5Node& table, Grids& grids) {
    std::vector<Variable> variables;
    std::map<std::string, std::vector<std::string>> names;  // By field, last first.
    for (Variable& variable : variables_in(table, table.shape, grids, group.path)) {
        std::string field = variable.column.name.substr(variable.column.name.starts_with('.') ? 1 : 0);
        if (!table.attributes.contains(field + "_kind")) {
            field = field.substr(0, field.rfind('['));
        }
        describe_numpy_type(table.attributes.text(field + (field == "index" ? "_kind" : "_dtype")), variable);
        if (field == "index") {
            const std::string name = pickled(group.attributes, "info").root()["index"]["index_name"].text;
            if (name.empty() && counts_rows(variable, table.shape.front())) {
                continue;
            }
            variable.column.name = name.empty() ? field : name;
            variable.column.coordinate = true;
        } else {
            if (!names.contains(field)) {
                std::ranges::reverse(names[field] =
                                         pickled(table.attributes, field + "_kind").root().texts());
            }
            std::vector<std::string>& left = names[field];
            variable.column.name =
                left.empty() || left.back().empty() ? variable.column.name.substr(1) : left.back();
            left.resize(std::max<std::size_t>(left.size(), 1) - 1);
        }
        if (table.attributes.text(field + "_meta") == "category") {
            label_categorical(group, field, variable, grids);
        } else if (variable.column.kind == Kind::category) {
            variable.field = without_text(variable.field, group.attributes.text("nan_rep"));
        }
        variables.push_back(std::move(variable));
    }
    // [(1, [names])]
    put_in_order(variables, [&](const Pickle& axes) {
        return axes.root().items.empty() ? std::vector<std::string>{}
                                         : (*axes.root().items.front())["1"].texts();
    }(pickled(group.attributes, "non_index_axes")));
    return variables;
}

}  // namespace

bool add_pandas_table(const Hdf5Node& group, StoredFile& file) {
    const std::string type = group.attributes.text("pandas_type");
    if (type == "frame" || type == "series") {
        FixedFrame frame(group, file.grids);
        std::vector<Variable> variables = frame.read(type == "series");
        add_plain_table(file, group.path, frame.rows(), std::move(variables));
        return true;
    }
    if (type == "frame_table" || type == "series_table") {
        const Hdf5Node& table = group.dataset_at("table", 1);
        add_plain_table(file, group.path, table.shape.front(), table_frame(group, table, file.grids));
        return true;
    }
    return false;
}

}  // namespace terascope::transport
