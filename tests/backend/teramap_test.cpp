#include "mining/algorithms/teramap.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "tests/programs/programs.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/table_file.hpp"
#include "transport/support/error.hpp"

namespace terascope::test {
namespace {

using mining::TeraMap;

const Doubles& values_named(const std::vector<TestColumn>& table, const std::string& name) {
    return std::ranges::find(table, name, &TestColumn::name)->values;
}

void expect_columns_match(const TeraMap& map, const std::vector<TestColumn>& table, const Doubles& weights) {
    for (const mining::ColumnStatistics& column : map.columns) {
        SCOPED_TRACE(column.column.name);
        const Doubles& values = values_named(table, column.column.name);
        const Reference expected(values, values, weights);
        EXPECT_EQ(column.count, expected.count);
        EXPECT_PRED3(close, column.min, expected.min_x, 0);
        EXPECT_PRED3(close, column.max, expected.max_x, 0);
        EXPECT_PRED3(close, column.mean, expected.mean_x,
                     1e-12 * (column.max - column.min) + 4e-16 * std::abs(column.mean));
        EXPECT_PRED3(close, column.deviation, expected.deviation_x, 1e-9 * expected.deviation_x);
    }
}

void expect_map_matches(const TeraMap& map, const std::vector<TestColumn>& table,
                        const Doubles& weights = {}) {
    expect_columns_match(map, table, weights);
    EXPECT_EQ(map.pairs.size(), map.columns.size() * (map.columns.size() - 1) / 2);
    EXPECT_TRUE(std::ranges::is_sorted(map.pairs, std::greater(),
                                       [](const auto& pair) { return mining::strength(pair.r); }));
    for (const mining::PairStatistics& pair : map.pairs) {
        const mining::ColumnStatistics& first = map.columns[pair.x];
        const mining::ColumnStatistics& second = map.columns[pair.y];
        SCOPED_TRACE(first.column.name + ", " + second.column.name);
        const Doubles& x = values_named(table, first.column.name);
        const Doubles& y = values_named(table, second.column.name);
        const Reference expected(x, y, weights);
        ASSERT_EQ(pair.count, expected.count);
        ASSERT_PRED3(close, pair.r, expected.r, 1e-9);

        Doubles histogram(map.bins * map.bins);
        for (std::size_t row = 0; row < x.size(); ++row) {
            const auto x_bin = reference_bin(x[row], first.low, first.high, map.bins);
            const auto y_bin = reference_bin(y[row], second.low, second.high, map.bins);
            const double weight = weights.empty() ? 1 : weights[row];
            if (x_bin && y_bin && std::isfinite(weight)) {
                histogram[*x_bin * map.bins + *y_bin] += weight;
            }
        }
        ASSERT_TRUE(pair.histogram.empty() || pair.histogram == histogram);
        ASSERT_PRED3(close, pair.mutual_information, reference_information(histogram, map.bins), 1e-9);
    }
}

struct Layout {
    unsigned seed;
    std::size_t rows;
    unsigned ranks;
    unsigned threads;
    unsigned bins;
};

TEST(TeraMap, MatchesAPlainReferenceOnAnyRanksAndThreads) {
    for (const Layout& layout : {Layout{1, 70'001, 1, 1, 64},
                                 {1, 70'001, 1, 5, 64},
                                 {2, 90'000, 3, 2, 16},
                                 {3, 1, 2, 1, 64},
                                 {4, 300, 1, 2, 300}}) {
        SCOPED_TRACE(testing::Message()
                     << layout.rows << " rows on " << layout.ranks << " by " << layout.threads);
        const ScratchFolder folder;
        const auto table = awkward_columns(layout.seed, layout.rows, 12);
        write_table(folder / "t.h5", table);
        app::BackEnd back_end(launch(layout.ranks, layout.threads));
        const auto map =
            answer<TeraMap>(back_end, teramap_query(scope_of(folder / "t.h5"), {}, {layout.bins, true}));
        EXPECT_EQ(map.rows, layout.rows);
        ASSERT_EQ(map.columns.size(), 12U);
        EXPECT_EQ(map.pairs.back().histogram.size(), layout.bins * layout.bins);
        for (const auto& column : map.columns) {
            EXPECT_EQ(column.count + column.missing, layout.rows);
            EXPECT_TRUE(!(column.min < column.max) ||
                        (column.low == column.min && column.high == column.max));
        }
        expect_map_matches(map, table);
    }
}

TEST(TeraMap, FiltersAndWeights) {
    const ScratchFolder folder;
    auto table = awkward_columns(5, 60'000, 12);
    Doubles weights;
    for (std::size_t row = 0; row < 60'000; ++row) {
        weights.push_back(row % 97 == 0 ? NAN : static_cast<double>(1 + row % 9) / 4);
    }
    table.push_back({"w", weights});
    write_table(folder / "t.h5", table);
    std::uint64_t passing = 0;
    for (std::size_t row = 0; row < weights.size(); ++row) {
        const bool passes = table[0].values[row] > -0.5 && table[4].values[row] < 40'000.5;
        weights[row] = passes ? weights[row] : NAN;
        passing += passes ? 1 : 0;
    }

    mining::Scope scope = scope_of(folder / "t.h5");
    scope.where = "c0 > -0.5 and c4 < 40000.5";
    scope.weight = "w";
    app::BackEnd back_end(launch(2));
    const auto map = answer<TeraMap>(back_end, teramap_query(scope, {}, {.send_histograms = true}));
    EXPECT_EQ(map.rows, passing);
    expect_map_matches(map, table, weights);

    scope.where = "c0 > 99";
    const auto none = answer<TeraMap>(back_end, teramap_query(scope, {}, {.send_histograms = true}));
    EXPECT_EQ(none.rows, 0U);
    expect_map_matches(none, table, Doubles(weights.size(), NAN));
}

TEST(TeraMap, TwoHundredColumnsGoInBatchesWithinTheMemoryLimit) {
    const ScratchFolder folder;
    const auto table = awkward_columns(6, 400, 200);
    write_table(folder / "t.h5", table);
    app::BackEnd back_end(launch(1, 2, 100U << 20U));
    const mining::Scope scope = scope_of(folder / "t.h5");
    const auto map = answer<TeraMap>(back_end, teramap_query(scope, {}, {.bins = 16}));
    EXPECT_EQ(map.pairs.size(), 19'900U);
    expect_map_matches(map, table);

    EXPECT_THAT([&] { std::ignore = back_end.run(teramap_query(scope, {}, {.send_histograms = true})); },
                testing::ThrowsMessage<transport::Error>(testing::HasSubstr("It needs --memory")));
}

TEST(TeraMap, AChangedFileIsReadAgain) {
    const ScratchFolder folder;
    app::BackEnd back_end(launch());
    for (const Doubles& values : {Doubles{1, 2, 3}, Doubles{4, 5, 6, 9}}) {
        write_table(folder / "new.h5", {{"x", values}});
        std::filesystem::rename(folder / "new.h5", folder / "t.h5");
        const auto map = answer<TeraMap>(back_end, mining::teramap_query(scope_of(folder / "t.h5"), {}, {}));
        EXPECT_EQ(map.columns.at(0).max, values.back());
    }
}

}  // namespace
}  // namespace terascope::test
