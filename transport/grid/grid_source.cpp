#include "transport/grid/grid_source.hpp"

#include <algorithm>

#include "transport/array/kept_values.hpp"
#include "transport/array/tiling.hpp"

namespace terascope::transport {
namespace {

struct PlacedField {
    ArrayField field;
    Axes axes;  ///< Places among the grid's axes.
    /// Set if several blocks show the same values, which are then read once.
    std::shared_ptr<const KeptValues> kept;
};

class GridSource final : public Source {
public:
    GridSource(Table table, const Shape& shape, std::vector<PlacedField> fields, Tiling tiling)
        : table_(std::move(table)),
          strides_(strides_of(shape)),
          fields_(std::move(fields)),
          tiling_(std::move(tiling)) {}

    [[nodiscard]] const Table& table() const override { return table_; }
    [[nodiscard]] std::size_t blocks() const override { return tiling_.size(); }
    [[nodiscard]] std::size_t block_rows(std::size_t block) const override {
        return tiling_.box(block).cells();
    }

    [[nodiscard]] Values read(std::size_t column, std::size_t block) const override {
        const PlacedField& placed = fields_.at(column);
        const Box box = tiling_.box(block);
        const Box own{picked(box.start, placed.axes), picked(box.count, placed.axes)};
        if (!placed.kept) {
            return broadcast(placed.field.read(own), placed.axes, box.count);
        }
        const std::uint64_t key = offset_of(own.start, picked(strides_, placed.axes));
        Values values =
            broadcast(placed.kept->get(key, [&] { return placed.field.read(own); }), placed.axes, box.count);
        if (values.origin == Values::Origin::loaded) {
            values.origin = Values::Origin::generated;
        }
        return values;
    }

    void row_numbers(std::size_t block, Rows rows, std::uint64_t* out) const override {
        const Box box = tiling_.box(block);
        const std::uint64_t corner = offset_of(box.start, strides_);
        const std::uint64_t line_length = adjacent(box.count, strides_, 1) ? box.cells() : box.count.back();
        std::uint64_t line_end = 0;
        std::uint64_t shift = 0;
        for (std::size_t index = 0; index < rows.count; ++index) {
            const std::uint64_t row = rows[index];
            if (row >= line_end) {
                std::uint64_t number = corner;
                for (std::uint64_t rest = row, axis = strides_.size(); axis-- > 0; rest /= box.count[axis]) {
                    number += rest % box.count[axis] * strides_[axis];
                }
                shift = number - row;
                line_end = (row / line_length + 1) * line_length;
            }
            out[index] = row + shift;
        }
    }

    [[nodiscard]] std::shared_ptr<const Categories> categories(std::size_t column) const override {
        const ArrayField& field = fields_.at(column).field;
        return field.categories ? field.categories() : Source::categories(column);
    }

private:
    Table table_;
    Shape strides_;
    std::vector<PlacedField> fields_;
    Tiling tiling_;
};

}  // namespace

Values broadcast(const Values& values, const Axes& axes, const Shape& count) {
    const auto strides_for = [&](std::size_t size) {
        const Shape own = strides_of(picked(count, axes), size);
        Shape strides(count.size());
        for (std::size_t axis = 0; axis < axes.size(); ++axis) {
            strides[axes[axis]] = own[axis];
        }
        return strides;
    };
    if (adjacent(count, strides_for(1), 1)) {
        return values;
    }
    const std::size_t size = size_of(values.decoding->stored);
    ValuesBuffer out(cells_in(count), values.decoding, values.gaps != nullptr);
    copy_cells(values.data, strides_for(size), out.data.data(), strides_of(count, size), count, size);
    if (values.gaps != nullptr) {
        copy_cells(reinterpret_cast<const std::byte*>(values.gaps), strides_for(1),
                   reinterpret_cast<std::byte*>(out.gaps.data()), strides_of(count), count, 1);
    }
    return out.values;
}

std::shared_ptr<const Source> grid_source(Table table, const Grids& grids, const Axes& axes,
                                          const std::vector<const GridColumn*>& columns, BlockOrder order) {
    const Shape shape = grids.shape_of(axes);
    std::vector<PlacedField> fields;
    std::vector<Shape> chunks;
    for (const GridColumn* column : columns) {
        PlacedField& placed = fields.emplace_back(PlacedField{column->field});
        for (const std::size_t axis : column->axes) {
            placed.axes.push_back(std::ranges::find(axes, axis) - axes.begin());
        }
        if (cells_in(grids.shape_of(column->axes)) < table.rows) {
            placed.kept = std::make_shared<KeptValues>();
        } else if (!column->field.chunk.empty()) {
            Shape& chunk = chunks.emplace_back(shape.size(), 1);
            for (std::size_t axis = 0; axis < placed.axes.size(); ++axis) {
                chunk[placed.axes[axis]] = column->field.chunk[axis];
            }
        }
    }
    std::vector<Shape> seams(axes.size());
    std::ranges::transform(axes, seams.begin(),
                           [&](std::size_t axis) { return grids.dimensions[axis].seams; });
    Tiling tiling(shape, tile_for(shape, chunks, columns.size(), order), seams);
    return std::make_shared<GridSource>(std::move(table), shape, std::move(fields), std::move(tiling));
}

}  // namespace terascope::transport
