#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "tests/support/memory_table.hpp"
#include "tests/support/vector_widths.hpp"

namespace terascope::transport {
namespace {

/// A formula's text, and its values as plain scalar code works them out. A test is 0, 1 or NaN.
struct Worked {
    std::string text;
    std::vector<double> values;
};

struct Rule {
    const char* pattern;
    double (*value)(double, double);
};

double unless_missing(double a, double b, double value) {
    return std::isnan(a) || std::isnan(b) ? NAN : value;
}

double floor_modulo(double a, double b) {
    const double rest = std::fmod(a, b);
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

// None of these tells 0 from -0, which integers do not have.
const Rule number_rules[] = {
    {"({} + {})", [](double a, double b) { return a + b; }},
    {"({} - {})", [](double a, double b) { return a - b; }},
    {"({} * {})", [](double a, double b) { return a * b; }},
    {"({} / ({} + 0.0))", [](double a, double b) { return a / (b + 0.0); }},
    {"mod({}, {})", floor_modulo},
    {"min({}, {})", [](double a, double b) { return unless_missing(a, b, std::min(a, b)); }},
    {"max({}, {})", [](double a, double b) { return unless_missing(a, b, std::max(a, b)); }},
    {"coalesce({}, {})", [](double a, double b) { return std::isnan(a) ? b : a; }},
    {"abs({0})", [](double a, double) { return std::abs(a); }},
    {"(-{0})", [](double a, double) { return -a; }},
    {"sqrt({0})", [](double a, double) { return std::sqrt(a); }},
    {"floor({0})", [](double a, double) { return std::floor(a); }},
};
const Rule comparison_rules[] = {
    {"({} < {})", [](double a, double b) { return unless_missing(a, b, a < b); }},
    {"({} <= {})", [](double a, double b) { return unless_missing(a, b, a <= b); }},
    {"({} == {})", [](double a, double b) { return unless_missing(a, b, a == b); }},
    {"({} != {})", [](double a, double b) { return unless_missing(a, b, a != b); }},
    {"({} >= {})", [](double a, double b) { return unless_missing(a, b, a >= b); }},
    {"(-1 < {} < {})", [](double a, double b) { return a <= -1 ? 0 : unless_missing(a, b, a < b); }},
    {"ismissing({0})", [](double a, double) { return std::isnan(a) ? 1.0 : 0.0; }},
    {"({0} in (0,1,2,3,5,8,13,21,34,55,89,-1,-2.5))",
     [](double a, double) {
         return unless_missing(a, a,
                               std::set<double>{0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, -1, -2.5}.contains(a));
     }},
};
const Rule logic_rules[] = {
    {"({} and {})", [](double a, double b) { return a == 0 || b == 0 ? 0 : a * b; }},
    {"({} or {})", [](double a, double b) { return a == 1 || b == 1 ? 1 : a + b; }},
    {"(not {0})", [](double a, double) { return 1 - a; }},
    {"istrue({0})", [](double a, double) { return a == 1 ? 1.0 : 0.0; }},
};

/// Columns whose ranges are often narrow enough to settle a test, and formulas over them.
class RandomFormulas {
public:
    RandomFormulas(unsigned seed, std::size_t rows) : random_(seed), rows_(rows) {
        add_column<double>("a");
        add_column<float>("b");
        add_column<std::int16_t>("c");
        add_column<std::int64_t>("d");
    }

    Worked number(int depth) {
        if (depth == 0 || below(4) == 0) {
            const double constant = (below(40) - 20) / 2.0;
            return below(3) == 0 ? Worked{fmt::format("({})", constant), std::vector(rows_, constant)}
                                 : columns_[below(4)];
        }
        if (below(8) > 0) {
            return combined(number_rules, number(depth - 1), number(depth - 1));
        }
        Worked result = test(depth - 1);
        const Worked first = number(depth - 1);
        const Worked second = number(depth - 1);
        result.text = fmt::format("if({}, {}, {})", result.text, first.text, second.text);
        for (std::size_t row = 0; row < rows_; ++row) {
            double& value = result.values[row];
            value = unless_missing(value, value, value == 1 ? first.values[row] : second.values[row]);
        }
        return result;
    }

    Worked test(int depth) {
        return depth > 0 && below(2) == 0 ? combined(logic_rules, test(depth - 1), test(depth - 1))
                                          : combined(comparison_rules, number(depth), number(depth / 2));
    }

    test::MemoryTable table;

private:
    int below(std::size_t limit) { return static_cast<int>(random_() % limit); }

    Worked combined(std::span<const Rule> rules, Worked first, const Worked& second) {
        const Rule& rule = rules[below(rules.size())];
        first.text = fmt::format(fmt::runtime(rule.pattern), first.text, second.text);
        std::ranges::transform(first.values, second.values, first.values.begin(), rule.value);
        return first;
    }

    template <typename Value>
    void add_column(const std::string& name) {
        const int low = below(20) - 10;
        const int width = 1 + below(3) * below(8);
        const int missing_tenths = std::array{0, 0, 1, 10}[below(4)];
        const bool infinities = below(4) == 0;
        std::vector<Value> values;
        std::vector<std::size_t> missing;
        Worked& column = columns_.emplace_back(Worked{name});
        for (std::size_t row = 0; row < rows_; ++row) {
            double value = low + below(width);
            if constexpr (std::is_floating_point_v<Value>) {
                value = infinities && below(9) == 0 ? std::copysign(INFINITY, value) : value / 4;
            }
            values.push_back(static_cast<Value>(value));
            column.values.push_back(below(10) < missing_tenths ? NAN : value);
            if (std::isnan(column.values.back())) {
                missing.push_back(row);
            }
        }
        table.add({name}, values, missing);
    }

    std::mt19937 random_;
    std::size_t rows_;
    std::vector<Worked> columns_;
};

bool same_number(double a, double b) {
    return a == b || (std::isnan(a) && std::isnan(b));
}

TEST(ExpressionProperties, AgreeWithScalarCode) {
    unsigned seed = 0;
    int settled = 0;
    test::on_each_vector_width([&] {
        for (int round = 0; round < 600; ++round) {
            RandomFormulas formulas(++seed, round % 100 == 0 ? 2100 : 1 + round % 90);
            const Worked filter = formulas.test(3);
            SCOPED_TRACE(fmt::format("seed {}: {}", seed, filter.text));
            std::vector<std::size_t> expected;
            for (std::size_t row = 0; row < filter.values.size(); ++row) {
                if (filter.values[row] == 1) {
                    expected.push_back(row);
                }
            }
            ASSERT_EQ(formulas.table.selected(Expression::filter(filter.text, formulas.table)), expected);
            settled += formulas.table.fetched.empty() && !formulas.table.ranged.empty() ? 1 : 0;
            for (const Worked& worked : {filter, formulas.number(3)}) {
                ASSERT_TRUE(std::ranges::equal(formulas.table.numbers({worked.text, formulas.table}),
                                               worked.values, same_number))
                    << worked.text;
            }
        }
    });
    EXPECT_GT(settled, 100);
}

TEST(ExpressionProperties, FunctionsAreAccurateEverywhere) {
    std::vector<double> xs{0,     1,        -1,        1000, 1e-310, 709.5,    -740,
                           1e308, INFINITY, -INFINITY, NAN,  M_PI,   M_PI / 2, 100 * M_PI};
    std::mt19937_64 random(2);
    for (int index = 0; index < 3001; ++index) {
        const int exponent =
            index % 3 == 0 ? static_cast<int>(random() % 2000) - 1000 : static_cast<int>(random() % 16) - 4;
        xs.push_back(std::ldexp(std::uniform_real_distribution(-1.0, 1.0)(random), exponent));
    }
    test::MemoryTable table;
    table.add({"x"}, xs);
    const std::pair<const char*, double (*)(double)> functions[] = {
        {"exp(x)", ::exp},
        {"ln(x)", ::log},
        {"log2(x)", ::log2},
        {"log10(x)", ::log10},
        {"sin(x)", ::sin},
        {"cos(x)", ::cos},
        {"tan(x)", ::tan},
        {"arcsin(x)", ::asin},
        {"acos(x)", ::acos},
        {"atan(x)", ::atan},
        {"tanh(x)", ::tanh},
        {"ceil(x)", ::ceil},
        {"round(x)", ::rint},
        {"trunc(x)", ::trunc},
        {"hypot(x, x)", [](double x) { return std::hypot(x, x); }},
        {"mod(x, 360)", [](double x) { return floor_modulo(x, 360); }},
        {"x % -0.1", [](double x) { return floor_modulo(x, -0.1); }},
    };
    test::on_each_vector_width([&] {
        for (const auto& [text, reference] : functions) {
            const std::vector<double> values = table.numbers({text, table});
            for (std::size_t row = 0; row < xs.size(); ++row) {
                const double expected = reference(xs[row]);
                ASSERT_TRUE(same_number(values[row], expected) ||
                            std::abs(values[row] / expected - 1) < 1e-15)
                    << fmt::format("{} at {} is {}, not {}", text, xs[row], values[row], expected);
            }
        }
    });
}

TEST(ExpressionProperties, InsideAgreesWithCountingCrossings) {
    std::mt19937 random(3);
    for (const int corners : {3, 4, 5, 6, 9, 40, 500}) {
        // On a coarse lattice, many points lie on edges and level with corners.
        const auto coordinate = [&] {
            return 1e6 + static_cast<double>(random() % (corners % 2 == 0 ? 12 : 100'000));
        };
        std::vector<double> xs(2000);
        std::vector<double> ys(xs.size());
        std::ranges::generate(xs, coordinate);
        std::ranges::generate(ys, coordinate);
        std::string text = "inside(x, y";
        for (int corner = 0; corner < corners; ++corner) {
            text += fmt::format(", {}, {}", xs[corner], ys[corner]);
        }
        std::vector<std::size_t> expected;
        for (std::size_t row = 0; row < xs.size(); ++row) {
            int crossings = 0;
            for (int from = 0, to = corners - 1; from < corners; to = from++) {
                crossings +=
                    (ys[from] > ys[row]) != (ys[to] > ys[row]) &&
                    xs[row] - xs[from] < (xs[to] - xs[from]) * (ys[row] - ys[from]) / (ys[to] - ys[from]);
            }
            if (crossings % 2 == 1) {
                expected.push_back(row);
            }
        }
        test::MemoryTable table;
        table.add({"x"}, xs);
        table.add({"y"}, ys);
        EXPECT_FALSE(expected.empty());
        EXPECT_EQ(table.selected(Expression::filter(text + ")", table)), expected) << corners;
    }
}

}  // namespace
}  // namespace terascope::transport
