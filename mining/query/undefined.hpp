#pragma once

#include <limits>

namespace terascope::mining {

/// The value of a figure that the rows do not define, such as the mean of none.
inline constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

}  // namespace terascope::mining
