#pragma once

#include "viz/pane/pane.hpp"

namespace terascope::viz {

/// The 3D scatter and splat plot: rows in a box of three columns, as points or as Gaussian splats.
[[nodiscard]] std::unique_ptr<Pane> make_splat_pane();

[[nodiscard]] bool has_three_numbers(const transport::Table& table);

}  // namespace terascope::viz
