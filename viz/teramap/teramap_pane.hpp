#pragma once

#include "viz/pane/pane.hpp"

namespace terascope::viz {

/// The 3D Histogram: a terrain for each pair of columns, high where the rows are, coloured by r.
[[nodiscard]] std::unique_ptr<Pane> make_teramap_pane();

[[nodiscard]] bool has_pairs(const transport::Table& table);

}  // namespace terascope::viz
