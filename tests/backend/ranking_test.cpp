#include "mining/algorithms/ranking.hpp"

#include <gmock/gmock.h>

#include "mining/algorithms/profile.hpp"
#include "tests/programs/programs.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/table_file.hpp"

namespace terascope::test {
namespace {

using mining::Measure;
using mining::Ranking;

TEST(Ranking, SpearmanIsExactOnASmallTableAndCloseOnALargeOne) {
    for (const auto& [rows, tolerance] : {std::pair{20'000, 1e-9}, {200'000, 2e-3}}) {
        const ScratchFolder folder;
        const auto table = awkward_columns(8, rows, 8);
        write_table(folder / "t.h5", table);
        std::vector<Doubles> ranks(table.size());
        std::ranges::transform(table, ranks.begin(),
                               [](const TestColumn& column) { return reference_ranks(column.values); });
        app::BackEnd back_end(launch(2));
        const auto ranking =
            answer<Ranking>(back_end, ranking_query(scope_of(folder / "t.h5"), {}, Measure::spearman, ""));
        ASSERT_EQ(ranking.pairs.size(), 28U);
        for (const mining::RankedPair& pair : ranking.pairs) {
            EXPECT_PRED3(close, pair.score, Reference(ranks[pair.x], ranks[pair.y]).r, tolerance)
                << pair.x << ", " << pair.y;
        }
    }
}

TEST(Ranking, EachMeasureFindsItsOwnKindOfPair) {
    std::vector<TestColumn> table{{"x"}, {"straight"}, {"curved"}, {"a"}, {"b"}};
    const auto noise = awkward_columns(9, 20'000, 1).front().values;
    for (std::size_t row = 0; row + 3 < noise.size(); ++row) {
        const double x = noise[row];
        const double b = x > 1 ? noise[row + 2] : noise[row + 3];
        const std::array values{x, x + noise[row + 1], std::abs(x), noise[row + 2], b};
        for (std::size_t column = 0; column < table.size(); ++column) {
            table[column].values.push_back(values.at(column));
        }
    }
    const ScratchFolder folder;
    write_table(folder / "t.h5", table);
    app::BackEnd back_end(launch());
    const auto best = [&](std::vector<std::string> columns, Measure measure, const std::string& selection) {
        const auto ranking = answer<Ranking>(
            back_end, ranking_query(scope_of(folder / "t.h5"), std::move(columns), measure, selection));
        const mining::RankedPair& pair = ranking.pairs.at(0);
        return std::pair(ranking.columns[pair.x].name + " " + ranking.columns[pair.y].name, pair.score);
    };
    EXPECT_EQ(best({"x", "straight", "curved", "a", "b"}, Measure::pearson, "").first, "x straight");
    EXPECT_EQ(best({"x", "straight", "curved", "a", "b"}, Measure::mutual_information, "").first, "x curved");
    EXPECT_THAT(
        best({"x", "straight", "a", "b"}, Measure::change, "x > 1"),
        testing::Pair("a b", testing::DoubleNear(1 - Reference(table[3].values, table[4].values).r, 1e-9)));
}

TEST(Profile, OnlyFarTailsAreLeftOutOfTheDefaultRange) {
    auto table = awkward_columns(10, 100'000, 1);
    table.push_back({"spiked", table[0].values});
    table[1].values[77] = 1e20;
    const ScratchFolder folder;
    write_table(folder / "t.h5", table);
    app::BackEnd back_end(launch(2));
    const auto profiles = answer<std::vector<mining::Profile>>(
        back_end, mining::profile_query(scope_of(folder / "t.h5"), {"c0", "spiked"}));
    const Reference bell(table[0].values, table[0].values);
    EXPECT_EQ(profiles.at(0).low, bell.min_x);
    EXPECT_EQ(profiles.at(0).high, bell.max_x);
    EXPECT_EQ(profiles.at(1).low, bell.min_x);
    EXPECT_EQ(profiles.at(1).max, 1e20);
    EXPECT_THAT(profiles.at(1).high, testing::AllOf(testing::Gt(4), testing::Le(bell.max_x)));
}

TEST(Profile, ACoordinateListsItsLevels) {
    app::BackEnd back_end(launch(3));
    const auto profiles = answer<std::vector<mining::Profile>>(
        back_end, mining::profile_query(scope_of("demo:190000"), {"time", "rain", "lat"}));
    EXPECT_THAT(profiles.at(0).levels, testing::ElementsAre(0, 6, 12));
    EXPECT_THAT(profiles.at(1).levels, testing::IsEmpty());
    EXPECT_THAT(profiles.at(2).levels, testing::SizeIs(180));
}

}  // namespace
}  // namespace terascope::test
