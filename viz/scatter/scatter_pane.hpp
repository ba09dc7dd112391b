#pragma once

#include "viz/pane/pane.hpp"

namespace terascope::viz {

/// Two columns as a density or as points, with their histograms; or one column as a histogram.
[[nodiscard]] std::unique_ptr<Pane> make_scatter_pane();

}  // namespace terascope::viz
