#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "transport/table/table.hpp"

namespace terascope::viz {

/// For reading: `digits` significant ones, a true minus sign, and "–" for NaN.
[[nodiscard]] std::string number_text(double value, int digits = 4);
/// For reading: rounded to the digit of `step`.
[[nodiscard]] std::string number_text_to(double value, double step);
/// For reading: "+0.83", "−0.07" or "–".
[[nodiscard]] std::string signed_text(double value, int decimals = 2);
/// "1 row", "12,345 rows".
[[nodiscard]] std::string count_text(std::uint64_t count, std::string_view noun = "row");

/// For expressions and settings: the shortest text that reads back as `value`.
[[nodiscard]] std::string exact_text(double value);
/// The number with the fewest digits within `tolerance` of `value`.
[[nodiscard]] double rounded(double value, double tolerance);
/// Empty unless all of `text`, but for spaces around it, is a finite number.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// "K", or nothing for dates and pure numbers.
[[nodiscard]] std::string units_of(const transport::Column& column);
/// "T (K)".
[[nodiscard]] std::string title_of(const transport::Column& column);
/// A value of the column for reading: a date, or a number with its units.
[[nodiscard]] std::string value_text(double value, const transport::Column& column, int digits = 5);

}  // namespace terascope::viz
