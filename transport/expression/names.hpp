#pragma once

#include <span>
#include <string>
#include <vector>

#include "transport/expression/expression.hpp"

namespace terascope::transport {

/// The stored columns that `text` names, through any definitions, given the tables on offer. Never
/// throws on a mistake, which compiling reports better.
[[nodiscard]] std::vector<std::string> columns_named(std::string_view text, std::span<const Table> tables,
                                                     std::span<const Definition> definitions);

/// A column's name as it must be written inside a formula.
[[nodiscard]] std::string quoted_name(std::string_view name);

/// A text as it must be written inside a formula.
[[nodiscard]] std::string quoted_text(std::string_view text);

/// Splits "a, atan2(y, x), `b, c`" at its top-level commas, and trims the parts.
[[nodiscard]] std::vector<std::string> split_list(std::string_view list);

}  // namespace terascope::transport
