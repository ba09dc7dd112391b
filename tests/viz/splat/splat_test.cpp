#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numbers>

#include "tests/viz/driven_pane.hpp"
#include "viz/splat/splats.hpp"

namespace terascope::test {
namespace {

using testing::HasSubstr;

TEST(Splats, AreGaussiansSummedAlongTheLineOfSight) {
    const viz::Projection front{{0, 0, 200, 200}, {}, {1, 0, 0}, {0, 0, 1}, {0, -1, 0}, 100};
    const std::vector<viz::Splat> splats{{.place = {0.2, -3, 0.1}, .weight = 3, .value = 1},
                                         {.place = {0.2, 5, 0.1}, .weight = 1, .value = 0}};
    constexpr double sigma = 0.2;
    const viz::SplatSums sums(splats, viz::SplatSums::Carry::value, front, front.viewport, sigma, 1e6);
    const double peak = 4 / (2 * std::numbers::pi * sigma * sigma);
    for (const viz::Point at :
         {viz::Point{122.5, 92.5}, {142.5, 92.5}, {102.5, 57.5}}) {  // Middles of cells.
        const double away = (at - viz::Point{120, 90}).length() / 100 / sigma;
        EXPECT_NEAR(sums.density(sums.cell_at(at)), peak * std::exp(-away * away / 2), 0.02 * peak);
        EXPECT_NEAR(sums.value(sums.cell_at(at)), 0.75, 1e-5);
    }
}

TEST(SplatPane, CountsEveryRowAndShowsPointsWhenFewAreInTheBox) {
    const ScratchFolder folder;
    DrivenPane pane("splat",
                    csv_scope(folder, "a,b,c", 27'001,
                              [](int row) {
                                  return row < 27'000
                                             ? fmt::format("{},{},{}", row / 900, row / 30 % 30, row % 30)
                                             : "5,5,1000000";
                              }),
                    {{"a", "b", "c"}});
    EXPECT_EQ(pane.fact("splats"), 27'000);
    EXPECT_EQ(pane.fact("points"), 0);
    EXPECT_EQ(pane->note(), "27,000 rows · 1 row outside the box");
    pane->set("marks", "both");
    EXPECT_THAT(pane->note(), HasSubstr("A sample of 20,000 points"));

    pane->set("marks", "auto");
    for (const char* limits : {"x-limits", "y-limits", "z-limits"}) {
        pane->set(limits, "0.5 .. 3.5");
    }
    EXPECT_EQ(pane.fact("points"), 27);
    EXPECT_EQ(pane.fact("outside"), 27'001 - 27);
    const viz::Point at = pane.at({"1", "2", "3"});
    EXPECT_THAT(pane->read_out(at), HasSubstr("a = 1\nb = 2\nc = 3"));
    pane.click(at);
    EXPECT_THAT(std::get<viz::ShowRows>(pane.last_request.value()).numbers, testing::ElementsAre(963));
}

}  // namespace
}  // namespace terascope::test
