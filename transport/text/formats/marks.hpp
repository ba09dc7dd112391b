#pragma once

#include <cstdint>
#include <string_view>

namespace terascope::transport::text {

/// How many places past the last mark `find_marks` may write.
inline constexpr std::size_t marks_overrun = 8;

/// Writes the places of the delimiters, quotes and line ends in `text`, which is under 64 KiB, and
/// returns their number. A space as the delimiter stands for tabs too.
std::size_t find_marks(std::string_view text, char delimiter, std::uint16_t* places);

}  // namespace terascope::transport::text
