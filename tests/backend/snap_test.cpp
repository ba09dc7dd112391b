#include "mining/snap/snap.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>

#include "app/client/process.hpp"
#include "mining/snap/points.hpp"
#include "mining/snap/rows.hpp"
#include "tests/programs/processes.hpp"
#include "tests/programs/programs.hpp"
#include "tests/support/columns.hpp"
#include "tests/support/table_file.hpp"
#include "transport/open/open.hpp"
#include "transport/support/hash.hpp"

namespace terascope::test {
namespace {

using RowNumbers = std::vector<std::uint64_t>;
using testing::ElementsAre;
using testing::HasSubstr;

/// Enough rows for many blocks, and for offsets that are too large to skip by keeping keys.
class Snaps : public testing::Test {
protected:
    Snaps() {
        for (std::uint64_t row = 0; row < 200'000; ++row) {
            table[0].values.push_back(static_cast<double>(row));
            table[1].values.push_back(row % 7 == 0 ? NAN : std::sin(static_cast<double>(row)));
            table[2].values.push_back(static_cast<double>(row * row % 5) - 1);
            if (row % 10 != 3) {
                passing.push_back(row);
            }
        }
        write_table(folder / "t.h5", table);
        scope.where = "row % 10 != 3";
        scope.derived = {{"word", "if(k < 0, 'pear', if(k == 0, missing, 'fig'))"}};
    }

    [[nodiscard]] RowNumbers sample(std::size_t size, std::uint64_t seed) const {
        std::map<std::uint64_t, std::uint64_t> by_hash;
        for (const std::uint64_t row : passing) {
            by_hash[transport::seeded_hash(seed, row)] = row;
        }
        RowNumbers rows;
        for (auto next = by_hash.begin(); next != by_hash.end() && rows.size() < size; ++next) {
            rows.push_back(next->second);
        }
        std::ranges::sort(rows);
        return rows;
    }

    static RowNumbers rows_in(const std::string& path) {
        const auto catalogue = transport::open_catalogue({.locations = {path}}, {});
        const auto numbers =
            numbers_in(*catalogue->open(catalogue->tables()[0].name, transport::BlockOrder::rows), "row");
        return {numbers.begin(), numbers.end()};
    }

