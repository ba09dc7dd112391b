#include <algorithm>
#include <cmath>

#include "mining/statistics/dot_products.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mining/statistics/dot_products_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "mining/statistics/load_doubles-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terascope::mining::HWY_NAMESPACE {
namespace {

HWY_INLINE double total(DoubleVector vector) {
    return hn::GetLane(hn::SumOfLanes(doubles, vector));
}

template <typename Value>
double shift(std::span<const Value> numbers, double origin, double* HWY_RESTRICT out,
             double* HWY_RESTRICT mask) {
    const std::size_t lanes = hn::Lanes(doubles);
    const auto origins = hn::Set(doubles, origin);
    const auto shift_vector = [&](std::size_t row) HWY_ATTR {
        const auto value = load_doubles(numbers.data() + row);
        auto shifted = hn::Sub(value, origins);
        if (mask != nullptr) {
            const auto finite = hn::Lt(hn::Abs(value), hn::Inf(doubles));
            shifted = hn::IfThenElseZero(finite, shifted);
            hn::Store(hn::IfThenElseZero(finite, hn::Set(doubles, 1)), doubles, mask + row);
        }
        hn::Store(shifted, doubles, out + row);
        return shifted;
    };
    auto sums = hn::Zero(doubles);
    std::size_t row = 0;
    for (; row + 2 * lanes <= numbers.size(); row += 2 * lanes) {
        sums = hn::Add(sums, hn::Add(shift_vector(row), shift_vector(row + lanes)));
    }
    double sum = total(sums);
    for (; row < numbers.size() || row % run_padding != 0; ++row) {
        const bool finite = row < numbers.size() && std::isfinite(numbers[row]);
        out[row] = finite ? numbers[row] - origin : 0;
        sum += out[row];
        if (mask != nullptr) {
            mask[row] = finite ? 1 : 0;
        }
    }
    return sum;
}

/// Four runs by two: eight sums in registers keep both multiply-add units busy.
HWY_INLINE void add_tile(const double* const* left, const double* const* right, std::size_t first,
                         std::size_t last, double* out, std::size_t stride) {
    DoubleVector sums[4][2];
    for (auto& pair : sums) {
        pair[0] = pair[1] = hn::Zero(doubles);
    }
    for (std::size_t row = first; row < last; row += hn::Lanes(doubles)) {
        const auto one = hn::Load(doubles, right[0] + row);
        const auto other = hn::Load(doubles, right[1] + row);
        for (std::size_t run = 0; run < 4; ++run) {
            const auto value = hn::Load(doubles, left[run] + row);
            sums[run][0] = hn::MulAdd(value, one, sums[run][0]);
            sums[run][1] = hn::MulAdd(value, other, sums[run][1]);
        }
    }
    for (std::size_t run = 0; run < 4; ++run) {
        out[run * stride] += total(sums[run][0]);
        out[run * stride + 1] += total(sums[run][1]);
    }
}

}  // namespace

double write_shifted(const transport::Numbers& numbers, double origin, double* out, double* mask) {
    return std::visit([&](auto span) { return shift(span, origin, out, mask); }, numbers);
}

double multiply(const double* a, const double* b, double* out, std::size_t rows) {
    auto sums = hn::Zero(doubles);
    for (std::size_t row = 0; row < rows; row += hn::Lanes(doubles)) {
        const auto product = hn::Mul(hn::Load(doubles, a + row), hn::Load(doubles, b + row));
        hn::Store(product, doubles, out + row);
        sums = hn::Add(sums, product);
    }
    return total(sums);
}

void upper_products(std::span<const double* const> left, std::span<const double* const> right,
                    std::size_t rows, double* out) {
    constexpr std::size_t rows_in_cache = 512;  // Four runs of these stay in the first cache.
    const std::size_t size = left.size();
    std::fill_n(out, size * size, 0);
    for (std::size_t first = 0; first < rows; first += rows_in_cache) {
        for (std::size_t i = 0; i < size; i += 4) {
            for (std::size_t j = i; j < size; j += 2) {
                add_tile(&left[i], &right[j], first, std::min(rows, first + rows_in_cache),
                         out + i * size + j, size);
            }
        }
    }
}

void factored_sums(const double* factor, std::span<const double* const> runs, std::size_t rows, double* sums,
                   double* squares) {
    for (std::size_t first = 0; first < runs.size(); first += 4) {
        DoubleVector totals[4][2];
        for (auto& pair : totals) {
            pair[0] = pair[1] = hn::Zero(doubles);
        }
        for (std::size_t row = 0; row < rows; row += hn::Lanes(doubles)) {
            const auto factors = hn::Load(doubles, factor + row);
            for (std::size_t run = 0; run < 4; ++run) {
                const auto value = hn::Load(doubles, runs[first + run] + row);
                const auto product = hn::Mul(value, factors);
                totals[run][0] = hn::Add(totals[run][0], product);
                totals[run][1] = hn::MulAdd(product, value, totals[run][1]);
            }
        }
        for (std::size_t run = 0; run < 4; ++run) {
            sums[first + run] = total(totals[run][0]);
            squares[first + run] = total(totals[run][1]);
        }
    }
}

}  // namespace terascope::mining::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terascope::mining {

HWY_EXPORT(write_shifted);
HWY_EXPORT(multiply);
HWY_EXPORT(upper_products);
HWY_EXPORT(factored_sums);

double write_shifted(const transport::Numbers& numbers, double origin, double* out, double* mask) {
    return HWY_DYNAMIC_DISPATCH(write_shifted)(numbers, origin, out, mask);
}

double multiply(const double* a, const double* b, double* out, std::size_t rows) {
    return HWY_DYNAMIC_DISPATCH(multiply)(a, b, out, rows);
}

void upper_products(std::span<const double* const> left, std::span<const double* const> right,
                    std::size_t rows, double* out) {
    HWY_DYNAMIC_DISPATCH(upper_products)(left, right, rows, out);
}

void factored_sums(const double* factor, std::span<const double* const> runs, std::size_t rows, double* sums,
                   double* squares) {
    HWY_DYNAMIC_DISPATCH(factored_sums)(factor, runs, rows, sums, squares);
}

}  // namespace terascope::mining
#endif
