#include "transport/support/words.hpp"

#include <fmt/format.h>

#include <array>

namespace terascope::transport {

std::string with_commas(std::uint64_t count) {
    return fmt::format("{}", fmt::group_digits(count));
}

std::string size_in_words(std::uint64_t bytes) {
    constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    auto size = static_cast<double>(bytes);
    std::size_t unit = 0;
    for (; size >= 1000; ++unit) {
        size /= 1024;
    }
    return fmt::format("{:.3g} {}", size, units.at(unit));
}

}  // namespace terascope::transport
