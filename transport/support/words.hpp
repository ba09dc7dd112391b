#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace terascope::transport {

/// "1,234,567", whatever the locale.
[[nodiscard]] std::string with_commas(std::uint64_t count);

/// "512 B", "1.5 GiB".
[[nodiscard]] std::string size_in_words(std::uint64_t bytes);

/// Changes ASCII letters only.
[[nodiscard]] std::string in_lower_case(std::string_view text);

/// Without white space at either end.
[[nodiscard]] std::string_view without_margins(std::string_view text);

}  // namespace terascope::transport
