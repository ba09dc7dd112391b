#include "transport/expression/expression.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "tests/support/memory_table.hpp"
#include "transport/expression/names.hpp"
#include "transport/support/error.hpp"

namespace terascope::transport {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Expressions : public testing::Test {
protected:
    /// The rows that pass, as digits.
    std::string passing(std::string_view text, std::span<const Definition> definitions = {}) {
        std::string digits;
        for (const std::size_t row : table.selected(Expression::filter(text, table, definitions))) {
            digits += std::to_string(row);
        }
        return digits;
    }

    /// Each row's value, with _ for missing.
    std::string shown(std::string_view text) {
        Expression expression(text, table);
        const std::vector<double> numbers = table.numbers(expression);
        std::array<std::int64_t, 6> exact{};
        std::array<std::uint8_t, 6> gaps{};
        const ValueType type = expression.column().type;
        if (is_integer(type)) {
            expression.integers(table, {0, 6}, exact.data(), gaps.data());
        }
        std::string all;
        for (std::size_t row = 0; row < 6; ++row) {
            all += row > 0 ? " " : "";
            if (is_integer(type) ? gaps[row] != 0 : std::isnan(numbers[row])) {
                all += '_';
            } else if (expression.categories()) {
                all += expression.categories()->text(static_cast<std::int32_t>(exact[row]));
            } else if (type == ValueType::uint64) {
                all += std::to_string(static_cast<std::uint64_t>(exact[row]));
            } else {
                all += is_integer(type) ? std::to_string(exact[row]) : fmt::format("{}", numbers[row] + 0.0);
            }
        }
        return all;
    }

    std::string mistake(std::string_view text, std::span<const Definition> definitions = {}) {
        try {
            return "passes " + passing(text, definitions);
        } catch (const Error& error) {
            return error.what();
        }
    }

