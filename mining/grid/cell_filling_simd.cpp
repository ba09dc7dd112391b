#include <array>
#include <cmath>

#include "mining/grid/cell_filling.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mining/grid/cell_filling_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace terascope::mining::HWY_NAMESPACE {
namespace {

/// Visits four parts of the rows side by side. Neighbours in smooth data share a cell, and each
/// update would wait for the last.
HWY_INLINE void for_rows_apart(std::size_t rows, ReadAhead& ahead, const auto& update) {
    constexpr std::size_t step = rows_a_step / 4;
    const std::size_t part = rows / rows_a_step * step;
    for (std::size_t first = 0; first < part; first += step) {
        ahead.step();
        for (std::size_t row = first; row < first + step; ++row) {
            update(row);
            update(row + part);
            update(row + 2 * part);
            update(row + 3 * part);
        }
    }
    for (std::size_t row = 4 * part; row < rows; ++row) {
        update(row);
    }
}

template <typename Value>
void drop_non_finite(const Value* values, const std::int32_t* from, std::span<std::int32_t> places) {
    for (std::size_t row = 0; row < places.size(); ++row) {
        const std::int32_t place = from[row];
        places[row] = std::abs(values[row]) <= std::numeric_limits<Value>::max() ? place : 0;
    }
}

template <typename Value>
void sum_values(std::span<const std::int32_t> places, const Value* values, const double* weights,
                double* cells, ReadAhead& ahead) {
    using Two = double __attribute__((vector_size(16), aligned(8), may_alias));
    const std::int32_t* place = places.data();
    auto* twos = reinterpret_cast<Two*>(cells);
    if (weights == nullptr) {
        for_rows_apart(places.size(), ahead, [=](std::size_t row) {
            twos[place[row]] += Two{1, values[row]};
        });
    } else {
        for_rows_apart(places.size(), ahead, [=](std::size_t row) {
            twos[place[row]] += Two{1, values[row]} * weights[row];
        });
    }
}

}  // namespace

void combine_codes(const std::int32_t* outer, std::int32_t side, const std::int32_t* inner,
                   std::span<std::int32_t> places) {
    for (std::size_t row = 0; row < places.size(); ++row) {
        places[row] = outer[row] * side + inner[row];
    }
}

void drop_rows_without(const transport::Numbers& values, const std::int32_t* from,
                       std::span<std::int32_t> places) {
    std::visit([&](auto span) { drop_non_finite(span.data(), from, places); }, values);
}

void count_cells(std::span<const std::int32_t> places, std::uint32_t* counts, ReadAhead& ahead) {
    for_rows_apart(places.size(), ahead,
                   [place = places.data(), counts](std::size_t row) { ++counts[place[row]]; });
}

void sum_cells(std::span<const std::int32_t> places, const transport::Numbers& values,
               std::span<const double> weights, double* cells, ReadAhead& ahead) {
    std::visit(
        [&](auto span) {
            sum_values(places, span.data(), weights.empty() ? nullptr : weights.data(), cells, ahead);
        },
        values);
}

}  // namespace terascope::mining::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terascope::mining {

HWY_EXPORT(combine_codes);
HWY_EXPORT(drop_rows_without);
HWY_EXPORT(count_cells);
HWY_EXPORT(sum_cells);

void combine_codes(const std::int32_t* outer, std::int32_t side, const std::int32_t* inner,
                   std::span<std::int32_t> places) {
    HWY_DYNAMIC_DISPATCH(combine_codes)(outer, side, inner, places);
}

void drop_rows_without(const transport::Numbers& values, const std::int32_t* from,
                       std::span<std::int32_t> places) {
    HWY_DYNAMIC_DISPATCH(drop_rows_without)(values, from, places);
}

void count_cells(std::span<const std::int32_t> places, std::uint32_t* counts, ReadAhead& ahead) {
    HWY_DYNAMIC_DISPATCH(count_cells)(places, counts, ahead);
}

void sum_cells(std::span<const std::int32_t> places, const transport::Numbers& values,
               std::span<const double> weights, double* cells, ReadAhead& ahead) {
    HWY_DYNAMIC_DISPATCH(sum_cells)(places, values, weights, cells, ahead);
}

}  // namespace terascope::mining
#endif
