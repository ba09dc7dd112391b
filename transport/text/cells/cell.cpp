#include "transport/text/cells/cell.hpp"

#include <fast_float/fast_float.h>

#include <charconv>
#include <cmath>

#include "transport/text/cells/strings.hpp"

namespace terascope::transport::text {
namespace {

constexpr std::uint64_t largest_exact = std::uint64_t{1} << 53U;

std::optional<double> whole_double(std::string_view text, char mark) {
    double value = 0;
    const char* end = text.data() + text.size();
    const auto result = fast_float::from_chars_advanced(
        text.data(), end, value, fast_float::parse_options(fast_float::chars_format::general, mark));
    return result.ptr == end && result.ec != std::errc::invalid_argument ? std::optional(value)
                                                                         : std::nullopt;
}

Cell integer_cell(std::string_view digits, bool negative) {
    std::uint64_t magnitude = 0;
    const bool fits =
        std::from_chars(digits.data(), digits.data() + digits.size(), magnitude).ec == std::errc();
    const bool past_int64 = magnitude > std::uint64_t{INT64_MAX} + (negative ? 1 : 0);
    if (!fits || (past_int64 && negative) || (digits.size() > 2 && digits[0] == '0' && !negative)) {
        return {Form::code, *whole_double(digits, '.')};
    }
    const Form wide = past_int64 ? Form::wide_unsigned : Form::wide;
    return {magnitude < largest_exact ? Form::integer : wide, static_cast<double>(magnitude),
            negative ? 0 - magnitude : magnitude};
}

std::string_view take_any(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
    const auto* found =
        std::ranges::find_if(prefixes, [&](std::string_view prefix) { return take(text, prefix); });
    return found != prefixes.end() ? *found : std::string_view();
}

/// 1,234,567.5, 1.234,5, 1 234,5 or 1'234.5: `lead` is the first group.
std::optional<Cell> grouped_cell(std::string_view lead, std::string_view rest, bool negative) {
    const std::string_view separator = take_any(rest, {",", ".", " ", "'", "\u00a0", "\u202f", "\u2019"});
    if (separator.empty() || lead.empty() || lead.size() > 3 || lead[0] == '0') {
        return std::nullopt;
    }
    std::string plain(lead);
    do {
        const std::string_view group = take_digits(rest);
        if (group.size() != 3) {
            return std::nullopt;
        }
        plain += group;
    } while (take(rest, separator));
    if (rest.empty() && separator != "," && separator != ".") {
        return integer_cell(plain, negative);
    }
    const char mark = separator == "." || rest.starts_with(',') ? ',' : '.';
    const auto value = whole_double(plain.append(rest), mark);
    if (!value || (!rest.empty() && rest[0] != mark)) {
        return std::nullopt;
    }
    return Cell{mark == '.' ? Form::point : Form::comma, *value};
}

/// Fortran's 1.5D+03.
std::optional<Cell> fortran_cell(std::string_view text) {
    const std::size_t letter = text.find_first_of("dD");
    if (letter == npos || text.find('.') > letter) {
        return std::nullopt;
    }
    const auto value = whole_double(std::string(text).replace(letter, 1, "e"), '.');
    return value ? std::optional(Cell{Form::point, *value}) : std::nullopt;
}

std::optional<Cell> magnitude_in(std::string_view text, bool negative, Reading reading) {
    std::string_view rest = text;
    const std::string_view lead = take_digits(rest);
    if (rest.empty()) {
        return lead.empty() ? std::nullopt : std::optional(integer_cell(lead, negative));
    }
    const bool comma = rest[0] == ',';
    const bool marked = comma || rest[0] == '.';
    if (lead.empty() && !marked) {
        const bool infinite = lower(rest[0]) == 'i' && is_one_of(rest, {"inf", "infinity"});
        return infinite ? std::optional(Cell{Form::real, HUGE_VAL}) : std::nullopt;
    }
    const auto value = whole_double(text, comma ? ',' : '.');
    if (!value) {
        const auto grouped = grouped_cell(lead, rest, negative);
        return grouped ? grouped : fortran_cell(text);
    }
    if (!marked) {
        return Cell{Form::real, *value};
    }
    if (rest.size() != 4 || lead.empty() || lead.size() > 3 || lead[0] == '0' ||
        !std::ranges::all_of(rest.substr(1), is_digit)) {
        return Cell{comma ? Form::comma : Form::point, *value};
    }
    return Cell{comma ? Form::comma_unsure : Form::point_unsure,
                comma == (reading == Reading::comma) ? *value : std::round(*value * 1000)};
}

bool take_sign(std::string_view& text) {
    return !take(text, "+") && (take(text, "-") || take(text, "\u2212"));
}

std::string_view take_symbol(std::string_view& text) {
    static constexpr std::array<std::string_view, 5> symbols{"$", "%", "\u20ac", "\u00a3", "\u00a5"};
    for (const std::string_view symbol : symbols) {
        if (text.ends_with(symbol)) {
            text.remove_suffix(symbol.size());
            text.remove_suffix(text.ends_with("\u00a0") ? 2 : 0);
        } else if (!take(text, symbol)) {
            continue;
        }
        text = trimmed(text);
        return symbol;
    }
    return {};
}

bool spells_a_gap(std::string_view text) {
    if (text[0] == '#') {
        // In any language a spreadsheet's errors are like #DIV/0! and #NAME?, but for "not available".
        return ((text.ends_with('!') || text.ends_with('?')) && text.find(' ') == npos) ||
               is_one_of(text, {"#n/a", "#na", "#nv", "#n/v", "#n/d", "#n/b", "#i/t"});
    }
    return text.size() <= 7 &&
           is_one_of(text, {"na",  "nan",  "n/a",  "null", "none",    "?",      "-",
                            "--",  "---",  ".",    "..",   "...",     "\\n",    "<na>",
                            "nat", "-nan", "+nan", "n.a.", "missing", "\u2013", "\u2014"});
}

}  // namespace

std::optional<Cell> number_in(std::string_view text, Reading reading) {
    bool negative = take_sign(text);
    std::string_view symbol;
    if (!text.empty() && (!is_digit(text.front()) || !is_digit(text.back()))) {
        symbol = take_symbol(text);
        negative = negative || (!symbol.empty() && take_sign(text));
    }
    auto cell = magnitude_in(text, negative, reading);
    if (cell) {
        cell->value = negative ? -cell->value : cell->value;
        cell->symbol = symbol;
    }
    return cell;
}

[[gnu::flatten]] Form long_decimal(std::string_view text, char mark, double& value) noexcept {
    std::string_view rest = text;
    take(rest, "-");
    if (take_digits(rest).empty() || rest.size() < 5 || rest[0] != mark) {
        return Form::word;
    }
    const auto whole = whole_double(text, mark);
    value = whole.value_or(0);
    return !whole ? Form::word : mark == '.' ? Form::point : Form::comma;
}

Interpreter::Interpreter(std::vector<std::string> missing) : spellings_(std::move(missing)) {
    for (const std::string& spelling : spellings_) {
        const auto cell = number_in(spelling, Reading::point);
        // A wide integer matches by its spelling alone: as a double it would match its neighbours.
        if (cell && is_in(cell->form, forms(Form::integer, Form::real) | marked_forms)) {
            numbers_.push_back(cell->value);
        }
    }
}

Cell Interpreter::operator()(std::string_view text, Reading reading) const {
    if (text.empty() || std::ranges::find(spellings_, text) != spellings_.end()) {
        return {Form::empty};
    }
    if (const auto date = date_in(text, reading)) {
        return *date;
    }
    if (const auto number = number_in(text, reading)) {
        return std::ranges::find(numbers_, number->value) != numbers_.end() ? Cell{Form::empty} : *number;
    }
    if (is_one_of(text, {"true", "false"})) {
        return {Form::logical, text.size() == 4 ? 1.0 : 0.0};
    }
    return {spells_a_gap(text) ? Form::gap : Form::word};
}

}  // namespace terascope::transport::text