    test::MemoryTable table = test::table_of_every_kind();
};

using Case = std::pair<const char*, const char*>;

TEST_F(Expressions, FiltersPassTheRightRows) {
    const Case cases[] = {
        {"x > 0", "234"},
        {"0 < x <= 3", "23"},
        {"x != 0", "0234"},
        {"x = 3", "3"},
        {"x < inf", "0123"},
        {"x > inf", ""},
        {"x > 0 & n < 6", "2"},
        {"x>0 && !(n<6) || n<0", "034"},
        {"~(x > 0) | (n == 1)", "012"},
        {"x > 0 AND NOT ok", "3"},
        {"ok", "024"},
        {"ok == false", "13"},
        {"x >= n", "014"},
        // Missing is neither true nor false.
        {"not x > 0", "01"},
        {"not istrue(x > 0)", "015"},
        {"x > 0 or true", "012345"},
        {"not (x > 0 and false)", "012345"},
        {"ismissing(kind)", "5"},
        {"isnan(sqrt(x))", "05"},
        {"isfinite(x)", "0123"},
        // A float32 is the number that it prints as.
        {"f == 0.1", "0"},
        {"f <= 0.2", "014"},
        {"f > 0.3", "3"},
        {"0.100000001 == f", "0"},
        {"-f == -0.1", "0"},
        {"f >= 16777217", ""},
        {"f == 0.10000000149011612", "0"},
        {"f < 1e300", "01234"},
        {"f in (0.1, 0.3)", "02"},
        // Integers are exact.
        {"id == 9007199254740993", "1"},
        {"id > 9007199254740992", "13"},
        {"id < -9007199254740992", "24"},
        {"id == -9223372036854775808", "4"},
        {"u == 18446744073709551615", "2"},
        {"u > id", "234"},
        {"u == id", "1"},
        {"id > 9007199254740992.0", "13"},
        {"id == float(id)", "04"},
        {"id + 1 > id", "01234"},
        {"id % 2 == 1", "123"},
        {"u < 1e30", "01234"},
        {"id < x", "24"},
        {"(n & 0x4) != 0", "34"},
        {"u >> 63 == 1", "23"},
        {"id in (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 9007199254740993)", "1"},
        // Texts.
        {"kind == 'oak'", "04"},
        {"'oak' != kind", "123"},
        {"kind == \"x\"", "3"},
        {"kind == 'it''s'", "2"},
        {"kind == 'ash'", ""},
        {"kind != 'ash'", "01234"},
        {"kind in ['oak', \"x\"]", "034"},
        {"kind not in ('oak')", "123"},
        {"kind == other", "134"},
        {"kind < 'j'", "12"},
        {"lower(kind) == 'elm'", "1"},
        {"contains(kind, 'a')", "04"},
        {"startswith(kind, 'it') or endswith(kind, 'lm')", "12"},
        {"\"kind\" == 'x'", "3"},
        // Dates.
        {"time == '2001-02-30'", "2"},
        {"date(time) == '2001-02-30'", "23"},
        {"time == '2001-02-30T13:00'", "3"},
        {"'2001-02-01' <= time < '2001-03-01'", "123"},
        {"2001-2-1 <= time < 2001-03-01", "123"},
        {"time == 2001-02-30T13:00", "3"},
        {"month(time) == 2", "123"},
        {"year(time) > 2001", "4"},
        {"time - '2001-02-29' >= 1", "234"},
        {"time > hours + 1", "24"},
        {"hours == '2001-02-30 13:00'", "3"},
        {"ns >= '2023-01-01'", "12"},
        {"ns == '2023-01-01T00:00:00.000000001'", "2"},
        // Names.
        {"p[0] > 4", "4"},
        {"grp/name/2 == 1", "1"},
        {"n-max == 1", "0"},
        {"x-n == 5", "0"},
        {"`x-n` == 5", "4"},
        {"2m<2", "0"},
        {"`air temp` == 2", "1"},
        {"\"air temp\" == 2", "1"},
        {"`a``b` == 3", "2"},
        {"`in` in[1,2]", "01"},
        {"inside(x, n, -1, -1, 4, -1, 4, 6)", "12"},
    };
    for (const auto& [text, rows] : cases) {
        EXPECT_EQ(mistake(text), std::string("passes ") + rows) << text;
    }
}

TEST_F(Expressions, GiveTheRightValues) {
    const Case cases[] = {
        {"air temp", "1 2 3 4 5 _"},
        {"-x^2 + 2**-1", "-3.5 0.5 0.25 -8.5 -inf _"},
        {"2^3^2 + 0*n", "512 512 512 512 512 _"},
        {"x^0", "1 1 1 1 1 _"},
        {"n*n*n*n*n", ""},
        {"n^4", "2401 0 1 1296 1152780773560811521 _"},
        {"n / 2", "-3.5 0 0.5 3 16383.5 _"},
        {"n // 2", "-4 0 0 3 16383 _"},
        {"7 % n", "0 _ 0 1 7 _"},
        {"mod(x - 180, 360)", "178 180 180.5 183 _ _"},
        {"id // 2 + 1",
         "4503599627370497 4503599627370497 -4503599627370496 4611686018427387904 -4611686018427387903 _"},
        {"max(u, 1) - 1", "0 9007199254740992 18446744073709551614 18446744073709551613 4 _"},
        {"id + 1", ""},
        {"u - 1", ""},
        {"abs(id)", ""},
        {"abs(n) * sign(x) + ok", "-6 0 2 6 32768 _"},
        {"clip(x, -1, 1)", "-1 0 0.5 1 1 _"},
        {"round(x / 3, 2)", "-0.67 0 0.17 1 inf _"},
        {"floor(log10(10^(p[0] + 0.0)))", "1 2 3 4 5 _"},
        {"x > 0 ? n : missing", "_ _ 1 6 32767 _"},
        {"if(ok, id, 0)", "9007199254740992 0 -9007199254740993 0 -9223372036854775808 _"},
        {"where(n > 0, kind, \"n\")", "n n it's x oak _"},
        {"coalesce(kind, 'none')", "oak Elm it's x oak none"},
        {"coalesce(sqrt(n - 6), x, 9) > 1", "0 0 0 0 1 1"},
        {"length(kind)", "3 3 4 1 3 _"},
        {"dayofyear(time) * 100 + hour(time)", "100 5900 6000 6013 100 _"},
    };
    for (const auto& [text, values] : cases) {
        if (*values == '\0') {
            EXPECT_THROW(shown(text), Error) << text << " is past 64 bits";
        } else {
            EXPECT_EQ(shown(text), values) << text;
        }
    }
}

TEST_F(Expressions, DescribeTheirResults) {
    const std::vector<Definition> definitions{{"later", "time + 1"}, {"broken", "("}, {"x", "x - x"}};
    const Column later = Expression("later", table, definitions).column();
    EXPECT_EQ(std::tie(later.name, later.kind, later.calendar), std::tuple("later", Kind::date, "360_day"));
    EXPECT_EQ(Expression("time - hours", table).column().units, "days");
    EXPECT_EQ(Expression("x", table, definitions).column().units, "m");
    EXPECT_EQ(passing("x == 0", definitions), "0123");
    EXPECT_EQ(Expression(" `air temp` ", table).column().name, "air temp");
    EXPECT_EQ(Expression("(f)", table).plain_column(), 1);
    EXPECT_EQ(Expression("float(id)", table).plain_column(), std::nullopt);
}

TEST_F(Expressions, MistakesAreShownWhereTheyAre) {
    EXPECT_EQ(
        mistake("kind == 'é' and tiem > 3"),
        "There is no column \"tiem\". The nearest is time.\n  kind == 'é' and tiem > 3\n                  ^");
    const Case cases[] = {
        {"airtemp > 1", "The nearest is `air temp`"},
        {"sqr(x) > 1", "The nearest is sqrt"},
        {"x >", "Expected a column"},
        {"(x > 1", "Expected \")\""},
        {"x > 1)", "out of place"},
        {"air temp > 1", "backticks"},
        {"kind == 'a", "never closed"},
        {"x $ 1", "no meaning"},
        {"x > 1.2.3", "not a number"},
        {"x + 1", "true or false"},
        {"kind > 1", "not a text"},
        {"atan2(x) > 1", "takes 2 arguments, not 1"},
        {"time > '2001-01-31'", "360_day calendar has no day"},
        {"time > '2001'", "not a date"},
        {"year(x) > 1", "dates"},
        {"time > ns", "no common measure"},
        {"x == nan", "ismissing"},
        {"n & 4 == 0", "(flags & 4)"},
        {"\"knd\" == 'a'", "Both sides"},
        {"id * id * id > 0", "overflowed"},
        {"inside(x, n, 0, 0, 1, x, 2, 2)", "fixed"},
        {"", "Expected a column"},
    };
    for (const auto& [text, message] : cases) {
        EXPECT_THAT(mistake(text), HasSubstr(message)) << text;
    }
    const std::vector<Definition> circular{{"first", "second + 1"}, {"second", "first"}};
    EXPECT_THAT(mistake("second > 0", circular),
                HasSubstr("In the definition of first: There is no column \"second\""));
}

TEST_F(Expressions, LongOnesWorkAndDeepOnesAreRefused) {
    std::string chain = "n == -7";
    std::string list = "n in (6";
    for (int value = 10; value < 5000; ++value) {
        chain += fmt::format(" or n == {}", value);
        list += fmt::format(", {}", value);
    }
    EXPECT_EQ(passing(chain), "0");
    EXPECT_EQ(passing(list + ")"), "3");
    EXPECT_LT(mistake(chain + " oops").size(), 300);

    std::vector<Definition> doubling{{"d0", "x"}};
    for (int level = 1; level <= 1000; ++level) {
        doubling.push_back({fmt::format("d{}", level), fmt::format("d{0} + d{0}", level - 1)});
    }
    EXPECT_EQ(passing("d1000 == 2^999", doubling), "2");
    EXPECT_THAT(columns_named("d1000", {&table.table(), 1}, doubling), ElementsAre("x"));

    EXPECT_EQ(passing(std::string(200, '(') + "ok" + std::string(200, ')')), "024");
    for (const char opening : {'(', '-', '!'}) {
        EXPECT_THAT(mistake(std::string(10'000, opening) + "x"), HasSubstr("limit of 256"));
    }
    EXPECT_THAT(mistake(std::string(2'000'000, 'x')), HasSubstr("limit of 1 MiB"));
}

TEST_F(Expressions, RangesSpareFetches) {
    for (const char* settled :
         {"f > 2e7", "abs(f) * 2 < 0", "n > 40000 or f < -2", "year(time) == 1999", "mod(p[0], 360) > 6",
          "inside(f, n, -9, 0, -8, 0, -8, 1)", "id > 1e19", "not istrue(f < -5)"}) {
        EXPECT_THAT(passing(settled), testing::AnyOf("", "012345")) << settled;
        EXPECT_THAT(table.fetched, IsEmpty()) << settled;
    }
    table.ranged.clear();
    EXPECT_EQ(passing("n < -9 and f > 0"), "");
    EXPECT_THAT(table.ranged, ElementsAre("n"));
    EXPECT_EQ(passing("not istrue(n < -9) and f < 0"), "4");
    EXPECT_THAT(table.fetched, ElementsAre("f"));
    EXPECT_EQ(passing("x > 1e308"), "4");
}

TEST_F(Expressions, NamesAreFoundQuotedAndSplit) {
    const std::vector<Definition> definitions{{"unused", "f"}, {"twice", "2 * `air temp`"}};
    EXPECT_THAT(columns_named("twice + grp/name > x(1) or kind == 'n' $", {&table.table(), 1}, definitions),
                ElementsAre("air temp", "grp/name", "kind"));
    for (const Column& column : table.table().columns) {
        EXPECT_EQ(Expression("(" + quoted_name(column.name) + ")", table).plain_column(),
                  table.table().find(column.name));
    }
    EXPECT_EQ(passing("kind == " + quoted_text("it's")), "2");
    EXPECT_THAT(split_list("a, atan2(y, x), `b, c`,m[1,2], Jo's, k == ',',"),
                ElementsAre("a", "atan2(y, x)", "`b, c`", "m[1,2]", "Jo's", "k == ','"));
}

}  // namespace
}  // namespace terascope::transport
