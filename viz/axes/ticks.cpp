#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "viz/axes/axis.hpp"
#include "viz/axes/numbers.hpp"

namespace terascope::viz {
namespace {

/// The least of 1, 2 or 5 times a power of ten that is at least `rough`.
double round_step(double rough) {
    const double power = std::pow(10, std::floor(std::log10(rough)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= rough * (1 - 1e-9)) {
            return factor * power;
        }
    }
    return 10 * power;
}

std::vector<double> multiples(double low, double high, double step) {
    constexpr int most = 2000;
    const double first = std::ceil(low / step - 1e-9);
    std::vector<double> values;
    for (int index = 0; index < most && (first + index) * step <= high + step * 1e-9; ++index) {
        values.push_back((first + index) * step);
    }
    return values;
}

std::vector<Tick> linear_ticks(double low, double high, int most, double least_step = 0) {
    double step = round_step((high - low) / most);
    if (multiples(low, high, step).size() < 2) {
        step = round_step(step / 2.6);
    }
    step = std::max(step, least_step);
    std::vector<Tick> ticks;
    for (const double value : multiples(low, high, step)) {
        ticks.push_back({value, number_text_to(value, step)});
    }
    return ticks;
}

std::string power_text(int exponent) {
    if (exponent >= -2 && exponent <= 3) {
        return number_text(std::pow(10, exponent));
    }
    constexpr std::array raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    std::string text = "10";
    for (const char digit : std::to_string(exponent)) {
        text += digit == '-' ? "⁻" : raised.at(digit - '0');
    }
    return text;
}

std::vector<Tick> log_ticks(double low, double high, int most) {
    if (high - low < 1) {
        std::vector<Tick> ticks = linear_ticks(std::pow(10, low), std::pow(10, high), most);
        for (Tick& tick : ticks) {
            tick.position = std::log10(tick.position);
        }
        return ticks;
    }
    const double stride = std::ceil((high - low) / most);
    const bool label_between = (high - low) * 3 <= most || high - low < 2;
    std::vector<Tick> ticks;
    for (const double decade : multiples(low - 1, high, stride)) {
        ticks.push_back({decade, power_text(static_cast<int>(decade))});
        for (int factor = 2; factor < 10 && stride == 1; ++factor) {
            const bool labelled = label_between && (factor == 2 || factor == 5);
            ticks.push_back(
                {decade + std::log10(factor), labelled ? number_text(factor * std::pow(10, decade)) : ""});
        }
    }
    std::erase_if(
        ticks, [&](const Tick& tick) { return tick.position < low - 1e-9 || tick.position > high + 1e-9; });
    return ticks;
}

std::vector<Tick> month_ticks(const transport::TimeUnits& units, transport::Date first, transport::Date last,
                              double rough) {
    double step = 12 * std::max(1.0, round_step(rough / 12));
    for (const double months : {6, 3, 2, 1}) {
        step = months >= rough ? months : step;
    }
    std::vector<Tick> ticks;
    for (const double count :
         multiples(first.year * 12.0 + first.month - 1, last.year * 12.0 + last.month - 1, step)) {
        const int year = static_cast<int>(std::floor(count / 12));
        const int month = static_cast<int>(count) - year * 12 + 1;
        if (const auto value = units.value({year, month})) {
            ticks.push_back(
                {*value, step >= 12 ? std::to_string(year) : fmt::format("{:04}-{:02}", year, month)});
        }
    }
    return ticks;
}

std::vector<Tick> date_ticks(const transport::TimeUnits& units, double low, double high, int most) {
    constexpr double day = 86400;
    constexpr double month = 30.4 * day;
    const auto first = units.date(low);
    const auto last = units.date(high);
    if (!first || !last) {
        return {};
    }
    const double unit = units.seconds_per_unit().value_or(0);
    const double rough =
        unit > 0 ? (high - low) * unit / most
                 : ((last->year - first->year) * 12 + last->month - first->month + 1) * month / most;
    constexpr std::array steps{1.0,     2.0,   5.0,     15.0,    30.0,    60.0,    120.0,
                               300.0,   900.0, 1800.0,  3600.0,  7200.0,  10800.0, 21600.0,
                               43200.0, day,   2 * day, 4 * day, 7 * day, 14 * day};
    const auto* step = std::ranges::lower_bound(steps, rough);
    if (step == steps.end() || unit == 0) {
        return month_ticks(units, *first, *last, rough / month);
    }
    const double midnight = low - first->second / unit;
    std::vector<Tick> ticks;
    for (const double seconds : multiples(first->second, first->second + (high - low) * unit, *step)) {
        const auto clock = std::lround(std::fmod(seconds, day));
        std::string label = fmt::format("{:02}:{:02}", clock / 3600, clock / 60 % 60);
        label += *step < 60 ? fmt::format(":{:02}", clock % 60) : "";
        if (clock == 0 || ticks.empty()) {
            const std::string date = units.format(midnight + (seconds + 0.5) / unit);
            const std::string day_text = date.substr(0, date.find('T'));
            label = clock == 0 ? day_text : fmt::format("{} {}", day_text, label);
        }
        ticks.push_back({midnight + seconds / unit, label});
    }
    return ticks;
}

}  // namespace

std::vector<Tick> Axis::ticks(int most) const {
    most = std::max(most, 2);
    if (categorical()) {
        std::vector<Tick> ticks;
        for (const double code : multiples(low, high, std::ceil((high - low) / most))) {
            ticks.push_back({code, text(code)});
        }
        return ticks;
    }
    if (const auto units = time_units()) {
        std::vector<Tick> ticks = date_ticks(*units, low, high, most);
        std::erase_if(ticks, [&](const Tick& tick) { return tick.position < low - (high - low) * 1e-9; });
        if (!ticks.empty()) {
            return ticks;
        }
        return {{(low + high) / 2, text((low + high) / 2)}};
    }
    if (step > 0 && !choice.log && high - low <= step * (std::min(most, 8) + 0.5) && high - low >= step) {
        std::vector<Tick> ticks;  // A few steps, such as months 1 and 7, are named themselves.
        for (const double offset : multiples(low - origin, high - origin, step)) {
            ticks.push_back({origin + offset, number_text(rounded(origin + offset, step / 100), 15)});
        }
        return ticks;
    }
    return choice.log ? log_ticks(low, high, most) : linear_ticks(low, high, most, whole_numbers ? 1 : 0);
}

}  // namespace terascope::viz
