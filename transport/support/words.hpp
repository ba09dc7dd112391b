#pragma once

#include <cstdint>
#include <string>

namespace terascope::transport {

/// "1,234,567", whatever the locale.
[[nodiscard]] std::string with_commas(std::uint64_t count);

/// "512 B", "1.5 GiB".
[[nodiscard]] std::string size_in_words(std::uint64_t bytes);

}  // namespace terascope::transport
