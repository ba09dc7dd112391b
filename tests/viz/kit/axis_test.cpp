#include "viz/axes/axis.hpp"

#include <gmock/gmock.h>

#include <random>

#include "transport/support/error.hpp"
#include "viz/axes/numbers.hpp"
#include "viz/pane/brush.hpp"

namespace terascope::viz {
namespace {

using Texts = std::vector<std::string>;

Texts tick_labels(const Axis& axis, int most) {
    Texts labels;
    for (const Tick& tick : axis.ticks(most)) {
        labels.insert(labels.end(), tick.label.empty() ? 0 : 1, tick.label);
    }
    return labels;
}

Axis axis_over(double low, double high) {
    return {.choice = {"x", "x"}, .low = low, .high = high};
}

Axis days(double low, double high, const char* calendar) {
    Axis axis = axis_over(low, high);
    axis.column = {.kind = transport::Kind::date, .units = "days since 2000-01-01", .calendar = calendar};
    return axis;
}

TEST(Ticks, AreRoundAndShowTheDigitsThatDiffer) {
    EXPECT_EQ(tick_labels(axis_over(-1, 1), 4), (Texts{"−1.0", "−0.5", "0", "0.5", "1.0"}));
    EXPECT_EQ(tick_labels(axis_over(1e9, 1e9 + 2), 2), (Texts{"1000000000", "1000000001", "1000000002"}));
    EXPECT_EQ(tick_labels(axis_over(0, 4e-9), 2), (Texts{"0", "2e−9", "4e−9"}));
    EXPECT_EQ(tick_labels(Axis::plain("", 1, 5, true), 5), (Texts{"10", "100", "1000", "10⁴", "10⁵"}));
}

TEST(Ticks, FollowTheCalendar) {
    EXPECT_EQ(tick_labels(days(0, 1100, "360_day"), 4), (Texts{"2000", "2001", "2002", "2003"}));
    EXPECT_EQ(tick_labels(days(58, 60, "360_day"), 2), (Texts{"2000-02-29", "2000-02-30", "2000-03-01"}));
    EXPECT_EQ(tick_labels(days(0.5, 1.5, "standard"), 2), (Texts{"2000-01-01 12:00", "2000-01-02", "12:00"}));
}

TEST(Ticks, LieOnAnyAxisAndNeverRepeat) {
    std::mt19937_64 random(1);
    std::uniform_real_distribution<double> unit(0, 1);
    for (int trial = 0; trial < 2000; ++trial) {
        const double span = std::pow(10, 40 * unit(random) - 20);
        const double low = span * std::pow(10, 9 * unit(random)) * (unit(random) - 0.5);
        const Axis axis = axis_over(low, low + span);
        const std::vector<Tick> ticks = axis.ticks(6);
        ASSERT_TRUE(ticks.size() >= 2 && ticks.size() <= 8) << low << " + " << span;
        EXPECT_EQ(std::ranges::adjacent_find(ticks, {}, &Tick::label), ticks.end()) << low << " + " << span;
        EXPECT_TRUE(axis.fraction(ticks.front().position) > -1e-6 &&
                    axis.fraction(ticks.back().position) < 1 + 1e-6);
    }
}

TEST(Axis, TakesLimitsAndRefusesThoseThatCannotBe) {
    const mining::Profile profile{.count = 9, .min = 0, .max = 3, .low = 0, .high = 3};
    const Axis axis = Axis::of({"x", "x", true, true, "10 .."}, profile, {});
    EXPECT_EQ(axis.fraction(1), 1);
    EXPECT_EQ(axis.zoomed(0.5, 2), "1 .. 10000");
    EXPECT_THROW(std::ignore = Axis::of({"x", "x", true, false, "0 .. 1"}, profile, {}), transport::Error);
    for (const char* limits : {"3 .. 1", "low .. high", "5"}) {
        EXPECT_THROW(std::ignore = split_limits(limits), transport::Error) << limits;
    }
}

TEST(Brush, BecomesAShortExpression) {
    EXPECT_EQ(range_brush(axis_over(0, 100), 60.012, 20.4987).expression, "x >= 20.5 and x <= 60");
    EXPECT_EQ(range_brush(days(0, 3650, "noleap"), 31.2, 364.9).expression,
              "x >= '2000-02-01' and x <= '2001-01-01'");
    Axis texts = axis_over(-0.5, 2.5);
    texts.column.kind = transport::Kind::category;
    texts.labels = {"a", "it's", "c"};
    EXPECT_THAT(range_brush(texts, 0.8, 2.1).expression,
                testing::AllOf(testing::HasSubstr("'it''s'"), testing::HasSubstr("'c'"),
                               testing::Not(testing::HasSubstr("'a'"))));
}

TEST(Brush, KeepsAnOrFromSwallowingItsNeighbour) {
    EXPECT_EQ(both("a or b", "c"), "(a or b) and c");
    EXPECT_EQ(both("c", "a || b"), "c and (a || b)");
    EXPECT_EQ(both("(a or b)", "color == 'x or y'"), "(a or b) and color == 'x or y'");
    EXPECT_EQ(both("", "a or b"), "a or b");
}

}  // namespace
}  // namespace terascope::viz
