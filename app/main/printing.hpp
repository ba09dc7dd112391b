#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "transport/table/table.hpp"

namespace terascope::app {

using Json = nlohmann::ordered_json;

/// Prints one line. NaN becomes null.
void print_json(const Json& value);

/// A column's name, type, units and so on.
[[nodiscard]] Json json_of(const transport::Column& column);

/// Text from a file, with the control characters that a terminal would obey replaced.
[[nodiscard]] std::string printable(std::string text);

/// "repeated 18×" for a broadcast column; otherwise empty.
[[nodiscard]] std::string repetition_of(const transport::Column& column);

/// Prints rows in aligned columns. `alignments` has '<' or '>' for each.
void print_aligned(std::string_view alignments, std::vector<std::vector<std::string>> rows);

}  // namespace terascope::app
