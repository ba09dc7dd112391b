#pragma once

#include "viz/pane/pane.hpp"

namespace terascope::viz {

/// Many columns as upright axes, joined by density bands from their pairs' histograms, or by lines.
[[nodiscard]] std::unique_ptr<Pane> make_parallel_pane();

[[nodiscard]] bool has_two_columns(const transport::Table& table);

}  // namespace terascope::viz
