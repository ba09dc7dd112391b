#pragma once

#include "transport/hdf5/node.hpp"

namespace terascope::transport {

/// A variable for each number or text in the elements of a dataset, without group or axes. Each is
/// named by what follows the dataset's name: "", ".energy" or ".p[0]". What cannot be read is noted in
/// `grids` as left out of `group`. `shape` is the dataset's, or larger.
[[nodiscard]] std::vector<Variable> variables_in(const Hdf5Node& dataset, const Shape& shape, Grids& grids,
                                                 const std::string& group);

/// The bytes of the first element of a dataset of variable-length byte strings.
[[nodiscard]] std::function<std::string()> first_blob(const Hdf5Node& dataset);

/// Gives the attributes that mean NumPy's "datetime64[us]" or "timedelta64[ns]"; ignores other types.
void describe_numpy_type(std::string_view type, Variable& variable);

/// Adds variables, all `rows` long, as a table of their own. They get the group and the axis.
void add_plain_table(StoredFile& file, const std::string& group, std::uint64_t rows,
                     std::vector<Variable> variables);

}  // namespace terascope::transport
