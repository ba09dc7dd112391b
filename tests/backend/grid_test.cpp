#include "mining/grid/grid.hpp"

#include <gmock/gmock.h>

#include "mining/grid/brush_index.hpp"
#include "tests/programs/programs.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/table_file.hpp"

namespace terascope::test {
namespace {

using mining::Grid;
using mining::GridAxis;
using mining::Grids;

class GridTest : public testing::Test {
protected:
    GridTest() { write_table(folder / "t.h5", table); }

    [[nodiscard]] const Doubles& column(const std::string& name) const {
        return table.at(std::stoul(name.substr(1))).values;
    }

    /// Rows count for their weight, and not at all if it is NaN.
    [[nodiscard]] Grid plain_grid(const std::vector<GridAxis>& axes, const std::string& mean,
                                  const Doubles& weights) const {
        std::size_t cells = 1;
        for (const GridAxis& axis : axes) {
            cells *= axis.bins;
        }
        Grid grid{.counts = Doubles(cells), .means = Doubles(mean.empty() ? 0 : cells)};
        for (std::size_t row = 0; row < weights.size(); ++row) {
            bool finite = std::isfinite(weights[row]) && (mean.empty() || std::isfinite(column(mean)[row]));
            bool inside = true;
            std::size_t cell = 0;
            for (const GridAxis& axis : axes) {
                const auto bin = reference_bin(column(axis.column)[row], axis.low, axis.high, axis.bins);
                finite = finite && std::isfinite(column(axis.column)[row]);
                inside = inside && bin;
                cell = cell * axis.bins + bin.value_or(0);
            }
            (inside ? grid.binned : grid.outside) += finite ? 1 : 0;
            if (finite && inside) {
                grid.counts[cell] += weights[row];
                if (!mean.empty()) {
                    grid.means[cell] += weights[row] * column(mean)[row];
                }
            }
        }
        std::ranges::transform(grid.means, grid.counts, grid.means.begin(), std::divides());
        return grid;
    }

    const ScratchFolder folder;
    const std::vector<TestColumn> table = awkward_columns(7, 50'000, 12);
    mining::Scope scope = scope_of(folder / "t.h5");
};

TEST_F(GridTest, EveryViewMatchesAPlainReference) {
    const std::vector<GridAxis> axes{
        {"c0", 50}, {"c3", 8, -4, 4}, {"c5", 11, mining::undefined, 283}, {"c9", 3}, {"c11", 5}};
    const std::vector<mining::GridView> views{{{0}},          {{1, 0}}, {{2, 1}, "c6"}, {{3, 2, 1}, "c0"},
                                              {{0, 1, 2, 3}}, {{4}}};
    for (const unsigned ranks : {1, 3}) {
        Doubles weights(50'000, 1);
        if (ranks == 3) {
            scope.where = "c2 < 3";
            scope.weight = "c3 + 9";
            for (std::size_t row = 0; row < weights.size(); ++row) {
                weights[row] = column("c2")[row] < 3 ? column("c3")[row] + 9 : NAN;
            }
        }
        app::BackEnd back_end(launch(ranks));
        const auto grids = answer<Grids>(back_end, grid_query(scope, axes, views));
        const Reference c0(column("c0"), column("c0"), weights);
        EXPECT_EQ(grids.rows, c0.count);
        EXPECT_EQ(grids.views.at(0).axes.at(0).low, c0.min_x);
        EXPECT_EQ(grids.views.at(0).axes.at(0).high, c0.max_x);
        EXPECT_EQ(grids.views.at(2).axes.at(0).high, 283);
        for (std::size_t view = 0; view < views.size(); ++view) {
            SCOPED_TRACE(view);
            const Grid& grid = grids.views.at(view);
            const Grid expected = plain_grid(grid.axes, views[view].mean, weights);
            EXPECT_GT(grid.binned, 0U);
            EXPECT_EQ(grid.binned, expected.binned);
            EXPECT_EQ(grid.outside, expected.outside);
            EXPECT_TRUE(grid.counts == expected.counts);
            EXPECT_THAT(grid.means,
                        testing::Pointwise(testing::NanSensitiveDoubleNear(1e-10), expected.means));
        }
        EXPECT_EQ(answer<Grids>(back_end, mining::grid_query(scope, {}, {})).rows, c0.count);
    }
}

TEST_F(GridTest, TheBrushIndexIsExactOnItsEdgesAndInProportionBetween) {
    app::BackEnd back_end(launch());
    const std::vector<GridAxis> view{{"c5", 6, 280, 286}, {"c6", 5, -3, 3}};
    const auto query = mining::BrushIndex::query(scope, {{"c0", 16, -4, 4}, {"c8", 8, -2, 2}}, view);
    const mining::BrushIndex index(answer<Grids>(back_end, query).views.at(0), 2);
    const auto selected = [&](double high) { return index.select({{{-1, high}, {9, 0.5}}}); };

    Doubles inside;
    for (std::size_t row = 0; row < 50'000; ++row) {
        const double x = column("c0")[row];
        const double y = column("c8")[row];
        inside.push_back(x >= -1 && x < 1.5 && y >= 0.5 && y <= 2 ? 1 : NAN);
    }
    const Grid expected = plain_grid(view, "", inside);
    EXPECT_TRUE(selected(1.5).counts == expected.counts);
    EXPECT_EQ(selected(1.5).binned, expected.binned);
    EXPECT_GT(selected(2).binned, expected.binned + 100);
    EXPECT_NEAR(selected(1.75).counts[2], (selected(1.5).counts[2] + selected(2).counts[2]) / 2, 1e-9);
}

TEST(BrushIndex, StaysWithinEightMegabytes) {
    const GridAxis fine{"x", 2000, 0, 1};
    const mining::Query query = mining::BrushIndex::query({}, {fine, fine}, {fine, fine});
    std::uint64_t cells = 1;
    for (const char* axis : {"axis0.bins", "axis1.bins", "axis2.bins", "axis3.bins"}) {
        cells *= query.count(axis, 0);
    }
    EXPECT_THAT(cells * sizeof(double), testing::AllOf(testing::Gt(7U << 20U), testing::Le(8U << 20U)));
}

}  // namespace
}  // namespace terascope::test
