#pragma once

#include <span>

#include "mining/snap/points.hpp"
#include "viz/axes/axis.hpp"

namespace terascope::viz {

/// One of the points, for reading. Its columns are those that `axes` bin.
[[nodiscard]] std::string row_text(const mining::Points& points, std::size_t index,
                                   std::span<const Axis> axes);

/// For the start of a note: "1,200 rows", or "40 selected rows of 1,200".
[[nodiscard]] std::string rows_text(std::uint64_t rows, std::optional<std::uint64_t> selected);
/// For its end: the weight, which `single_rows` do not show, and " · PS repeated 18×".
[[nodiscard]] std::string caveats_text(const mining::Scope& scope, std::span<const Axis> axes,
                                       bool single_rows);

}  // namespace terascope::viz
