#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numeric>

#include "tests/viz/driven_pane.hpp"
#include "transport/support/error.hpp"
#include "viz/parallel/arrangement.hpp"
#include "viz/parallel/bands.hpp"

namespace terascope::test {
namespace {

class Parallel : public testing::Test {
protected:
    /// `down` falls as `up` rises, `half` follows `up`, and `noise` follows nothing.
    mining::Scope ramps(int rows) {
        return csv_scope(folder_, "up,noise,down,half,name", rows, [rows](int row) {
            return fmt::format("{},{},{},{},n{}", row, row * 37 % 11, -row + row % 7 * rows / 20,
                               2 * row < rows ? "low" : "high", row);
        });
    }

    ScratchFolder folder_;
};

TEST_F(Parallel, RelatedAxesMeetAndCanBeMovedAndFlipped) {
    DrivenPane pane("parallel", ramps(3000), {.ranked = {"up", "noise", "down"}});
    EXPECT_EQ(pane->settings().text("columns"), "up, noise, down, half");
    EXPECT_EQ(std::abs(pane.fact("place:up") - pane.fact("place:down")), 1);
    EXPECT_EQ(std::abs(pane.fact("place:up") - pane.fact("place:half")), 1);
    EXPECT_EQ(pane.fact("reversed:down"), 1);
    EXPECT_EQ(pane.fact("reversed:up"), 0);

    const double place = pane.fact("place:up");
    pane.drag({pane.at({"noise"}), pane.at({"up"})});
    EXPECT_EQ(pane.fact("place:noise"), place);
    const double reversed = pane.fact("reversed:down");
    pane.click(pane.at({"noise"}));
    EXPECT_EQ(pane.fact("reversed:noise"), 1);
    EXPECT_EQ(pane.fact("reversed:down"), reversed);
}

TEST_F(Parallel, BrushesSelectRangesAndCategories) {
    DrivenPane pane("parallel", ramps(3000), {{"up", "down", "half"}});
    EXPECT_EQ(pane.fact("lines"), 0);
    pane.drag({pane.at({"half", "low"}) - viz::Point{0, 5}, pane.at({"half", "low"})});
    EXPECT_EQ(pane.fact("selected"), 1500);
    pane.drag({pane.at({"up", "100"}), pane.at({"up", "199"})});
    EXPECT_EQ(pane.fact("selected"), 100);
    EXPECT_EQ(pane.fact("lines"), 100);
    pane.drag({pane.at({"up", "150"}), pane.at({"up", "650"})});
    EXPECT_EQ(pane->context().selection, "up >= 600 and up <= 699");
    pane->set("limits", "up: 999.5 .. 1999.5");
    EXPECT_EQ(pane.fact("outside"), 2000);
}

TEST_F(Parallel, ALineCanBeClicked) {
    DrivenPane pane("parallel", ramps(20), {{"up", "down"}});
    const viz::Point middle = (pane.at({"up", "14"}) + pane.at({"down", "-14"})) * 0.5;
    EXPECT_EQ(pane->read_out(middle), "Row 15\nup = 14\ndown = −14");
    pane.click(middle);
    EXPECT_THAT(std::get<viz::ShowRows>(pane.last_request.value()).numbers, testing::ElementsAre(14));
}

TEST_F(Parallel, BandsKeepEveryRowAndShowNoRipple) {
    constexpr std::uint32_t bins = 37;
    constexpr int height = 300;
    viz::Cells diagonal{{"a", bins, 0, 1}, {"b", bins, 0, 1}, std::vector<double>(std::size_t{bins} * bins)};
    for (std::uint32_t bin = 0; bin < bins; ++bin) {
        diagonal.counts[diagonal.index(bin, bin)] = 100;
    }
    const viz::Cells density = viz::band_density(std::vector<viz::Axis>(2), {&diagonal, 1}, 50, height);
    for (int x = 0; x < 50; ++x) {
        const auto column = std::span(density.counts).subspan(density.index(x, 0), height);
        EXPECT_NEAR(std::reduce(column.begin(), column.end()) * 100 / height, 100 * bins, 0.1);
        ASSERT_THAT(std::vector(column.begin(), column.end()),
                    testing::Each(testing::DoubleNear(bins, 0.01)));
    }
}

TEST_F(Parallel, ReadsLimitsAsTyped) {
    using testing::Pair;
    EXPECT_THAT(
        viz::limits_by_column(" a;b: 1 .. 2;c:..3 ; t: 2020-01-01T12:30 .. ;"),
        testing::ElementsAre(Pair("a;b", "1 .. 2"), Pair("c", "..3"), Pair("t", "2020-01-01T12:30 ..")));
    EXPECT_THROW(static_cast<void>(viz::limits_by_column("1 .. 2")), transport::Error);
}

}  // namespace
}  // namespace terascope::test
