#include "transport/array/tiling.hpp"

#include <algorithm>
#include <map>

namespace terascope::transport {
namespace {

/// Multiplies `tile`, fastest axis first, towards `target` cells.
Shape grown(Shape tile, const Shape& shape, std::uint64_t target) {
    for (std::size_t axis = shape.size(); axis-- > 0;) {
        const std::uint64_t factor = std::max<std::uint64_t>(target / cells_in(tile), 1);
        tile[axis] = std::min(tile[axis] * factor, shape[axis]);
    }
    return tile;
}

/// A run of at most `target` cells of `shape`.
Shape run_of(const Shape& shape, std::uint64_t target) {
    return grown(Shape(shape.size(), 1), shape, target);
}

/// The smallest box that holds a chunk of every column or, if that is too large, the commonest chunk.
Shape common_chunk(const Shape& shape, std::span<const Shape> chunks, std::uint64_t limit) {
    Shape cover(shape.size(), 1);
    std::map<Shape, std::size_t> votes;
    for (Shape chunk : chunks) {
        for (std::size_t axis = 0; axis < shape.size(); ++axis) {
            chunk[axis] = std::min(chunk[axis], shape[axis]);
            cover[axis] = std::max(cover[axis], chunk[axis]);
        }
        ++votes[chunk];
    }
    return cells_in(cover) <= limit
               ? cover
               : std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
}

}  // namespace

Shape tile_for(const Shape& shape, std::span<const Shape> chunks, std::size_t columns, BlockOrder order) {
    const std::uint64_t rows = cells_in(shape);
    if (rows == 0) {
        Shape any(shape.size(), 1);
        return any;
    }
    const std::uint64_t target = preferred_block_rows(rows, columns);
    // A block may be a chunk well above the target, while memory allows and there are blocks to share.
    constexpr std::uint64_t most_values = 1U << 25U;
    const std::uint64_t limit = std::max(4 * target, std::min(most_values / (columns + 1), rows / 8));
    const Shape chunk = common_chunk(shape, chunks, limit);
    Shape tile = cells_in(chunk) <= limit ? grown(chunk, shape, target) : run_of(chunk, target);
    if (order == BlockOrder::rows && !adjacent(tile, strides_of(shape), 1)) {
        return run_of(shape, limit);  // Each run visits many chunks, so runs are long.
    }
    return tile;
}

Tiling::Tiling(const Shape& shape, Shape tile, std::span<const Shape> seams)
    : tile_(std::move(tile)), tiles_(shape.size()), stretches_(shape.size()) {
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        Shape ends = axis < seams.size() ? seams[axis] : Shape{};
        ends.push_back(shape[axis]);
        std::uint64_t start = 0;
        for (const std::uint64_t end : ends) {
            stretches_[axis].push_back({tiles_[axis], start, end});
            tiles_[axis] += divide_up(end - start, tile_[axis]);
            start = end;
        }
    }
}

Box Tiling::box(std::size_t index) const {
    Box box = Box::whole(tile_);
    for (std::size_t axis = tile_.size(); axis-- > 0; index /= tiles_[axis]) {
        const std::uint64_t tile = index % tiles_[axis];
        const Stretch& stretch =
            *--std::ranges::upper_bound(stretches_[axis], tile, {}, &Stretch::first_tile);
        box.start[axis] = stretch.start + (tile - stretch.first_tile) * tile_[axis];
        box.count[axis] = std::min(tile_[axis], stretch.end - box.start[axis]);
    }
    return box;
}

}  // namespace terascope::transport
