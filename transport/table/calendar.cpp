#include "transport/table/calendar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "transport/support/words.hpp"

namespace terascope::transport {
namespace {

constexpr int day_seconds = 86'400;
constexpr int furthest_year = 99'999'999;

constexpr bool is_decimal_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// Takes the parts of a date from the front of a text.
struct DateScanner {
    std::string_view rest;

    bool take(char letter) {
        const bool found = rest.starts_with(letter);
        rest.remove_prefix(found ? 1 : 0);
        return found;
    }
    bool take(std::string_view word) {
        const bool found = rest.starts_with(word);
        rest.remove_prefix(found ? word.size() : 0);
        return found;
    }
    void skip_spaces() {
        while (take(' ')) {
        }
    }
    [[nodiscard]] bool at_digit() const { return !rest.empty() && is_decimal_digit(rest.front()); }

    /// -1 if there is no digit.
    int number(int most_digits) {
        int value = at_digit() ? 0 : -1;
        for (; most_digits > 0 && at_digit(); --most_digits, rest.remove_prefix(1)) {
            value = value * 10 + (rest.front() - '0');
        }
        return value;
    }

    double fraction() {
        double digits = 0;
        double scale = 1;
        for (; at_digit(); rest.remove_prefix(1)) {
            if (scale < 1e15) {
                digits = digits * 10 + (rest.front() - '0');
                scale *= 10;
            }
        }
        return digits / scale;
    }

    std::optional<double> time_of_day() {
        const int hour = number(2);
        const int minute = take(':') ? number(2) : 0;
        const int second = take(':') ? number(2) : 0;
        const double total = hour * 3600 + minute * 60 + second + (take('.') ? fraction() : 0);
        if (hour < 0 || minute < 0 || minute > 59 || second < 0 || second > 60 || total >= day_seconds + 1) {
            return std::nullopt;
        }
        return total;
    }