    ScratchFolder folder;
    std::vector<TestColumn> table{
        {"row", {}, transport::ValueType::int64}, {"x"}, {"k", {}, transport::ValueType::int16}};
    RowNumbers passing;
    mining::Scope scope = scope_of(folder / "t.h5");
};

TEST_F(Snaps, FilesAreTheSameForAnyRanksThreadsAndMemory) {
    app::BackEnd plain(launch(1, 1));
    app::BackEnd spread(launch(3, 2, 4U << 20U));
    for (const auto& [name, size] : {std::pair("all.csv", 200'000), {"many.h5", 100'000}, {"few.fits", 10}}) {
        const auto query = snap_query(scope, {}, {.output = folder / name, .sample = size, .seed = 5});
        const auto snap = answer<mining::Snap>(plain, query);
        EXPECT_EQ(snap.rows, passing.size());
        EXPECT_EQ(snap.columns, 4);
        EXPECT_TRUE(rows_in(folder / name) == sample(size, 5)) << name;
        const std::string bytes = read_file(folder / name);
        EXPECT_EQ(answer<mining::Snap>(spread, query).written, std::min<std::size_t>(size, passing.size()));
        EXPECT_TRUE(read_file(folder / name) == bytes) << name;
    }
}

TEST(Sampling, EverySubsetIsAsLikely) {
    // Two of five rows, under 20,000 seeds: chi-squared with 9 degrees of freedom.
    std::map<int, int> seen;
    for (std::uint64_t seed = 0; seed < 20'000; ++seed) {
        std::array rows{0, 1, 2, 3, 4};
        std::ranges::sort(rows, {}, [&](int row) { return transport::seeded_hash(seed, row); });
        ++seen[1 << rows[0] | 1 << rows[1]];
    }
    double chi_squared = 0;
    for (const auto& [subset, count] : seen) {
        chi_squared += std::pow(count - 2000, 2) / 2000;
    }
    EXPECT_EQ(seen.size(), 10);
    EXPECT_LT(chi_squared, 28);
}

TEST_F(Snaps, TheCommandWritesWhatItMayAndNoMore) {
    const std::string input = folder / "t.h5";
    const Outcome done = run_terascope(
        {"snap", input, "--where", "row < 2", "--columns", "row,k * 2", "-o", folder / "a.csv"});
    EXPECT_THAT(done.output, HasSubstr("Wrote 2 rows"));
    EXPECT_EQ(read_file(folder / "a.csv"), "row,\"k * 2\"\n0,-2\n1,0\n");
    for (const char* name : {"none.h5", "none.fits"}) {
        EXPECT_EQ(run_terascope({"snap", input, "--where", "row < 0", "-o", folder / name}).status, 0);
        EXPECT_THAT(rows_in(folder / name), testing::IsEmpty());
    }
    std::filesystem::create_symlink(input, folder / "link.h5");
    EXPECT_THAT(run_terascope({"snap", input, "-o", folder / "link.h5"}).errors,
                HasSubstr("it is being read"));
    EXPECT_EQ(run_terascope({"snap", input, "-o", folder / "a.xlsx"}).status, 2);
    EXPECT_THAT(run_terascope({"snap", input, "--columns", "row * 10^14", "-o", folder / "a.csv"}).errors,
                HasSubstr("cannot hold"));
    EXPECT_THAT(read_file(folder / "a.csv"), testing::StartsWith("row,"));
}

TEST(Snap, LeavesNothingWhenItsProgramIsEnded) {
    const ScratchFolder folder;
    {
        const app::Process command({{program_path("terascope"), "snap", "demo:", "-o", folder / "a.csv"}});
        ASSERT_TRUE(eventually([&] { return !std::filesystem::is_empty(folder.path()); }));
    }
    EXPECT_TRUE(eventually([&] { return std::filesystem::is_empty(folder.path()); }));
}

TEST_F(Snaps, PagesFollowEachOrder) {
    app::BackEnd back_end(launch(2));
    const std::map<std::string, std::function<double(std::uint64_t)>> keys{
        {"", [](std::uint64_t) { return 0.0; }},
        {"x", [&](std::uint64_t row) { return table[1].values[row]; }},
        {"k", [&](std::uint64_t row) { return table[2].values[row]; }},
        {"word", [&](std::uint64_t row) { return table[2].values[row] == 0 ? NAN : -table[2].values[row]; }},
    };
    for (const auto& [sort, key] : keys) {
        for (const bool descending : {false, true}) {
            std::vector<std::pair<double, std::uint64_t>> expected;
            for (const std::uint64_t row : passing) {
                const double value = key(row);
                expected.emplace_back(std::isnan(value) ? INFINITY : value * (descending ? -1 : 1), row);
            }
            std::sort(expected.begin(), expected.end());
            for (const std::size_t offset : {0, 14'700, 107'990, 179'990, 500'000}) {
                SCOPED_TRACE(fmt::format("{} {} {}", sort, descending, offset));
                const auto page = answer<mining::RowPage>(
                    back_end, rows_query(scope, {"row"}, {offset, 100, sort, descending}));
                EXPECT_EQ(page.total, passing.size());
                ASSERT_EQ(page.cells.size(),
                          std::min<std::size_t>(100, expected.size() - std::min(offset, expected.size())));
                for (std::size_t index = 0; index < page.cells.size(); ++index) {
                    ASSERT_EQ(page.row_numbers[index], expected[offset + index].second);
                    ASSERT_THAT(page.cells[index], ElementsAre(std::to_string(page.row_numbers[index])));
                }
            }
        }
    }
    const auto given = answer<mining::RowPage>(
        back_end, rows_query(scope, {}, {.row_numbers = {140'000, 13, 0, 999'999, 21}}));
    EXPECT_THAT(given.row_numbers, ElementsAre(0, 21, 140'000));
    EXPECT_THAT(given.cells.at(0), testing::UnorderedElementsAre("0", "", "-1", "pear"));
}

TEST_F(Snaps, PointsAreTheSampleThatASnapWrites) {
    app::BackEnd back_end(launch(2));
    for (const std::uint64_t limit : {0, 1000, 1'000'000}) {
        const auto points =
            answer<mining::Points>(back_end, points_query(scope, {"row", "word"}, {limit, 9, "x > 0"}));
        EXPECT_EQ(points.total, passing.size());
        EXPECT_EQ(points.sampled(), limit < passing.size());
        ASSERT_TRUE(points.row_numbers == sample(limit, 9));
        for (std::size_t index = 0; index < points.size(); index += 7) {
            const std::uint64_t row = points.row_numbers[index];
            ASSERT_EQ(points.columns[0].values[index], row);
            ASSERT_EQ(points.selected[index], table[1].values[row] > 0);
            if (const double k = table[2].values[row]; k != 0) {
                ASSERT_EQ(points.columns[1].labels.at(static_cast<int>(points.columns[1].values[index])),
                          k < 0 ? "pear" : "fig");
            }
        }
    }
}

}  // namespace
}  // namespace terascope::test
