#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace terascope::transport {

/// A number for each axis of an array, slowest first.
using Shape = std::vector<std::uint64_t>;

/// More cells than this in one array are taken for damage.
inline constexpr std::uint64_t max_cells = std::uint64_t{1} << 44U;

/// The product, which stops at the largest uint64 rather than overflow.
[[nodiscard]] std::uint64_t cells_in(const Shape& shape) noexcept;

/// The distance between neighbours along each axis of a packed array of `size`-byte elements.
[[nodiscard]] Shape strides_of(const Shape& shape, std::size_t size = 1);

[[nodiscard]] std::uint64_t offset_of(const Shape& index, const Shape& strides) noexcept;

/// Steps to the next index in row order; false after the last.
bool next_index(Shape& index, const Shape& shape) noexcept;

/// The entries of `shape` at `axes`.
[[nodiscard]] Shape picked(const Shape& shape, const std::vector<std::size_t>& axes);

[[nodiscard]] constexpr std::uint64_t divide_up(std::uint64_t total, std::uint64_t part) noexcept {
    return total / part + (total % part != 0 ? 1 : 0);
}

struct Box {
    Shape start;
    Shape count;

    [[nodiscard]] static Box whole(const Shape& shape) { return {Shape(shape.size()), shape}; }
    [[nodiscard]] std::size_t cells() const noexcept { return cells_in(count); }
};

/// Copies `count` elements of `size` bytes between two layouts. A stride of 0 in `from` repeats.
void copy_cells(const std::byte* from, const Shape& from_strides, std::byte* to, const Shape& to_strides,
                const Shape& count, std::size_t size);

/// Whether `count` elements with these strides are one run of bytes, in row order.
[[nodiscard]] bool adjacent(const Shape& count, const Shape& strides, std::size_t size) noexcept;

}  // namespace terascope::transport
