#pragma once

#include <optional>

#include "mining/grid/grid.hpp"

namespace terascope::viz {

[[nodiscard]] inline double bin_width(const mining::GridAxis& axis) noexcept {
    return (axis.high - axis.low) / axis.bins;
}
[[nodiscard]] inline double bin_edge(const mining::GridAxis& axis, double bin) noexcept {
    return axis.low + bin * bin_width(axis);
}
[[nodiscard]] std::optional<std::uint32_t> bin_at(const mining::GridAxis& axis, double position) noexcept;

/// Sums over a grid of two axes, ready to be drawn. A histogram's `y` is one bin.
struct Cells {
    [[nodiscard]] std::size_t index(std::size_t column, std::size_t row) const noexcept {
        return column * y.bins + row;
    }
    [[nodiscard]] std::optional<std::size_t> index_at(double at_x, double at_y) const noexcept;
    [[nodiscard]] double greatest() const noexcept;
    /// The least count above 0; infinite if there is none.
    [[nodiscard]] double least() const noexcept;

    /// Joins blocks of so many cells. The upper edges move out to the end of the last block.
    [[nodiscard]] Cells coarsened(std::uint32_t across, std::uint32_t up) const;
    /// These rows, which are some of `whole`'s, in its cells.
    [[nodiscard]] Cells over(const Cells& whole) const;
    /// The histogram along `x`, or along `y`.
    [[nodiscard]] Cells marginal(bool along_x) const;
    /// Spreads a coarse count of some of these rows over these finer cells, in proportion. A preview
    /// then has the sharpness of the whole, and no stripes of its own. `continuous` says of x and y
    /// whether a bin's rows are spread over it, so that a coarse edge divides them.
    [[nodiscard]] Cells part_given(const mining::Grid& coarse, std::pair<bool, bool> continuous = {}) const;

    mining::GridAxis x;
    mining::GridAxis y{.low = 0, .high = 1};
    std::vector<double> counts;
    /// Further sums for each cell, which decide its colour: see Coloring.
    std::vector<std::vector<double>> parts;
};

/// All rows, and those of them that are selected, over the same cells.
struct Layers {
    /// What is drawn in colour.
    [[nodiscard]] const Cells& front() const noexcept { return selected ? *selected : whole; }

    Cells whole;
    std::optional<Cells> selected;
};

}  // namespace terascope::viz
