#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace terascope::transport::text {

/// What a cell looks like, whatever its column turns out to be. Each cell has exactly one form.
enum class Form : std::uint8_t {
    integer,        ///< 12; exact as a double.
    point,          ///< 1.5 or 1,234,567: a number only with a decimal point.
    point_unsure,   ///< 1.234: a fraction, or thousands where the decimal mark is a comma.
    comma,          ///< 1,5 or 1.234.567: a number only with a decimal comma.
    comma_unsure,   ///< 1,234
    real,           ///< 1e5 or inf.
    wide,           ///< An int64 that a double would round.
    wide_unsigned,  ///< A uint64 past int64.
    code,           ///< Digits that only text can keep: 007, or more than 64 bits.
    date,           ///< With the year first, or the month by name.
    day_first,      ///< 31/01/2024
    month_first,    ///< 01/31/2024
    date_unsure,    ///< 01/02/2024
    logical,
    word,
    gap,    ///< NA and its like: missing among values, and text among text.
    empty,  ///< Or declared missing. Missing in any column.
};
inline constexpr std::size_t form_count = static_cast<std::size_t>(Form::empty) + 1;

/// A set of forms.
using Forms = std::uint32_t;

template <typename... Members>
[[nodiscard]] constexpr Forms forms(Members... members) noexcept {
    return ((Forms{1} << static_cast<unsigned>(members)) | ...);
}

[[nodiscard]] constexpr bool is_in(Form form, Forms set) noexcept {
    return (forms(form) & set) != 0;
}

inline constexpr Forms integer_forms = forms(Form::integer, Form::wide, Form::wide_unsigned, Form::code);
inline constexpr Forms marked_forms = forms(Form::point, Form::point_unsure, Form::comma, Form::comma_unsure);
inline constexpr Forms number_forms = integer_forms | marked_forms | forms(Form::real);
inline constexpr Forms date_forms = forms(Form::date, Form::day_first, Form::month_first, Form::date_unsure);
inline constexpr Forms value_forms = number_forms | date_forms | forms(Form::logical);
inline constexpr Forms missing_forms = forms(Form::gap, Form::empty);

/// How a column's cells are read. It settles the unsure forms.
enum class Reading : std::uint8_t { point, comma, day_first, month_first, logical, text };

[[nodiscard]] constexpr bool is_number(Reading reading) noexcept {
    return reading == Reading::point || reading == Reading::comma;
}

[[nodiscard]] constexpr bool is_date(Reading reading) noexcept {
    return reading == Reading::day_first || reading == Reading::month_first;
}

/// The forms that are whole numbers under a Reading of numbers.
[[nodiscard]] constexpr Forms whole_under(Reading reading) noexcept {
    return forms(Form::integer, Form::wide, Form::wide_unsigned,
                 reading == Reading::point ? Form::comma_unsure : Form::point_unsure);
}

struct Cell {
    Form form = Form::word;
    /// A date is in `text_date_units`. Not a number where the form is not one of `value_forms`.
    double value = std::numeric_limits<double>::quiet_NaN();
    std::uint64_t bits = 0;   ///< The exact value of the two wide forms.
    std::string_view symbol;  ///< The currency or per cent sign beside a number. Never dangles.
};

/// `text` is trimmed and not empty. Numbers are correctly rounded.
[[nodiscard]] std::optional<Cell> number_in(std::string_view text, Reading reading);
[[nodiscard]] std::optional<Cell> date_in(std::string_view text, Reading reading);

/// The short way for a cell such as 0.12345678901234567 or 1.5e-7, which cannot be of an unsure form.
/// Gives `number_in`'s value and form, or Form::word for any other cell.
[[nodiscard]] Form long_decimal(std::string_view text, char mark, double& value) noexcept;

/// Reads trimmed cells, knowing what the user declared missing.
class Interpreter {
public:
    /// A number among `missing` also matches its other spellings: -999 and -999.00.
    explicit Interpreter(std::vector<std::string> missing);

    [[nodiscard]] Cell operator()(std::string_view text, Reading reading = Reading::point) const;
    /// Whether the cell is empty or declared missing.
    [[nodiscard]] bool is_empty(std::string_view text) const {
        return text.empty() || (!spellings_.empty() && (*this)(text).form == Form::empty);
    }
    [[nodiscard]] std::span<const double> missing_numbers() const noexcept { return numbers_; }

private:
    std::vector<std::string> spellings_;
    std::vector<double> numbers_;
};

}  // namespace terascope::transport::text
