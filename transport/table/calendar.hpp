#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace terascope::transport {

struct Date {
    int year = 1970;
    int month = 1;
    int day = 1;
    double second = 0;  ///< Of the day, in UTC. A zone's offset can take it below 0 or past a day.

    /// ISO 8601 and CF's looser form: "2001-02-30", "1-1-1 0:0:0", "2023-03-01T12:00:00.5Z",
    /// "1990-01-01 00:00 -6:00". Whether the day exists is for a calendar to say. Quick enough to
    /// call for every cell of a file.
    [[nodiscard]] static std::optional<Date> parse(std::string_view text) noexcept;
};

enum class Calendar : std::uint8_t { standard, proleptic_gregorian, julian, no_leap, all_leap, day_360 };

/// The meaning of a date column's numbers: CF's "days since 1850-01-01" in one of CF's calendars.
/// Whole months and years are those of the calendar.
class TimeUnits {
public:
    /// Empty if `units` is not of that form or the calendar is unknown. No calendar means standard.
    [[nodiscard]] static std::optional<TimeUnits> parse(std::string_view units, std::string_view calendar);

    /// Empty if the value is not finite or is beyond any sensible year.
    [[nodiscard]] std::optional<Date> date(double value) const noexcept;
    /// Empty if the calendar has no such day.
    [[nodiscard]] std::optional<double> value(const Date& date) const noexcept;

    /// From 1, for a day that the calendar has.
    [[nodiscard]] int day_of_year(const Date& date) const noexcept;

    /// "2001-02-30", with "T12:00:00" and a fraction only where they are not zero; empty for no date.
    [[nodiscard]] std::string format(double value) const;

    [[nodiscard]] Calendar calendar() const noexcept { return calendar_; }
    /// Empty for months and years, whose length varies.
    [[nodiscard]] std::optional<double> seconds_per_unit() const noexcept;

private:
    Calendar calendar_ = Calendar::standard;
    Date origin_;
    double unit_seconds_ = 0;
    int unit_months_ = 0;
};

/// The units and calendar of dates that were read from text.
inline constexpr std::string_view text_date_units = "seconds since 1970-01-01";
inline constexpr std::string_view text_date_calendar = "proleptic_gregorian";

}  // namespace terascope::transport
