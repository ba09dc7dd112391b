#include "transport/hdf5/frames/pickle.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <filesystem>

#include "transport/support/error.hpp"

namespace terascope::transport {
namespace {

[[noreturn]] void fail_pickle() {
    fail("it is damaged: a pickled value cannot be read");
}

std::uint32_t parsed(std::string_view digits, int base = 10) {
    std::uint32_t number = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), number, base).ec != std::errc{}) {
        fail_pickle();
    }
    return number;
}

/// From Python's raw-unicode-escape: Latin-1, with \uXXXX and \UXXXXXXXX.
std::string unescaped(std::string_view text) {
    std::u32string letters;
    while (!text.empty()) {
        const std::size_t digits = text.starts_with("\\u") ? 4 : text.starts_with("\\U") ? 8 : 0;
        const char32_t letter =
            digits != 0 ? parsed(text.substr(2, digits), 16) : static_cast<unsigned char>(text[0]);
        letters += letter > 0x10ffff || (letter >= 0xd800 && letter < 0xe000) ? U'\ufffd' : letter;
        text.remove_prefix(std::min(digits != 0 ? digits + 2 : 1, text.size()));
    }
    return std::filesystem::path(letters).native();
}

}  // namespace

const Pickle::Item& Pickle::Item::operator[](std::string_view key) const {
    for (std::size_t index = 0; index + 1 < items.size(); index += 2) {
        if (items[index]->text == key) {
            return *items[index + 1];
        }
    }
    static const Item nothing;
    return nothing;
}

std::vector<std::string> Pickle::Item::texts() const {
    std::vector<std::string> all(items.size());
    std::ranges::transform(items, all.begin(), &Item::text);
    return all;
}

Pickle::Pickle(std::string_view bytes) : rest_(bytes) {
    for (char code = 0; (code = take(1)[0]) != '.';) {
        if (!read_value(code) && !read_structure(code) && !read_memory(code)) {
            fail_pickle();
        }
    }
    top();
}

// The codes are those that Python's pickletools documents.
// clang-format off
bool Pickle::read_value(unsigned char code) {
    switch (code) {
        case 'N': case ']': case ')': case '}': case 0x8f: push(); break;
        case 0x88: push("True"); break;
        case 0x89: push("False"); break;
        case 'I': case 'F': push(std::string(line())); break;
        case 'L': { const auto text = line(); push(std::string(text.substr(0, text.find('L')))); break; }
        case 'K': push(std::to_string(integer(1))); break;
        case 'M': push(std::to_string(integer(2))); break;
        case 'J': push(std::to_string(static_cast<std::int32_t>(integer(4)))); break;
        case 0x8a: {
            const std::size_t size = integer(1);
            if (size == 0 || size > 8) { take(size); push(); break; }
            const std::size_t spare = 64 - 8 * size;
            push(std::to_string(static_cast<std::int64_t>(integer(size) << spare) >> spare));
            break;
        }
        case 'G': {
            const auto number = std::bit_cast<double>(__builtin_bswap64(integer(8)));
            push(std::isnan(number) ? "" : fmt::format("{}", number));
            break;
        }
        case 'S': { const auto quoted = line(); push(quoted.size() < 2 ? "" : std::string(quoted.substr(1, quoted.size() - 2))); break; }
        case 'V': push(unescaped(line())); break;
        case 'U': case 'C': case 0x8c: push(std::string(take(integer(1)))); break;
        case 'T': case 'B': case 'X': push(std::string(take(integer(4)))); break;
        case 0x8d: case 0x8e: case 0x96: push(std::string(take(integer(8)))); break;
        case 'c': line(); line(); push(); break;
        default: return false;
    }
    return true;
}

bool Pickle::read_structure(unsigned char code) {
    const auto last = [&](std::size_t count) { return pop_from(stack_.size() - count); };
    const auto make = [&](std::vector<const Item*> items) { push(); top().items = std::move(items); };
    const auto extend = [&](const std::vector<const Item*>& items) {
        top().items.insert(top().items.end(), items.begin(), items.end());
    };
    switch (code) {
        case '(': marks_.push_back(stack_.size()); break;
        case 'l': case 't': case 'd': case 0x91: make(pop_from(mark())); break;
        case 0x85: case 0x86: case 0x87: make(last(code - 0x84U)); break;
        case 'a': case 'b': extend(last(1)); break;
        case 's': extend(last(2)); break;
        case 'e': case 'u': case 0x90: extend(pop_from(mark())); break;
        case 'R': case 0x81: case 0x93: make(last(2)); break;
        case 0x92: make(last(3)); break;
        case '0': last(1); break;
        case '1': pop_from(mark()); break;
        default: return false;
    }
    return true;
}

bool Pickle::read_memory(unsigned char code) {
    const auto put = [&](std::size_t place) {
        if (place > memo_.size() + 1) { fail_pickle(); }  // Places are given out in turn, from 0 or 1.
        memo_.resize(std::max(memo_.size(), place + 1), &top());
        memo_[place] = &top();
    };
    const auto get = [&](std::size_t place) {
        if (place >= memo_.size()) { fail_pickle(); }
        stack_.push_back(memo_[place]);
    };
    switch (code) {
        case 0x80: take(1); break;
        case 0x95: take(8); break;
        case 'p': put(parsed(line())); break;
        case 'q': put(integer(1)); break;
        case 'r': put(integer(4)); break;
        case 0x94: put(memo_.size()); break;
        case 'g': get(parsed(line())); break;
        case 'h': get(integer(1)); break;
        case 'j': get(integer(4)); break;
        default: return false;
    }
    return true;
}
// clang-format on

std::string_view Pickle::take(std::uint64_t size) {
    if (size > rest_.size()) {
        fail_pickle();
    }
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
}

std::string_view Pickle::line() {
    const std::string_view text = take(rest_.find('\n'));
    take(1);
    return text;
}

std::uint64_t Pickle::integer(std::size_t size) {
    std::uint64_t number = 0;
    std::memcpy(&number, take(size).data(), size);
    return number;
}

void Pickle::push(std::string text) {
    stack_.push_back(&all_.emplace_back(Item{std::move(text)}));
}

Pickle::Item& Pickle::top() {
    if (stack_.empty()) {
        fail_pickle();
    }
    return *stack_.back();
}

std::size_t Pickle::mark() {
    if (marks_.empty()) {
        fail_pickle();
    }
    const std::size_t place = marks_.back();
    marks_.pop_back();
    return place;
}

std::vector<const Pickle::Item*> Pickle::pop_from(std::size_t start) {
    if (start > stack_.size()) {
        fail_pickle();
    }
    std::vector<const Item*> items(stack_.begin() + start, stack_.end());
    stack_.resize(start);
    return items;
}

}  // namespace terascope::transport
