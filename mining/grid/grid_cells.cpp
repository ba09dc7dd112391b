#include "mining/grid/grid_cells.hpp"

#include "mining/grid/cell_filling.hpp"
#include "transport/support/huge_pages.hpp"

namespace terascope::mining {
namespace {

constexpr std::size_t grid_slice_rows = 1984;  // No power of two, whose parts would share cache sets.
constexpr std::size_t axis_stride = grid_slice_rows + code_padding;

}  // namespace

double GridCells::Settings::cells(const View& view) const noexcept {
    double count = 1;
    for (const std::uint32_t axis : view.axes) {
        count *= static_cast<double>(axes[axis].count) + Bins::first_bin;
    }
    return count;
}

GridCells::GridCells(Settings settings, const Inputs& inputs)
    : settings_(std::move(settings)),
      weighted_(inputs.weighted),
      codes_(settings_.axes.size() * axis_stride),
      places_(grid_slice_rows) {
    for (std::size_t axis = 0; axis < settings_.axes.size(); ++axis) {
        axes_of_column_[inputs.columns[axis].column().name].push_back(axis);
    }
    for (const View& view : settings_.views) {
        const auto cells = static_cast<std::size_t>(settings_.cells(view));
        views_.push_back({Tally(cells), Tally(view.mean ? 2 * cells : cells)});
    }
}

std::size_t GridCells::slice_rows() const {
    return settings_.views.empty() ? std::size_t{1} << 32U : grid_slice_rows;
}

void GridCells::add(const Slice& slice) {
    for (const auto& [column, axes] : axes_of_column_) {
        const transport::Numbers numbers = slice.numbers(axes.front(), scratch_);
        for (const std::size_t axis : axes) {
            bin_codes(numbers, settings_.axes[axis], &codes_[axis * axis_stride]);
        }
    }
    ahead_.restart(views_.size() * (slice.size() / rows_a_step));
    slice.foresee(ahead_);
    for (std::size_t index = 0; index < views_.size(); ++index) {
        const View& view = settings_.views[index];
        Cells& cells = views_[index];
        const std::span<std::int32_t> room(places_.data(), slice.size());
        std::span<const std::int32_t> places(&codes_[view.axes.front() * axis_stride], slice.size());
        for (const std::uint32_t axis : std::span(view.axes).subspan(1)) {
            combine_codes(places.data(), static_cast<std::int32_t>(settings_.axes[axis].codes()),
                          &codes_[axis * axis_stride], room);
            places = room;
        }
        if (view.mean) {
            const transport::Numbers values = slice.numbers(*view.mean, scratch_);
            drop_rows_without(values, places.data(), room);
            places = room;
            sum_cells(places, values, slice.weights(), cells.weights.sums(), ahead_);
        } else if (weighted_) {
            double* sums = cells.weights.sums();
            for (std::size_t row = 0; row < places.size(); ++row) {
                sums[places[row]] += slice.weights()[row];
            }
        }
        if (weighted_ || !view.mean) {
            count_cells(places, cells.rows.counters(places.size()), ahead_);
        }
    }
}

void GridCells::absorb(GridCells& other) {
    for (std::size_t view = 0; view < views_.size(); ++view) {
        views_[view].rows.absorb(other.views_[view].rows);
        views_[view].weights.absorb(other.views_[view].weights);
    }
}

Grid GridCells::grid(std::size_t view_index) const {
    const View& view = settings_.views[view_index];
    const Cells& cells = views_[view_index];
    const std::size_t step = view.mean ? 2 : 1;
    const auto rows_in = [&](std::size_t cell) {
        return static_cast<std::uint64_t>(view.mean && !weighted_ ? cells.weights[2 * cell]
                                                                  : cells.rows[cell]);
    };

    Grid grid;
    const auto all = static_cast<std::size_t>(settings_.cells(view));
    transport::reserve_in_huge_pages(grid.counts, all);
    transport::reserve_in_huge_pages(grid.means, view.mean ? all : 0);
    const std::size_t side = settings_.axes[view.axes.back()].codes();
    for (std::size_t line = 0; line < all; line += side) {
        // The least code among the slower axes says whether the line is missing, outside or inside.
        std::size_t least = Bins::first_bin;
        for (std::size_t axis = view.axes.size() - 1, rest = line / side; axis-- > 0;) {
            const std::size_t codes = settings_.axes[view.axes[axis]].codes();
            least = std::min(least, rest % codes);
            rest /= codes;
        }
        const std::size_t first_inside = line + (least == Bins::outside ? side : Bins::first_bin);
        for (std::size_t cell = line + Bins::outside; least != Bins::missing && cell < first_inside; ++cell) {
            grid.outside += rows_in(cell);
        }
        for (std::size_t cell = first_inside; least != Bins::missing && cell < line + side; ++cell) {
            const double count = weighted_ || view.mean ? cells.weights[step * cell] : cells.rows[cell];
            grid.binned += rows_in(cell);
            grid.counts.push_back(count);
            if (view.mean) {
                grid.means.push_back(count != 0 ? cells.weights[2 * cell + 1] / count : undefined);
            }
        }
    }
    return grid;
}

}  // namespace terascope::mining
