#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "transport/support/words.hpp"

namespace terascope::transport::formula {

inline constexpr std::size_t max_length = 1U << 20U;  ///< Bytes in one formula.

struct Token {
    enum class Sort : std::uint8_t {
        number,
        name,
        quoted_name,
        text,
        text_or_name,  ///< In double quotes, which mean text in pandas and a column in SQL.
        symbol,        ///< An operator or a bracket, in its one standard spelling.
        mistake,       ///< `text` says what is wrong.
        end,
    };

    Sort sort = Sort::end;
    std::string text;    ///< Without quotes.
    std::size_t at = 0;  ///< Its first byte in the formula.
};

/// Whether a column or a definition has this name.
using NameTest = std::function<bool(std::string_view)>;

/// The last token is the end or the first mistake. `grp/name` and `hours-per-week` are one token if
/// they are a name and could not be arithmetic.
[[nodiscard]] std::vector<Token> tokens_of(std::string_view formula, const NameTest& is_name);

/// Throws Error with the message, the formula and a caret under the byte `at`.
[[noreturn]] void fail_at(std::string_view formula, std::size_t at, std::string_view message);

/// Whether a byte of UTF-8 is the first of its character.
[[nodiscard]] constexpr bool starts_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

}  // namespace terascope::transport::formula
