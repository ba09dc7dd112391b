#pragma once

#include "transport/hdf5/node.hpp"

namespace terascope::transport {

/// If `group` is a frame or series that pandas wrote, in its fixed or table format, adds it to `file`.
[[nodiscard]] bool add_pandas_table(const Hdf5Node& group, StoredFile& file);

/// If `group` holds a table's columns as vaex lays them out, adds them to `file`.
[[nodiscard]] bool add_vaex_table(const Hdf5Node& group, StoredFile& file);

/// Sorts `variables` as `names` are; those not named come first.
void put_in_order(std::vector<Variable>& variables, const std::vector<std::string>& names);

/// Each value of a 1-D variable as text, with its place.
[[nodiscard]] Labels labels_from(const Variable& variable, std::uint64_t size);

}  // namespace terascope::transport
