#pragma once

#include <span>
#include <string>
#include <vector>

#include "transport/table/table.hpp"

namespace terascope::transport::text {

/// Calls an unnamed column "column_3" and a second "x" "x_2", with a note for the second kind.
void make_names_unique(std::span<std::string> names, std::vector<Note>& notes);

/// Gives each role that no column has yet to the first with a plain name for it ("lat", "RAJ2000")
/// and fitting units, and time to the first date.
void assign_roles_by_name(std::span<Column> columns);

/// Whether an angle with these units, which may be unknown, is in degrees.
[[nodiscard]] bool may_be_degrees(std::string_view units);

}  // namespace terascope::transport::text
