#pragma once

#include "transport/netcdf/variable.hpp"
#include "transport/table/catalogue.hpp"

namespace terascope::transport {

/// Reads the variables by the NetCDF and CF conventions, and offers their grids as tables.
[[nodiscard]] std::shared_ptr<const Catalogue> apply_conventions(StoredFile file);

/// Applies the attributes that say which numbers are missing, unsigned or packed.
void apply_decoding(Variable& variable, bool default_fill);

/// Finds dates, and the role that the attributes give. `column.coordinate` must be set. A `rotated`
/// coordinate is not geographic, whatever its units say.
void apply_meaning(Variable& variable, bool rotated);

/// Adds copies of the variables of stations, profiles or gathered cells along the dimension of the
/// observations that belong to them.
void join_ragged_arrays(const Grids& grids, std::vector<Variable>& variables);

}  // namespace terascope::transport
