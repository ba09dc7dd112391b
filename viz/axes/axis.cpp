#include "viz/axes/axis.hpp"

#include <algorithm>
#include <cmath>

#include "transport/expression/names.hpp"
#include "transport/support/error.hpp"
#include "viz/axes/numbers.hpp"

namespace terascope::viz {

std::string operand(const std::string& column, const transport::Table& table) {
    return table.find(column) ? transport::quoted_name(column) : "(" + column + ")";
}

std::pair<std::string, std::string> split_limits(std::string_view limits) {
    if (trimmed(limits).empty()) {
        return {};
    }
    const std::string_view mark = limits.find("..") == std::string_view::npos ? ":" : "..";
    const auto at = limits.find(mark);
    if (at != std::string_view::npos) {
        const auto low = trimmed(limits.substr(0, at));
        const auto high = trimmed(limits.substr(at + mark.size()));
        const auto valid = [](std::string_view side) {
            return side.empty() || parse_number(side) || transport::Date::parse(side);
        };
        const bool falls =
            parse_number(low) && parse_number(high) && *parse_number(low) >= *parse_number(high);
        if (valid(low) && valid(high) && !falls) {
            return {std::string(low), std::string(high)};
        }
    }
    transport::fail(R"("{}" is not a pair of limits. Write the lower, two dots and the higher: "0 .. 10".)",
                    limits);
}

Axis Axis::of(const AxisChoice& choice, const mining::Profile& profile, const transport::Table& table) {
    Axis axis{.choice = choice,
              .column = profile.column,
              .whole_numbers = profile.whole_numbers,
              .step = profile.step,
              .origin = profile.step > 0 ? profile.min : 0,
              .labels = profile.labels};
    if (choice.log) {
        const auto stored = table.find(choice.column);
        axis.column = stored ? table.columns[*stored] : transport::Column{.name = choice.column};
    }
    if (profile.count > 0) {
        axis.low = profile.low;
        axis.high = profile.high;
        if (axis.categorical() || axis.whole_numbers) {
            axis.low = std::ceil(std::max(profile.low, profile.min)) - 0.5;
            axis.high = std::max(std::floor(std::min(profile.high, profile.max)) + 0.5, axis.low + 1);
        }
    }
    const auto limit = [&](const std::string& text, double otherwise) {
        const auto position = text.empty() ? otherwise : axis.parse(text);
        if (!position) {
            transport::fail("{} cannot be a limit of {}{}.", text, choice.column,
                            choice.log ? " on a log axis" : "");
        }
        return *position;
    };
    const auto [low_text, high_text] = split_limits(choice.limits);
    axis.low = limit(low_text, axis.low);
    axis.high = limit(high_text, axis.high);
    if (!(axis.low < axis.high)) {
        const double room = std::max(1.0, std::abs(axis.low) * 1e-6);
        (low_text.empty() ? axis.low : axis.high) = low_text.empty() ? axis.high - room : axis.low + room;
    }
    return axis;
}

Axis Axis::plain(std::string title, double low, double high, bool log) {
    return {.choice = {.log = log},
            .column = {.name = std::move(title)},
            .low = low,
            .high = high > low ? high : low + 1};
}

double Axis::value(double position) const noexcept {
    return choice.log ? std::pow(10, position) : position;
}

mining::GridAxis Axis::grid_axis(std::uint32_t bins) const {
    bins = std::max(bins, 1U);
    constexpr double largest_half = 1e15;  // Beyond this a double holds no halves.
    const double unit = std::max(step, categorical() || whole_numbers ? 1.0 : 0.0);
    if (unit == 0 || std::max(-low, high) > largest_half * unit) {
        return {choice.binned(), bins, low, high};
    }
    const double first = origin + (std::floor((low - origin) / unit + 0.5 + 1e-6) - 0.5) * unit;
    const double steps = std::max(1.0, std::ceil((high - first) / unit - 1e-6));
    const double width = std::ceil(steps / bins);
    const double count = std::ceil(steps / width);
    return {choice.binned(), static_cast<std::uint32_t>(count), first, first + count * width * unit};
}

std::string Axis::limits_text(double from, double to) const {
    const double tolerance = std::abs(to - from) / 5000;
    const auto side = [&](double position) {
        if (const auto units = time_units(); units && units->seconds_per_unit().value_or(0) * tolerance > 1) {
            return units->format(position);
        }
        return exact_text(rounded(value(position), value(position + tolerance) - value(position)));
    };
    // A zoom stops where doubles can no longer tell the bins apart, or hold the limits.
    if (!(tolerance > std::abs(from) * 1e-15) ||
        !std::isnormal(value(std::max(from, to)) - value(std::min(from, to)))) {
        return choice.limits;
    }
    return side(std::min(from, to)) + " .. " + side(std::max(from, to));
}

std::string Axis::zoomed(double fraction, double factor) const {
    const double fixed = position(fraction);
    return limits_text(fixed + (low - fixed) * factor, fixed + (high - fixed) * factor);
}

std::string Axis::panned(double fraction) const {
    return limits_text(position(fraction), position(1 + fraction));
}

std::string Axis::text(double position) const {
    if (categorical() || whole_numbers) {
        position = std::round(position);
    }
    if (categorical()) {
        return position >= 0 && position < static_cast<double>(labels.size())
                   ? labels[static_cast<std::size_t>(position)]
                   : "";
    }
    if (const auto units = time_units(); units && std::isfinite(position)) {
        constexpr double day = 86400;
        const std::string date = units->format(position);
        const bool days_will_do = units->seconds_per_unit().value_or(day * 30) * (high - low) > 100 * day;
        return date.substr(0, date.find(days_will_do ? 'T' : '.'));
    }
    const double tolerance = value(position + (high - low) / 2000) - value(position);
    return value_text(whole_numbers ? position : rounded(value(position), tolerance), column, 15);
}

std::optional<double> Axis::parse(std::string_view text) const {
    if (const auto label = std::ranges::find(labels, text); label != labels.end() && !parse_number(text)) {
        return static_cast<double>(label - labels.begin());
    }
    if (const auto number = parse_number(text)) {
        if (!choice.log) {
            return number;
        }
        return *number > 0 ? std::optional(std::log10(*number)) : std::nullopt;
    }
    const auto date = transport::Date::parse(text);
    const auto units = time_units();
    return date && units ? units->value(*date) : std::nullopt;
}

std::optional<transport::TimeUnits> Axis::time_units() const {
    return column.kind == transport::Kind::date && !choice.log
               ? transport::TimeUnits::parse(column.units, column.calendar)
               : std::nullopt;
}

}  // namespace terascope::viz
