#pragma once

#include <cmath>
#include <limits>

namespace terascope::mining {

/// The value of a figure that the rows do not define, such as the mean of none.
inline constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

/// What pairs are ranked by: the size of a measure, with undefined below all others.
[[nodiscard]] inline double strength(double measure) noexcept {
    return std::isnan(measure) ? -1 : std::abs(measure);
}

}  // namespace terascope::mining
