#pragma once

#include "mining/grid/grid.hpp"
#include "mining/output/netcdf_output.hpp"

namespace terascope::mining {

/// Writes `count`, and the `mean` of that column if it is named, with bin centres as coordinates,
/// and commits the file.
void write_grid(NetcdfOutput& file, const Grid& grid, const std::string& mean, const QueryContext& context);

}  // namespace terascope::mining
