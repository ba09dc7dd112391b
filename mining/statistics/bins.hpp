#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "transport/table/numbers.hpp"

namespace terascope::mining {

/// Equal bins with the edges of NumPy's linspace. Each holds its lower edge and the last holds both.
/// Every value has a code: one of the two below, or `first_bin` plus its bin.
struct Bins {
    static constexpr std::uint32_t missing = 0;  ///< Not finite.
    static constexpr std::uint32_t outside = 1;
    static constexpr std::uint32_t first_bin = 2;

    double low = 0;
    double high = 1;
    std::uint32_t count = 1;

    /// Bins from min to max. A single value is put in the middle, and no value gives 0 to 1.
    [[nodiscard]] static Bins spanning(double min, double max, std::uint32_t count) noexcept {
        if (!(min <= max)) {
            return {0, 1, count};
        }
        const double margin = min == max ? std::max(0.5, std::abs(min) * 1e-9) : 0;
        return {min - margin, max + margin, count};
    }

    [[nodiscard]] std::uint32_t codes() const noexcept { return first_bin + count; }
    [[nodiscard]] double width() const noexcept {
        return std::isfinite(high - low) ? (high - low) / count : high / count - low / count;
    }
    [[nodiscard]] double centre(std::uint32_t bin) const noexcept { return low + (bin + 0.5) * width(); }

    void serialize(auto& archive) { archive(low, high, count); }
};

/// Room that `bin_codes` may write beyond the last code.
inline constexpr std::size_t code_padding = 64;

/// Writes each number's code, exactly as comparing it with the edges in double precision would.
/// The narrow form needs all codes to fit.
void bin_codes(const transport::Numbers& numbers, const Bins& bins, std::uint16_t* codes);
void bin_codes(const transport::Numbers& numbers, const Bins& bins, std::int32_t* codes);

}  // namespace terascope::mining
