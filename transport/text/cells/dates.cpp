#include <fmt/core.h>

#include <array>

#include "transport/table/calendar.hpp"
#include "transport/text/cells/cell.hpp"
#include "transport/text/cells/strings.hpp"

namespace terascope::transport::text {
namespace {

std::optional<Cell> dated(Form form, const std::optional<Date>& date) {
    static const TimeUnits units = *TimeUnits::parse(text_date_units, text_date_calendar);
    const auto value = date ? units.value(*date) : std::nullopt;
    return value ? std::optional(Cell{form, *value}) : std::nullopt;
}

/// A day, a month or a year.
struct DatePart {
    int number = 0;
    std::size_t digits = 0;  ///< 0 for a month's name.
};

std::optional<DatePart> take_part(std::string_view& text) {
    static constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                             "may",       "june",     "july",     "august",
                                                             "september", "october",  "november", "december"};
    if (const std::string_view digits = take_digits(text); !digits.empty()) {
        DatePart part{0, digits.size()};
        for (const char digit : digits.substr(0, 4)) {
            part.number = part.number * 10 + (digit - '0');
        }
        return part.digits <= 2 || part.digits == 4 ? std::optional(part) : std::nullopt;
    }
    const std::string_view name(text.begin(), std::ranges::find_if_not(text, [](char letter) {
                                    return lower(letter) >= 'a' && lower(letter) <= 'z';
                                }));
    text.remove_prefix(name.size());
    for (int month = 0; month < 12 && name.size() >= 3; ++month) {
        if (months[month][0] == lower(name[0]) && is_one_of(name, {months[month].substr(0, name.size())})) {
            return DatePart{month + 1, 0};
        }
    }
    return std::nullopt;
}

/// Adds what follows the day: nothing, or a time in ISO's form or with AM or PM.
std::optional<Date> with_time(Date date, std::string_view time) {
    if (time.empty()) {
        return date;
    }
    take(time, ",");
    const std::string_view half = time.substr(std::max<std::size_t>(time.size(), 2) - 2);
    const bool twelve_hours = is_one_of(half, {"am", "pm"});
    time.remove_suffix(twelve_hours ? 2 : 0);
    const auto clock =
        Date::parse(fmt::format("2000-01-01{}", time.substr(0, time.find_last_not_of(' ') + 1)));
    if (!clock || time.find(':') == npos) {
        return std::nullopt;
    }
    constexpr double noon = 12 * 3600;
    date.second = clock->second;
    if (twelve_hours) {
        date.second += (lower(half[0]) == 'p' ? noon : 0) - (clock->second >= noon ? noon : 0);
    }
    return date;
}

/// 2024/01/31, 31.01.2024, 1/31/2024, 31 Jan 2024 or Jan 31, 2024. The year has four digits.
std::optional<Cell> local_date_in(std::string_view text, Reading reading) {
    std::array<DatePart, 3> parts;
    std::array<char, 3> before{};
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (index > 0) {
            if (text.empty() || std::string_view("/.-, ").find(text[0]) == npos) {
                return std::nullopt;
            }
            before[index] = text[0];
            text = trimmed(text.substr(1));
        }
        const auto part = take_part(text);
        if (!part) {
            return std::nullopt;
        }
        parts[index] = *part;
    }
    const auto [first, second, third] = parts;
    const bool named = first.digits == 0 || second.digits == 0;
    if ((!named && (before[1] != before[2] || before[1] == ' ' || before[1] == ',')) || third.digits == 0) {
        return std::nullopt;
    }
    if (first.digits == 4) {
        return dated(Form::date, with_time({first.number, second.number, third.number}, text));
    }
    if (third.digits != 4) {
        return std::nullopt;
    }
    Form form = Form::date_unsure;
    bool day_first = reading != Reading::month_first;
    if (named || first.number == second.number) {
        form = Form::date;
        day_first = first.digits != 0;
    } else if (first.number > 12 || second.number > 12 || before[1] == '.') {
        day_first = second.number <= 12;
        form = day_first ? Form::day_first : Form::month_first;
    }
    return dated(form, with_time({third.number, (day_first ? second : first).number,
                                  (day_first ? first : second).number},
                                 text));
}

}  // namespace

std::optional<Cell> date_in(std::string_view text, Reading reading) {
    if (text.size() < 8 || text.size() > 48) {
        return std::nullopt;
    }
    if (is_digit(text[0]) && text[4] == '-' && (text[7] == '-' || text[6] == '-')) {
        if (const auto iso = dated(Form::date, Date::parse(text))) {
            return iso;
        }
    }
    return local_date_in(text, reading);
}

}  // namespace terascope::transport::text
