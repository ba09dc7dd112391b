#pragma once

#include <span>

#include "transport/array/box.hpp"
#include "transport/table/catalogue.hpp"

namespace terascope::transport {

/// The shape of the blocks of a grid of `columns` columns, some of them stored in `chunks`: whole
/// chunks where that is not too large, and about `preferred_block_rows` cells.
[[nodiscard]] Shape tile_for(const Shape& shape, std::span<const Shape> chunks, std::size_t columns,
                             BlockOrder order);

/// Cuts a grid into boxes of one shape, or less at the edges, numbered in row order.
class Tiling {
public:
    /// `seams` may list, for each axis, rising places that no box crosses.
    Tiling(const Shape& shape, Shape tile, std::span<const Shape> seams = {});

    [[nodiscard]] std::size_t size() const noexcept { return cells_in(tiles_); }
    [[nodiscard]] Box box(std::size_t index) const;

private:
    struct Stretch {
        std::uint64_t first_tile;
        std::uint64_t start;
        std::uint64_t end;
    };

    Shape tile_;
    Shape tiles_;
    std::vector<std::vector<Stretch>> stretches_;
};

}  // namespace terascope::transport
