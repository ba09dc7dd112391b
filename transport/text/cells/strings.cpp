#include "transport/text/cells/strings.hpp"

#include "transport/support/words.hpp"
#include "transport/text/cells/input.hpp"

namespace terascope::transport::text {

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) noexcept {
    return std::ranges::any_of(words, [&](std::string_view word) {
        return word.size() == text.size() && std::ranges::equal(text, word, {}, lower);
    });
}

std::size_t line_end(std::string_view text, std::size_t from) noexcept {
    // In steps, so that a search for the kind of line end that a file lacks stays short.
    constexpr std::size_t step = 512;
    for (; from < text.size(); from += step) {
        const std::string_view part = text.substr(from, step);
        const std::size_t feed = part.find('\n');
        if (const std::size_t end = std::min(feed, part.substr(0, feed).find('\r')); end != npos) {
            return from + end;
        }
    }
    return text.size();
}

std::size_t next_line(std::string_view text, std::size_t from) noexcept {
    const std::size_t end = line_end(text, from);
    return std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size());
}

std::string line_name(std::string_view text, const char* place) {
    std::uint64_t line = 1;
    for (std::size_t start = 0; (start = next_line(text, start)) < text.size() && &text[start] <= place;) {
        ++line;
    }
    return "line " + with_commas(line);
}

std::string as_utf8(std::string_view text) {
    std::string result(text);
    if (!is_utf8(text)) {
        std::ranges::replace_if(
            result, [](unsigned char byte) { return byte >= 0x80; }, '?');
    }
    return result;
}

std::string excerpt(std::string_view text) {
    std::size_t size = std::min<std::size_t>(text.size(), 60);
    while (size > 0 && size < text.size() && (text[size] & 0xc0) == 0x80) {
        --size;
    }
    std::string shown = as_utf8(text.substr(0, size));
    std::ranges::replace_if(
        shown, [](unsigned char byte) { return byte < ' '; }, ' ');
    return '"' + shown + (size < text.size() ? "...\"" : "\"");
}

std::string counted(std::size_t count, std::string_view noun) {
    return with_commas(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace terascope::transport::text
