#include "transport/table/calendar.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace terascope::transport {
namespace {

TEST(Calendar, TurnsValuesIntoDatesAndBack) {
    const struct {
        const char* units;
        const char* calendar;
        double value;
        const char* date;
    } cases[] = {
        {"days since 2001-01-01", "360_day", 59, "2001-02-30"},
        {"days since 2000-01-01", "noleap", 59, "2000-03-01"},
        {"days since 2001-01-01", "366_day", 59, "2001-02-29"},
        {"days since 1900-01-01", "julian", 59, "1900-02-29"},
        {"days since 1900-01-01", "Gregorian", 59.5, "1900-03-01T12:00:00"},
        {"days since 1582-10-04", "standard", 1, "1582-10-15"},
        {"days since 1582-10-04", "proleptic_gregorian", 1, "1582-10-05"},
        {"hours since 1-1-1 00:00:0.0", "", 17067072, "1948-01-01"},
        {"days since 0001-01-01", "standard", -1, "-0001-12-31"},
        {"days since 0001-01-01", "proleptic_gregorian", -1, "0000-12-31"},
        {"hour since 0000-01-01 00:00:00", "", 366, "0000-01-16T06:00:00"},
        {"Days since 1850-1-1", "", 60000 + 1.0 / 24, "2014-04-11T01:00:00"},
        {"s since 1990-01-01 00:00 -6:00", "", 0.25, "1990-01-01T06:00:00.25"},
        {"ms since 1970-01-01T00:00:00Z", "", 1677672000123, "2023-03-01T12:00:00.123"},
        {"months since 1960-01-01", "", 13, "1961-02-01"},
        {"months since 1960-01-01", "360_day", 0.5, "1960-01-16"},
        {"months since 2001-01-31", "", 1, "2001-02-28"},
        {"years since 1850", "noleap", -2, "1848-01-01"},
    };
    for (const auto& each : cases) {
        SCOPED_TRACE(each.date);
        const auto units = TimeUnits::parse(each.units, each.calendar);
        ASSERT_TRUE(units);
        EXPECT_EQ(units->format(each.value), each.date);
        EXPECT_DOUBLE_EQ(units->value(Date::parse(each.date).value()).value(), each.value);
    }
}

TEST(Calendar, RefusesWhatIsNoDate) {
    for (const char* text : {"", "2001", "2001-13-01", "2001-01-32", "2001-01-011", "2001-01-01T", "1-2-3-4",
                             "2001-01-01 25:00", "2001-01-01 12:60", "2001-01-01x", "01/02/2001"}) {
        EXPECT_FALSE(Date::parse(text)) << text;
    }
    EXPECT_FALSE(TimeUnits::parse("days", ""));
    EXPECT_FALSE(TimeUnits::parse("metres since 2001-01-01", ""));
    EXPECT_FALSE(TimeUnits::parse("days since 2001-01-01", "lunar"));
    EXPECT_FALSE(TimeUnits::parse("days since 2001-02-30", ""));
    const auto units = TimeUnits::parse("days since 2001-01-01", "").value();
    for (const Date& date : {Date{1900, 2, 29}, Date{1582, 10, 10}, Date{0, 1, 1}, Date{2001, 4, 31}}) {
        EXPECT_FALSE(units.value(date)) << date.year;
    }
    EXPECT_EQ(units.format(NAN), "");
    EXPECT_EQ(units.format(1e20), "");
}

TEST(Calendar, EveryValueSurvivesItsText) {
    std::mt19937_64 random(1);
    for (const char* calendar :
         {"standard", "proleptic_gregorian", "julian", "noleap", "all_leap", "360_day"}) {
        const auto units = TimeUnits::parse("seconds since 1582-09-30 06:00", calendar).value();
        for (int round = 0; round < 2000; ++round) {
            const auto value = static_cast<double>(static_cast<std::int64_t>(random()) >> (26 + round % 20));
            ASSERT_EQ(units.value(Date::parse(units.format(value)).value()), value) << calendar;
        }
    }
}

}  // namespace
}  // namespace terascope::transport
