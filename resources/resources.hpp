#pragma once

#include <string_view>

namespace terascope::resources {

/// The bytes of a file in resources/files. Throws std::out_of_range for any other name.
[[nodiscard]] std::string_view file(std::string_view name);

}  // namespace terascope::resources
