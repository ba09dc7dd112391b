#include <algorithm>
#include <sstream>

#include "transport/hdf5/datasets.hpp"
#include "transport/hdf5/frames/frames.hpp"
#include "transport/support/error.hpp"

namespace terascope::transport {
namespace {

bool is_vaex_column(const Hdf5Node& node) {
    const Hdf5Node* data = node.find("data");
    return (data != nullptr && data->dataset && !data->shape.empty()) ||
           (node.find("indices/data") != nullptr && node.find("dictionary/data") != nullptr);
}

struct VaexColumn {
    Variable variable;
    Shape shape;
};

class VaexReader {
public:
    VaexReader(Grids& grids, std::string table) : grids_(grids), table_(std::move(table)) {}

    /// Empty if it is left out.
    std::optional<VaexColumn> column(const Hdf5Node& group) {
        if (group.find("data") == nullptr) {
            return encoded_column(group);
        }
        const Hdf5Node& data = *group.find("data");
        std::vector<Variable> parts = variables_in(data, data.shape, grids_, table_);
        if (parts.size() != 1 || data.shape.empty()) {
            return std::nullopt;
        }
        VaexColumn column{std::move(parts.front()), data.shape};
        column.variable.attributes.insert(group.attributes.begin(), group.attributes.end());
        describe_numpy_type(data.attributes.text("dtype"), column.variable);
        if (group.find("indices") != nullptr) {
            make_text(group, column);
        }
        if (const Hdf5Node* mask = group.find("mask"); mask != nullptr && mask->shape == column.shape) {
            add_gaps(column.variable, "its mask", [read = field_of(*mask).read](const Box& box) {
                const std::vector<std::int64_t> flags = integers_of(read(box));
                return std::vector<std::uint8_t>(flags.begin(), flags.end());
            });
        }
        if (group.find("null_bitmap") != nullptr && column.shape.size() == 1) {
            add_bitmap(group.dataset_at("null_bitmap", 1), column);
        }
        return column;
    }

private:
    ArrayField field_of(const Hdf5Node& dataset) {
        const std::vector<Variable> parts = variables_in(dataset, dataset.shape, grids_, table_);
        if (parts.size() != 1 || !is_integer(parts.front().column.type)) {
            fail("it is damaged: \"{}\" does not hold integers", dataset.path);
        }
        return parts.front().field;
    }

    std::optional<VaexColumn> encoded_column(const Hdf5Node& group) {
        if (!is_vaex_column(group)) {
            return std::nullopt;
        }
        std::optional<VaexColumn> codes = column(*group.find("indices"));
        const std::optional<VaexColumn> texts = column(*group.find("dictionary"));
        if (!codes || !texts || texts->shape.size() != 1 || !is_integer(codes->variable.column.type)) {
            return std::nullopt;
        }
        set_categories(codes->variable, labelled_field(codes->variable.field, [texts] {
                           return labels_from(texts->variable, texts->shape.front());
                       }));
        return codes;
    }

    /// Text is one run of bytes, and the offset at which each row's begins.
    void make_text(const Hdf5Node& group, VaexColumn& column) {
        const Hdf5Node& indices = group.dataset_at("indices", 1);
        const auto texts = [offsets = field_of(indices), bytes = column.variable.field,
                            size = static_cast<std::int64_t>(group.dataset_at("data", 1).shape.front()),
                            path = group.path, file = group.file](const Box& box, const TextSink& sink) {
            const std::vector<std::int64_t> starts =
                integers_of(offsets.read({box.start, {box.cells() + 1}}));
            if (starts.front() < 0 || starts.back() > size || !std::ranges::is_sorted(starts)) {
                fail("Cannot read \"{}\" in {}: the offsets of its texts are damaged.", path,
                     file->path().native());
            }
            const Values run =
                bytes.read({Shape(1, starts.front()), Shape(1, starts.back() - starts.front())});
            const std::string_view all(reinterpret_cast<const char*>(run.data), run.rows);
            for (std::size_t row = 0; row + 1 < starts.size(); ++row) {
                sink(all.substr(starts[row] - starts.front(), starts[row + 1] - starts[row]));
            }
        };
        column.shape = {std::max<std::uint64_t>(indices.shape.front(), 1) - 1};
        set_categories(column.variable, text_field(column.shape, {}, texts));
    }

    /// As in Arrow: a bit for each row, lowest first, set where it has a value.
    void add_bitmap(const Hdf5Node& bitmap, VaexColumn& column) {
        if (bitmap.shape.front() < divide_up(column.shape.front(), 8)) {
            fail("it is damaged: \"{}\" is too short", bitmap.path);
        }
        add_gaps(column.variable, "its null bitmap", [read = field_of(bitmap).read](const Box& box) {
            const std::uint64_t lead = box.start.front() % 8;
            const Values bits = read({{box.start.front() / 8}, {divide_up(lead + box.cells(), 8)}});
            std::vector<std::uint8_t> gaps(box.cells());
            for (std::size_t row = 0; row < gaps.size(); ++row) {
                gaps[row] = ~std::to_integer<unsigned>(bits.data[(lead + row) / 8]) >> (lead + row) % 8 & 1U;
            }
            return gaps;
        });
    }

    static void add_gaps(Variable& variable, std::string_view reason,
                         std::function<std::vector<std::uint8_t>(const Box&)> gaps) {
        variable.note(Note::Topic::masked, fmt::format("the rows that {} marks", reason));
        variable.field.read = [read = variable.field.read, gaps = std::move(gaps)](const Box& box) {
            return with_gaps(read(box), gaps(box));
        };
    }

    Grids& grids_;
    std::string table_;
};

}  // namespace

bool add_vaex_table(const Hdf5Node& group, StoredFile& file) {
    if (group.name != "columns" || std::ranges::none_of(group.children, is_vaex_column)) {
        return false;
    }
    const std::string table = group.path.substr(0, std::max<std::size_t>(group.path.rfind('/'), 1));
    VaexReader reader(file.grids, table);
    std::map<std::uint64_t, std::vector<Variable>> by_length;
    for (const Hdf5Node& child : group.children) {
        std::optional<VaexColumn> column = reader.column(child);
        if (!column || column->shape.size() > 2 || cells_in(column->shape) > column->shape[0] * max_columns) {
            file.grids.leave_out(table, child.name, "it is not a column of numbers or text");
            continue;
        }
        // A name that HDF5 cannot hold is kept as an alias.
        column->variable.column.name =
            child.attributes.contains("alias") ? child.attributes.text("alias") : child.name;
        std::ranges::move(column->shape.size() == 1
                              ? std::vector{column->variable}
                              : elements_of(column->variable, 1, std::min(column->shape[1], max_columns)),
                          std::back_inserter(by_length[column->shape[0]]));
    }
    std::vector<std::string> order;
    std::istringstream names(group.attributes.text("column_order"));
    while (std::getline(names, order.emplace_back(), ',')) {
    }
    for (auto& [rows, variables] : by_length) {
        put_in_order(variables, order);
        add_plain_table(file, table, rows, std::move(variables));
    }
    return true;
}

}  // namespace terascope::transport
