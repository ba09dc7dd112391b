#pragma once

#include <vector>

#include "transport/table/numbers.hpp"

namespace terascope::mining {

/// Turns a column's values into their ranks within a sample of it. Equal values share the mean of
/// their ranks. The ranks are exact if the sample is the whole column and has at most `most_knots`
/// values; otherwise they go in about that many steps.
class RankTable {
public:
    RankTable() = default;
    RankTable(std::span<const double> sorted_sample, std::size_t most_knots);

    /// What is not finite gives NaN.
    [[nodiscard]] transport::Numbers ranks(const transport::Numbers& numbers,
                                           transport::Scratch& scratch) const;

    void serialize(auto& archive) { archive(knots_, ranks_); }

private:
    std::vector<double> knots_;  ///< Rising from -∞, and padded with ∞ to a power of two.
    std::vector<float> ranks_;   ///< For each knot: of itself, and of the values up to the next.
};

}  // namespace terascope::mining
