#include "mining/grid/brush_index.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace terascope::mining {
namespace {

std::size_t cells_of(std::span<const GridAxis> axes) {
    std::size_t cells = 1;
    for (const GridAxis& axis : axes) {
        cells *= axis.bins;
    }
    return cells;
}

/// A multiple of the sums at one place along the brushed axes.
struct Term {
    std::size_t place;
    double factor;
};

/// The rows below `value` lie between those below the two nearest edges.
void add_terms_below(double value, const GridAxis& axis, const Term& outer, std::vector<Term>& terms) {
    const double position = std::clamp((value - axis.low) / (axis.high - axis.low), 0.0, 1.0) * axis.bins;
    const auto edge = static_cast<std::size_t>(position);
    const double beyond = position - static_cast<double>(edge);
    if (edge > 0) {
        terms.push_back({outer.place * axis.bins + edge - 1, outer.factor * (1 - beyond)});
    }
    if (beyond > 0) {
        terms.push_back({outer.place * axis.bins + edge, outer.factor * beyond});
    }
}

}  // namespace

Query BrushIndex::query(Scope scope, std::vector<GridAxis> brushed, std::vector<GridAxis> view) {
    constexpr std::size_t most_cells = 1U << 20U;
    const std::size_t brushed_axes = brushed.size();
    std::vector<GridAxis> axes = std::move(brushed);
    std::move(view.begin(), view.end(), std::back_inserter(axes));
    // The view is what the user looks at, so it stays twice as fine as the brush.
    const auto fineness = [&](const GridAxis& axis) {
        return axis.bins * (&axis < axes.data() + brushed_axes ? 2 : 1);
    };
    while (cells_of(axes) > most_cells) {
        GridAxis& finest = *std::ranges::max_element(axes, {}, fineness);
        finest.bins -= std::max(1U, finest.bins / 32);
    }
    GridView all{.axes = std::vector<std::uint32_t>(axes.size())};
    std::iota(all.axes.begin(), all.axes.end(), 0);
    return grid_query(std::move(scope), axes, {all});
}

BrushIndex::BrushIndex(Grid grid, std::size_t brushed_axes)
    : brushed_(grid.axes.begin(), grid.axes.begin() + static_cast<std::ptrdiff_t>(brushed_axes)),
      view_(grid.axes.begin() + static_cast<std::ptrdiff_t>(brushed_axes), grid.axes.end()),
      sums_(std::move(grid.counts)) {
    for (std::size_t axis = 0; axis < brushed_axes; ++axis) {
        const std::size_t step = cells_of(std::span(grid.axes).subspan(axis + 1));
        const std::size_t run = step * grid.axes[axis].bins;
        for (std::size_t start = 0; start < sums_.size(); start += run) {
            for (std::size_t cell = start + step; cell < start + run; ++cell) {
                sums_[cell] += sums_[cell - step];
            }
        }
    }
}

Grid BrushIndex::select(std::span<const Interval> brush) const {
    std::vector<Term> terms{{0, 1}};
    for (std::size_t axis = 0; axis < brushed_.size(); ++axis) {
        const auto [low, high] = std::minmax(brush[axis].low, brush[axis].high);
        for (const Term& outer : std::exchange(terms, {})) {
            add_terms_below(high, brushed_[axis], outer, terms);
            add_terms_below(low, brushed_[axis], {outer.place, -outer.factor}, terms);
        }
    }
    const std::size_t cells = cells_of(view_);
    Grid grid{.axes = view_, .counts = std::vector<double>(cells)};
    double total = 0;
    for (std::size_t cell = 0; cell < cells; ++cell) {
        double count = 0;
        double size = 0;
        for (const Term& term : terms) {
            const double part = term.factor * sums_[term.place * cells + cell];
            count += part;
            size += std::abs(part);
        }
        total += grid.counts[cell] =
            std::abs(count) > 1e-13 * size ? count : 0;  // An empty cell stays empty.
    }
    grid.binned = static_cast<std::uint64_t>(std::round(std::max(total, 0.0)));
    return grid;
}

}  // namespace terascope::mining
