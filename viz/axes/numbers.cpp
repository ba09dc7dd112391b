#include "viz/axes/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "transport/support/words.hpp"
#include "transport/table/calendar.hpp"

namespace terascope::viz {
namespace {

/// "-1.5e-07" becomes "−1.5e−7".
std::string typeset(std::string text) {
    if (const auto e = text.find('e'); e != std::string::npos) {
        text = text.substr(0, e + 1) + std::to_string(std::stoi(text.substr(e + 1)));
    }
    for (auto at = text.find('-'); at != std::string::npos; at = text.find('-')) {
        text.replace(at, 1, "−");
    }
    return text;
}

int leading_digit(double value) {
    return static_cast<int>(std::floor(std::log10(std::abs(value)) + 1e-9));
}

}  // namespace

std::string number_text(double value, int digits) {
    if (!std::isfinite(value)) {
        return "–";
    }
    if (std::abs(value) >= 1 && std::abs(value) < 1e7) {
        digits = std::max(digits, leading_digit(value) + 1);
    }
    return typeset(fmt::format("{:.{}g}", value + 0.0, digits));
}

std::string number_text_to(double value, double step) {
    if (!std::isfinite(value) || !(step > 0) || !std::isfinite(step)) {
        return number_text(value);
    }
    if (std::abs(value) < step / 2) {
        return "0";
    }
    const int last = leading_digit(step);
    const int first = leading_digit(value);
    if (last >= 5 || first < -4 || first >= 15) {
        return typeset(fmt::format("{:.{}g}", value, std::clamp(first - last + 1, 1, 17)));
    }
    return typeset(fmt::format("{:.{}f}", value, std::clamp(-last, 0, 20)));
}

std::string signed_text(double value, int decimals) {
    return std::isfinite(value) ? typeset(fmt::format("{:+.{}f}", value, decimals)) : "–";
}

std::string count_text(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", transport::with_commas(count), noun, count == 1 ? "" : "s");
}

std::string exact_text(double value) {
    return fmt::format("{}", value + 0.0);
}

double rounded(double value, double tolerance) {
    if (std::abs(value) <= tolerance) {
        return 0;
    }
    for (int digits = 1; digits < 17; ++digits) {
        const auto shorter = parse_number(fmt::format("{:.{}g}", value, digits));
        if (shorter && std::abs(*shorter - value) <= tolerance) {
            return *shorter;
        }
    }
    return value;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blank = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blank), text.size()));
    return text.substr(0, text.find_last_not_of(blank) + 1);
}

std::optional<double> parse_number(std::string_view text) {
    text = trimmed(text);
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    double value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc{} && end == text.end() && std::isfinite(value) ? std::optional(value)
                                                                             : std::nullopt;
}

std::string units_of(const transport::Column& column) {
    if (column.role == transport::Role::latitude) {
        return "°N";
    }
    if (column.role == transport::Role::longitude) {
        return "°E";
    }
    // CF's ways to say that a quantity has no units.
    const std::string& units = column.units;
    const bool none = units == "1" || units == "level" || units == "layer" || units == "sigma_level";
    return none || column.kind == transport::Kind::date ? "" : units;
}

std::string title_of(const transport::Column& column) {
    const std::string units = units_of(column);
    return units.empty() ? column.name : fmt::format("{} ({})", column.name, units);
}

std::string value_text(double value, const transport::Column& column, int digits) {
    if (column.kind == transport::Kind::date) {
        if (const auto units = transport::TimeUnits::parse(column.units, column.calendar)) {
            return units->format(value);
        }
    }
    const std::string units = units_of(column);
    return number_text(value, digits) + (units.empty() || units.starts_with("°") ? "" : " ") + units;
}

}  // namespace terascope::viz
