#include "transport/array/box.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <numeric>
#include <span>

namespace terascope::transport {
namespace {

struct CopyAxis {
    std::uint64_t count = 1;
    std::uint64_t from = 0;
    std::uint64_t to = 0;
};

template <std::size_t size>
void copy_line(const std::byte* from, std::byte* to, CopyAxis axis) {
    if (axis.from == 0 && axis.to == size) {
        std::array<std::byte, 64> pattern;
        for (std::size_t at = 0; at < pattern.size(); at += size) {
            std::memcpy(&pattern[at], from, size);
        }
        for (; axis.count >= pattern.size() / size; axis.count -= pattern.size() / size) {
            std::memcpy(to, pattern.data(), pattern.size());
            to += pattern.size();
        }
    }
    for (; axis.count != 0; --axis.count, from += axis.from, to += axis.to) {
        std::memcpy(to, from, size);
    }
}

void copy_along(const std::byte* from, std::byte* to, std::span<const CopyAxis> axes, std::size_t size) {
    const CopyAxis axis = axes.front();
    if (axes.size() == 1) {
        // clang-format off
        switch (size) {
            case 1: return copy_line<1>(from, to, axis);
            case 2: return copy_line<2>(from, to, axis);
            case 4: return copy_line<4>(from, to, axis);
            case 8: return copy_line<8>(from, to, axis);
            default: break;
        }
        // clang-format on
    }
    for (std::uint64_t index = 0; index < axis.count; ++index, from += axis.from, to += axis.to) {
        if (axes.size() == 1) {
            std::memcpy(to, from, size);
        } else {
            copy_along(from, to, axes.subspan(1), size);
        }
    }
}

}  // namespace

std::uint64_t cells_in(const Shape& shape) noexcept {
    std::uint64_t cells = 1;
    for (const std::uint64_t size : shape) {
        if (__builtin_mul_overflow(cells, size, &cells)) {
            cells = std::numeric_limits<std::uint64_t>::max();
        }
    }
    return cells;
}

Shape strides_of(const Shape& shape, std::size_t size) {
    Shape strides(shape.size());
    std::exclusive_scan(shape.rbegin(), shape.rend(), strides.rbegin(), std::uint64_t{size},
                        std::multiplies());
    return strides;
}

std::uint64_t offset_of(const Shape& index, const Shape& strides) noexcept {
    return std::inner_product(index.begin(), index.end(), strides.begin(), std::uint64_t{0});
}

bool next_index(Shape& index, const Shape& shape) noexcept {
    for (std::size_t axis = index.size(); axis-- > 0;) {
        if (++index[axis] < shape[axis]) {
            return true;
        }
        index[axis] = 0;
    }
    return false;
}

Shape picked(const Shape& shape, const std::vector<std::size_t>& axes) {
    Shape part(axes.size());
    std::ranges::transform(axes, part.begin(), [&](std::size_t axis) { return shape[axis]; });
    return part;
}

void copy_cells(const std::byte* from, const Shape& from_strides, std::byte* to, const Shape& to_strides,
                const Shape& count, std::size_t size) {
    if (cells_in(count) == 0) {
        return;
    }
    // Axes that continue each other in both layouts become one, so that the inner loop is long.
    std::vector<CopyAxis> axes;
    for (std::size_t index = 0; index < count.size(); ++index) {
        const CopyAxis axis{count[index], from_strides[index], to_strides[index]};
        if (axis.count == 1) {
            continue;
        }
        if (!axes.empty() && axes.back().from == axis.from * axis.count &&
            axes.back().to == axis.to * axis.count) {
            axes.back() = {axes.back().count * axis.count, axis.from, axis.to};
        } else {
            axes.push_back(axis);
        }
    }
    if (!axes.empty() && axes.back().from == size && axes.back().to == size) {
        size *= axes.back().count;
        axes.pop_back();
    }
    if (axes.empty()) {
        axes.emplace_back();
    }
    copy_along(from, to, axes, size);
}

bool adjacent(const Shape& count, const Shape& strides, std::size_t size) noexcept {
    for (std::size_t axis = count.size(); axis-- > 0;) {
        if (count[axis] > 1 && strides[axis] != size) {
            return false;
        }
        size *= count[axis];
    }
    return true;
}

}  // namespace terascope::transport
