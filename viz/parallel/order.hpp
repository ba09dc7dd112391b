#pragma once

#include <vector>

#include "mining/grid/grid.hpp"

namespace terascope::viz {

/// A symmetric table of how pairs of columns go together, from −1 to 1.
using Relations = std::vector<std::vector<double>>;

inline constexpr std::size_t most_axes_ordered_exactly = 16;

/// An order of the columns with the greatest sum of |relation| between neighbours: the best for up to
/// `most_axes_ordered_exactly`, and beyond that one which no reversal or move of a stretch improves.
/// NaN counts as 0. It starts at the end that is listed first.
[[nodiscard]] std::vector<std::size_t> best_order(const Relations& relations);

/// Which of the axes, in `order`, to turn upside down so that no neighbours run against each other,
/// turning as few as can be. `forced`, by column, are upside down in any case.
[[nodiscard]] std::vector<bool> untangling_flips(const Relations& relations,
                                                 const std::vector<std::size_t>& order,
                                                 const std::vector<bool>& forced);

/// Cramér's V of a table of counts, with Bergsma's correction for few rows: from 0 to 1. It stands in
/// for |r| beside a category.
[[nodiscard]] double association(const mining::Grid& table);

/// The correlation of the bins' numbers in such a table: below 0, a flip untangles it.
[[nodiscard]] double trend(const mining::Grid& table);

}  // namespace terascope::viz
