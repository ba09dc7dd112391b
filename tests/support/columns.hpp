#pragma once

#include <optional>
#include <string>
#include <vector>

#include "transport/table/source.hpp"

namespace terascope::test {

/// A whole column in row order, with NaN for missing.
[[nodiscard]] std::vector<double> numbers_in(const transport::Source& source, std::string_view column);

/// A whole category or integer column in row order, as exact text.
[[nodiscard]] std::vector<std::optional<std::string>> texts_in(const transport::Source& source,
                                                               std::string_view column);

}  // namespace terascope::test
