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

std::string in_lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return lower;
}

std::string_view without_margins(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

}  // namespace terascope::transport
