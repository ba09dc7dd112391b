#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>

namespace terascope::transport::text {

inline constexpr std::size_t npos = std::string_view::npos;

[[nodiscard]] constexpr bool is_digit(char letter) noexcept {
    return letter >= '0' && letter <= '9';
}

[[nodiscard]] constexpr bool is_line_end(char letter) noexcept {
    return letter == '\n' || letter == '\r';
}

[[nodiscard]] constexpr bool is_blank(char letter) noexcept {
    return letter == ' ' || letter == '\t' || letter == '\0';
}

[[nodiscard]] constexpr char lower(char letter) noexcept {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

[[nodiscard]] constexpr std::string_view trimmed(std::string_view text) noexcept {
    while (!text.empty() && is_blank(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && is_blank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

/// Removes `prefix` from `text` if it is there.
constexpr bool take(std::string_view& text, std::string_view prefix) noexcept {
    const bool found = text.starts_with(prefix);
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

/// Removes the leading digits from `text`, and returns them.
constexpr std::string_view take_digits(std::string_view& text) noexcept {
    const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
    text.remove_prefix(digits.size());
    return digits;
}

/// Whether `text`, in any case, is one of these lower-case words.
[[nodiscard]] bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) noexcept;

/// The place of the first line end at or after `from`, or the text's size.
[[nodiscard]] std::size_t line_end(std::string_view text, std::size_t from) noexcept;

/// The place after that line end, which may be LF, CR or both.
[[nodiscard]] std::size_t next_line(std::string_view text, std::size_t from) noexcept;

/// "line 1,234", for the line of `text` that holds `place`. Reads all the text before it.
[[nodiscard]] std::string line_name(std::string_view text, const char* place);

/// `text` with a question mark for each byte past ASCII, unless it is UTF-8.
[[nodiscard]] std::string as_utf8(std::string_view text);

/// The start of `text`, in quotes and fit for one line of a message.
[[nodiscard]] std::string excerpt(std::string_view text);

/// "1 row", "1,200 rows".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

}  // namespace terascope::transport::text