    /// Seconds east of Greenwich; 0 if no zone is given.
    std::optional<int> zone() {
        skip_spaces();
        if (take('Z') || take('z') || take("UTC") || take("utc") || take("GMT")) {
            skip_spaces();
        }
        const bool west = take('-');
        if (!west && !take('+') && !rest.starts_with("0:") && !rest.starts_with("00:")) {
            return 0;
        }
        const int hours = number(2);
        const int minutes = take(':') || at_digit() ? number(2) : 0;
        if (hours < 0 || hours > 23 || minutes < 0 || minutes > 59) {
            return std::nullopt;
        }
        return (hours * 3600 + minutes * 60) * (west ? -1 : 1);
    }
};

constexpr std::int64_t floor_divide(std::int64_t dividend, std::int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

/// A day whose year is counted as astronomers do, with a year 0.
struct CivilDay {
    std::int64_t year = 0;
    int month = 1;
    int day = 1;

    auto operator<=>(const CivilDay&) const = default;
};

// Years are reckoned from 1 March, which puts the leap day last.
constexpr std::int64_t first_of_march(Calendar calendar, std::int64_t year) {
    switch (calendar) {
        case Calendar::no_leap:
            return 365 * year;
        case Calendar::all_leap:
            return 366 * year;
        case Calendar::day_360:
            return 360 * year;
        case Calendar::julian:  // Less 2, so that it numbers a day as the Gregorian calendar does.
            return 365 * year + floor_divide(year, 4) - 2;
        default:
            return 365 * year + floor_divide(year, 4) - floor_divide(year, 100) + floor_divide(year, 400);
    }
}

constexpr int days_from_march(Calendar calendar, int months) {
    return calendar == Calendar::day_360 ? 30 * months : (153 * months + 2) / 5;
}

constexpr CivilDay gregorian_reform{1582, 10, 15};

/// Consecutive days have consecutive numbers. A day past its month's end runs on into the next.
constexpr std::int64_t day_number(Calendar calendar, const CivilDay& day) {
    if (calendar == Calendar::standard && day < gregorian_reform) {
        calendar = Calendar::julian;
    }
    return first_of_march(calendar, day.year - (day.month < 3 ? 1 : 0)) +
           days_from_march(calendar, (day.month + 9) % 12) + day.day - 1;
}

CivilDay civil_day(Calendar calendar, std::int64_t number) {
    if (calendar == Calendar::standard && number < day_number(calendar, gregorian_reform)) {
        calendar = Calendar::julian;
    }
    const std::int64_t cycle = first_of_march(calendar, 400) - first_of_march(calendar, 0);
    std::int64_t year = floor_divide(number * 400, cycle) + 1;
    while (first_of_march(calendar, year) > number) {
        --year;
    }
    const auto days = static_cast<int>(number - first_of_march(calendar, year));
    const int months = calendar == Calendar::day_360 ? days / 30 : (5 * days + 2) / 153;
    return {year + (months >= 10 ? 1 : 0), (months + 2) % 12 + 1,
            days - days_from_march(calendar, months) + 1};
}

/// The number of the same day of the month, `months` later, or of that month's last day.
std::int64_t months_later(Calendar calendar, const CivilDay& start, std::int64_t months) {
    const auto in_month = [&](std::int64_t later, int day) {
        const std::int64_t index = start.month - 1 + later;
        const std::int64_t years = floor_divide(index, 12);
        return day_number(calendar, {start.year + years, static_cast<int>(index - years * 12) + 1, day});
    };
    return std::min(in_month(months, start.day), in_month(months + 1, 1) - 1);
}

/// Climatologies count from "0000-01-01" whatever their calendar, and so give it a year 0.
bool skips_year_zero(Calendar calendar, const Date& origin) {
    return (calendar == Calendar::standard || calendar == Calendar::julian) && origin.year != 0;
}

CivilDay civil_day(const Date& date, bool no_year_zero) {
    return {std::int64_t{date.year} + (no_year_zero && date.year < 0 ? 1 : 0), date.month, date.day};
}

/// The roundest time that is within `tolerance`, so that 1/24 of a day is one o'clock.
/// It is a whole number of microseconds.
long double roundest_second(long double second, double tolerance) {
    for (long double steps = 1;; steps *= 1000) {
        const long double rounded = std::rint(second * steps) / steps;
        if (std::abs(rounded - second) <= tolerance || steps >= 1e6L) {
            return rounded;
        }
    }
}

struct CalendarName {
    std::string_view name;
    Calendar calendar;
};
constexpr auto calendar_names = std::to_array<CalendarName>({
    {"", Calendar::standard},
    {"standard", Calendar::standard},
    {"gregorian", Calendar::standard},
    {"utc", Calendar::standard},
    {"tai", Calendar::standard},
    {"proleptic_gregorian", Calendar::proleptic_gregorian},
    {"julian", Calendar::julian},
    {"noleap", Calendar::no_leap},
    {"no_leap", Calendar::no_leap},
    {"365_day", Calendar::no_leap},
    {"365_days", Calendar::no_leap},
    {"all_leap", Calendar::all_leap},
    {"366_day", Calendar::all_leap},
    {"366_days", Calendar::all_leap},
    {"360_day", Calendar::day_360},
    {"360_days", Calendar::day_360},
});

struct TimeUnitName {
    std::string_view spellings;  ///< Between spaces. Each may also take a plural s.
    double seconds = 0;
    int months = 0;
};
constexpr auto time_unit_names = std::to_array<TimeUnitName>({
    {" second sec s ", 1},
    {" minute min ", 60},
    {" hour hr h ", 3600},
    {" day d ", day_seconds},
    {" week ", 7 * day_seconds},
    {" common_year ", 365 * day_seconds},
    {" millisecond millisec msec ms ", 1e-3},
    {" microsecond microsec usec us ", 1e-6},
    {" nanosecond nanosec nsec ns ", 1e-9},
    {" month mon calendar_month ", 0, 1},
    {" year yr calendar_year ", 0, 12},
});

/// An origin may stop at the year or the month: "years since 1850".
std::optional<Date> parse_origin(std::string_view text) {
    const std::string start(without_margins(text));
    for (const char* ending : {"", "-1", "-1-1"}) {
        if (const auto date = Date::parse(start + ending)) {
            return date;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Date> Date::parse(std::string_view text) noexcept {
    DateScanner scanner{text};
    scanner.skip_spaces();
    const bool before_era = scanner.take('-');
    const int year = scanner.number(7);
    const int month = scanner.take('-') ? scanner.number(2) : -1;
    const int day = scanner.take('-') ? scanner.number(2) : -1;
    if (year < 0 || month < 1 || month > 12 || day < 1 || day > 31 || scanner.at_digit()) {
        return std::nullopt;
    }
    scanner.skip_spaces();
    const bool timed = scanner.take('T') || scanner.take('t') || scanner.take('_') || scanner.at_digit();
    const auto second = timed ? scanner.time_of_day() : 0.0;
    // "1-2-3-4" is no date in a zone.
    const auto zone = timed || text.find(' ') != std::string_view::npos || scanner.rest == "Z"
                          ? scanner.zone()
                          : std::optional(0);
    scanner.skip_spaces();
    if (!second || !zone || !scanner.rest.empty()) {
        return std::nullopt;
    }
    return Date{before_era ? -year : year, month, day, *second - *zone};
}

std::optional<TimeUnits> TimeUnits::parse(std::string_view units, std::string_view calendar) {
    constexpr std::string_view since = " since ";
    const std::string text = in_lower_case(units);
    const std::size_t split = text.find(since);
    const auto named =
        std::ranges::find(calendar_names, in_lower_case(without_margins(calendar)), &CalendarName::name);
    if (split == std::string::npos || named == calendar_names.end()) {
        return std::nullopt;
    }
    const std::string word = in_lower_case(without_margins(units.substr(0, split)));
    const std::string singular =
        word.size() > 2 && word.back() == 's' ? word.substr(0, word.size() - 1) : word;
    const auto unit = std::ranges::find_if(time_unit_names, [&](const TimeUnitName& name) {
        return name.spellings.find(' ' + singular + ' ') != std::string_view::npos;
    });
    const auto origin = parse_origin(units.substr(split + since.size()));
    if (unit == time_unit_names.end() || word.find(' ') != std::string::npos || !origin) {
        return std::nullopt;
    }
    TimeUnits result;
    result.calendar_ = named->calendar;
    result.origin_ = *origin;
    result.unit_seconds_ = unit->seconds;
    result.unit_months_ = unit->months;
    return result.value(*origin) ? std::optional(result) : std::nullopt;
}

std::optional<Date> TimeUnits::date(double value) const noexcept {
    const double unit_length = unit_months_ != 0 ? unit_months_ * 31.0 * day_seconds : unit_seconds_;
    if (!(std::abs(value) * unit_length < furthest_year * 360.0 * day_seconds)) {
        return std::nullopt;
    }
    const bool no_year_zero = skips_year_zero(calendar_, origin_);
    const CivilDay origin = civil_day(origin_, no_year_zero);
    std::int64_t day = day_number(calendar_, origin);
    const double tolerance = std::abs(value) * unit_length * std::numeric_limits<double>::epsilon();
    double second = value * unit_seconds_ + origin_.second;
    double fraction = 0;
    // Most times are whole seconds, which need no extended precision.
    if (unit_months_ != 0 || second != static_cast<double>(static_cast<std::int64_t>(second))) {
        long double precise = static_cast<long double>(value) * unit_seconds_;
        if (unit_months_ != 0) {
            const long double months = static_cast<long double>(value) * unit_months_;
            const auto whole = static_cast<std::int64_t>(std::floor(months));
            day = months_later(calendar_, origin, whole);
            precise = (months - whole) * (months_later(calendar_, origin, whole + 1) - day) * day_seconds;
        }
        precise = roundest_second(precise + origin_.second, tolerance);
        second = static_cast<double>(std::floor(precise));
        fraction = std::rint(static_cast<double>(precise - second) * 1e6) / 1e6;
    }
    const std::int64_t days = floor_divide(static_cast<std::int64_t>(second), day_seconds);
    const CivilDay civil = civil_day(calendar_, day + days);
    return Date{static_cast<int>(civil.year - (no_year_zero && civil.year <= 0 ? 1 : 0)), civil.month,
                civil.day, second - static_cast<double>(days * day_seconds) + fraction};
}

std::optional<double> TimeUnits::value(const Date& date) const noexcept {
    const bool no_year_zero = skips_year_zero(calendar_, origin_);
    const CivilDay origin = civil_day(origin_, no_year_zero);
    const CivilDay civil = civil_day(date, no_year_zero);
    const std::int64_t day = day_number(calendar_, civil);
    const bool in_every_month = civil.day >= 1 && civil.day <= 28 && civil.year != gregorian_reform.year;
    if ((no_year_zero && date.year == 0) || date.month < 1 || date.month > 12 ||
        (!in_every_month && civil_day(calendar_, day) != civil)) {
        return std::nullopt;
    }
    const auto seconds_after = [&](std::int64_t start) {
        return static_cast<double>((day - start) * day_seconds) + (date.second - origin_.second);
    };
    if (unit_months_ == 0) {
        const double seconds = seconds_after(day_number(calendar_, origin));
        return unit_seconds_ < 1 ? seconds * std::round(1 / unit_seconds_) : seconds / unit_seconds_;
    }
    std::int64_t months = (civil.year - origin.year) * 12 + civil.month - origin.month + 1;
    for (int tries = 0; tries < 3 && seconds_after(months_later(calendar_, origin, months)) < 0; ++tries) {
        --months;
    }
    const std::int64_t start = months_later(calendar_, origin, months);
    const auto length =
        static_cast<double>((months_later(calendar_, origin, months + 1) - start) * day_seconds);
    return (static_cast<double>(months) + seconds_after(start) / length) / unit_months_;
}

int TimeUnits::day_of_year(const Date& date) const noexcept {
    const CivilDay civil = civil_day(date, skips_year_zero(calendar_, origin_));
    return static_cast<int>(day_number(calendar_, civil) - day_number(calendar_, {civil.year, 1, 1})) + 1;
}

std::string TimeUnits::format(double value) const {
    const auto found = date(value);
    if (!found) {
        return {};
    }
    std::string text = fmt::format("{}{:04}-{:02}-{:02}", found->year < 0 ? "-" : "", std::abs(found->year),
                                   found->month, found->day);
    const std::int64_t microseconds = std::llround(found->second * 1e6);
    const std::int64_t seconds = microseconds / 1'000'000;
    if (microseconds != 0) {
        text += fmt::format("T{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    if (microseconds % 1'000'000 != 0) {
        text += fmt::format(".{:06}", microseconds % 1'000'000);
        text.erase(text.find_last_not_of('0') + 1);
    }
    return text;
}

std::optional<double> TimeUnits::seconds_per_unit() const noexcept {
    return unit_months_ == 0 ? std::optional(unit_seconds_) : std::nullopt;
}

}  // namespace terascope::transport
