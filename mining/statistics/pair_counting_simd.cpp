#include <array>
#include <cstring>

#include "mining/statistics/pair_counting.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mining/statistics/pair_counting_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace terascope::mining::HWY_NAMESPACE {
namespace {

constexpr std::size_t together = 4;

/// Counts several pairs side by side. Smooth data hits one cell again and again, and each increment
/// would wait for the last; increments to different tables overlap. Cell numbers are made with
/// vector instructions and loaded two at a time, which leaves the load units to the counts.
template <typename Cell, typename TwoCells>
void count_together(const CodedPair* pairs, Cell side, std::size_t rows) {
    constexpr std::size_t step = 256;
    std::array<std::uint32_t*, together> tables;
    for (std::size_t pair = 0; pair < together; ++pair) {
        tables[pair] = pairs[pair].counts;
    }
    alignas(64) std::array<std::array<Cell, step>, together> cells;
    std::size_t first = 0;
    for (; first + step <= rows; first += step) {
        for (std::size_t pair = 0; pair < together; ++pair) {
            for (std::size_t row = 0; row < step; ++row) {
                cells[pair][row] =
                    static_cast<Cell>(pairs[pair].x[first + row] * side + pairs[pair].y[first + row]);
            }
        }
        HWY_UNROLL(2)
        for (std::size_t row = 0; row < step; row += 2) {
            std::array<TwoCells, together> two;
            for (std::size_t pair = 0; pair < together; ++pair) {
                std::memcpy(&two[pair], &cells[pair][row], sizeof(TwoCells));
                ++tables[pair][static_cast<Cell>(two[pair])];
            }
            for (std::size_t pair = 0; pair < together; ++pair) {
                ++tables[pair][two[pair] >> (8 * sizeof(Cell))];
            }
        }
    }
    for (; first < rows; ++first) {
        for (std::size_t pair = 0; pair < together; ++pair) {
            ++tables[pair][std::size_t{pairs[pair].x[first]} * side + pairs[pair].y[first]];
        }
    }
}

template <typename Cell, typename TwoCells>
void count_all(std::span<const CodedPair> pairs, Cell side, std::size_t rows) {
    for (; pairs.size() >= together; pairs = pairs.subspan(together)) {
        count_together<Cell, TwoCells>(pairs.data(), side, rows);
    }
    // A pair that is left over keeps company with other parts of itself.
    const std::size_t share = rows / together;
    for (const CodedPair& pair : pairs) {
        std::array<CodedPair, together> parts;
        for (std::size_t part = 0; part < together; ++part) {
            parts[part] = {pair.x + part * share, pair.y + part * share, pair.counts};
        }
        count_together<Cell, TwoCells>(parts.data(), side, share);
        for (std::size_t row = together * share; row < rows; ++row) {
            ++pair.counts[std::size_t{pair.x[row]} * side + pair.y[row]];
        }
    }
}

}  // namespace

void count_pairs(std::span<const CodedPair> pairs, std::size_t side, std::size_t rows) {
    if (side <= 256) {
        count_all<std::uint16_t, std::uint32_t>(pairs, static_cast<std::uint16_t>(side), rows);
    } else {
        count_all<std::uint32_t, std::uint64_t>(pairs, static_cast<std::uint32_t>(side), rows);
    }
}

}  // namespace terascope::mining::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terascope::mining {

HWY_EXPORT(count_pairs);

void count_pairs(std::span<const CodedPair> pairs, std::size_t side, std::size_t rows) {
    HWY_DYNAMIC_DISPATCH(count_pairs)(pairs, side, rows);
}

}  // namespace terascope::mining
#endif
