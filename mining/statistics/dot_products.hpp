#pragma once

#include <span>

#include "transport/table/numbers.hpp"

// The vector loops under the correlations. They work on runs of doubles that are aligned for any
// vector, and padded with zeros to a multiple of `run_padding`.
namespace terascope::mining {

inline constexpr std::size_t run_padding = 16;

/// Writes numbers - origin. With a `mask`, non-finite numbers give 0 and the mask is 1 for the
/// others; without, all must be finite. Returns the sum of what it wrote.
double write_shifted(const transport::Numbers& numbers, double origin, double* out, double* mask);

/// out = a × b. Returns its sum.
double multiply(const double* a, const double* b, double* out, std::size_t rows);

/// out[i * size + j] = left[i] · right[j] for all j >= i, and some of the others. Both lists have
/// the same size, a multiple of 4.
void upper_products(std::span<const double* const> left, std::span<const double* const> right,
                    std::size_t rows, double* out);

/// sums[i] = Σ factor × runs[i] and squares[i] = Σ factor × runs[i]². There is a multiple of 4 runs.
void factored_sums(const double* factor, std::span<const double* const> runs, std::size_t rows, double* sums,
                   double* squares);

}  // namespace terascope::mining
