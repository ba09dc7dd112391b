#pragma once

#include <cstdint>
#include <span>

#include "mining/summary/read_ahead.hpp"
#include "transport/table/numbers.hpp"

// The inner loops of a grid. `places` has each row's cell.
namespace terascope::mining {

/// The loops that fill cells take one step of their ReadAhead for this many rows.
inline constexpr std::size_t rows_a_step = 32;

/// places = outer × side + inner. `places` may be `outer`.
void combine_codes(const std::int32_t* outer, std::int32_t side, const std::int32_t* inner,
                   std::span<std::int32_t> places);

/// Sends the rows whose value is not finite to cell 0. `places` may be `from`.
void drop_rows_without(const transport::Numbers& values, const std::int32_t* from,
                       std::span<std::int32_t> places);

void count_cells(std::span<const std::int32_t> places, std::uint32_t* counts, ReadAhead& ahead);

/// Adds each row's weight, or 1, to cells[2 × place], and its weighted value to the next.
void sum_cells(std::span<const std::int32_t> places, const transport::Numbers& values,
               std::span<const double> weights, double* cells, ReadAhead& ahead);

}  // namespace terascope::mining
