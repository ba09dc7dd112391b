#pragma once

#include <cstdint>
#include <optional>
#include <vector>

// The plainest way to get each figure, sharing no code with the product.
namespace terascope::test {

using Doubles = std::vector<double>;

/// Two passes in extended precision over the rows where x, y and the weight are finite.
struct Reference {
    Reference(const Doubles& x, const Doubles& y, const Doubles& weights = {});

    std::uint64_t count = 0;
    double min_x, max_x, mean_x, deviation_x, r;
};

/// NumPy's rule: a search among the edges. Empty if the value is outside or missing.
[[nodiscard]] std::optional<std::size_t> reference_bin(double value, double low, double high,
                                                       std::size_t bins);

/// In bits, from its definition.
[[nodiscard]] double reference_information(const Doubles& histogram, std::size_t bins);

/// Ties share their mean rank; what is not finite gets NaN.
[[nodiscard]] Doubles reference_ranks(const Doubles& values);

/// Whether both are NaN, or they are within `tolerance`.
[[nodiscard]] bool close(double a, double b, double tolerance);

}  // namespace terascope::test
