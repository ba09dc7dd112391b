#include <fmt/core.h>
#include <gmock/gmock.h>

#include <set>

#include "tests/viz/driven_pane.hpp"
#include "transport/support/error.hpp"
#include "viz/density/cells.hpp"

namespace terascope::test {
namespace {

using testing::HasSubstr;

class Scatter : public testing::Test {
protected:
    /// Each pair of whole x and y below 100 once, with x in tenths as well.
    mining::Scope lattice() {
        return csv_scope(folder_, "x,y,tenths,kind", 10'000, [](int row) {
            return fmt::format("{},{},{:.1f},{}", row / 100, row % 100, (row - row % 100) / 1000.0,
                               row % 4 == 0 ? "oak" : "ash");
        });
    }

    ScratchFolder folder_;
};

TEST_F(Scatter, BoxesRangesAndLassosSelectTheRowsInside) {
    DrivenPane pane("scatter", lattice(), {{"x", "y"}});
    pane.drag({pane.at({"10", "20"}), pane.at({"29", "24"})});
    EXPECT_EQ(pane.fact("selected"), 20 * 5);
    pane.drag({pane.at({"15", "22"}), pane.at({"105.2", "32.3"})});  // Moves it, half over the edge.
    EXPECT_EQ(pane->context().selection, "x >= 100 and x <= 119 and y >= 30 and y <= 34");
    pane.drag({pane.at({"50"}), pane.at({"52"})});
    EXPECT_EQ(pane.fact("selected"), 300);
    pane->set("tool", "lasso");
    pane.drag({pane.at({"9.5", "9.5"}), pane.at({"30", "9.5"}), pane.at({"9.5", "30"})});
    EXPECT_EQ(pane.fact("selected"), 20 * 21 / 2);
    EXPECT_EQ(pane.fact("rows"), 10'000);
}

TEST_F(Scatter, RoundedReadingsShowNoStripes) {
    DrivenPane pane("scatter", lattice(), {{"tenths", "y"}});
    EXPECT_EQ(pane.fact("points"), 0);
    const viz::Image image = pane.picture();
    const viz::Rect inner = viz::Rect::between(pane.at({"0.1", "1"}), pane.at({"9.8", "98"}));
    std::set<std::uint32_t> colors;
    for (int y = static_cast<int>(inner.y); y < inner.bottom(); ++y) {
        for (int x = static_cast<int>(inner.x); x < inner.right(); ++x) {
            colors.insert(image.at(x, y));
        }
    }
    EXPECT_THAT(colors, testing::ElementsAre(testing::Ne(viz::light_theme.background.pixel())));
}

TEST_F(Scatter, HoveringReadsCountsWeightsMeansAndCategories) {
    mining::Scope scope = lattice();
    scope.weight = "2.5";
    DrivenPane pane("scatter", scope, {.asked = {"kind", "x"}, .color = "y"});
    EXPECT_EQ(pane->read_out(pane.at({"oak", "7"})), "weight 62.5\nkind = oak\nx = 7\nMean y = 48");
    pane->set("x", "x");
    pane->set("y", "");
    pane->set("color", "kind");
    EXPECT_EQ(pane->read_out(pane.at({"7"})), "weight 250\nx = 7\nash: 75%\noak: 25%");
}

TEST_F(Scatter, ZoomingInShowsPointsThatCanBeClicked) {
    const auto line = [](int row) {
        return fmt::format("{},{}", std::sqrt(row + 1), row == 5 ? 1e9 : std::sin(row));
    };
    DrivenPane pane("scatter", csv_scope(folder_, "a,b", 30'000, line), {{"a", "b"}});
    EXPECT_EQ(pane.fact("points"), 0);
    EXPECT_THAT(pane->note(), HasSubstr("29,999 rows · 1 outside"));
    pane->set("marks", "points");
    EXPECT_THAT(pane->note(), HasSubstr("A sample of 20,000 points"));
    pane->set("marks", "auto");
    pane->set("x-log", "on");
    pane->set("x-reversed", "on");
    pane->set("x-limits", "2.9 .. 10.01");
    EXPECT_EQ(pane.fact("points"), 92);
    EXPECT_LT(pane.at({"9", "0"}).x, pane.at({"4", "0"}).x);
    const viz::Point point = pane.at({"4", fmt::format("{}", std::sin(15))});
    EXPECT_EQ(pane->read_out(point), "Row 16\na = 4\nb = 0.650288");
    pane.click(point);
    EXPECT_THAT(std::get<viz::ShowRows>(pane.last_request.value()).numbers, testing::ElementsAre(15));
}

TEST_F(Scatter, AClickOnTheBarLocksItsRange) {
    DrivenPane pane("scatter", lattice(), {.asked = {"kind", "x"}});
    const viz::Point bar{pane->size().width - 55, pane->size().height / 2};
    pane.click(bar);
    EXPECT_EQ(pane->settings().text("count-limits"), "7.5 .. 75");
    pane.click(bar);
    EXPECT_EQ(pane->settings().text("count-limits"), "");
}

TEST_F(Scatter, DrawsDegenerateColumns) {
    const auto line = [](int row) {
        return fmt::format("5,,{},2024-01-{:02},name{},{}", -row - 1, row % 28 + 1, row, row % 2 == 0);
    };
    DrivenPane pane("scatter", csv_scope(folder_, "same,empty,negative,day,name,flag", 80, line), {});
    for (const char* x : {"same", "empty", "negative", "day", "name", "flag"}) {
        for (const char* y : {"", "same", "negative", "flag"}) {
            pane->set("x", x);
            pane->set("y", y);
            pane->set("x-log", x[0] == 'n' ? "on" : "off");
            static_cast<void>(pane.picture());
            EXPECT_EQ(pane.fact("rows"), x[0] == 'e' || x[1] == 'e' ? 0 : 80) << x << " " << y;
        }
    }
    pane->set("color", "name");
    EXPECT_THAT([&] { static_cast<void>(pane.picture()); },
                testing::ThrowsMessage<transport::Error>(HasSubstr("over 64 categories")));
}

TEST_F(Scatter, APreviewIsSpreadOverTheWholeInProportion) {
    const viz::Cells whole{.x = {"x", 4, 0, 4}, .counts = {1, 3, 0, 8}, .parts = {{10, 30, 0, 80}}};
    const viz::Cells part = whole.part_given({.axes = {{"x", 2, 0, 4}}, .counts = {2, 9}});
    EXPECT_THAT(part.counts, testing::ElementsAre(0.5, 1.5, 0, 8));
    EXPECT_THAT(part.parts.front(), testing::ElementsAre(5, 15, 0, 80));

    const viz::Cells even{.x = {"x", 3, 0, 3}, .counts = {4, 4, 4}};
    EXPECT_THAT(even.part_given({.axes = {{"x", 2, 0, 3}}, .counts = {3, 3}}, {true, false}).counts,
                testing::Each(testing::DoubleEq(2)));
}

TEST_F(Scatter, BothPanesPlotToEachFormat) {
    const std::string file = lattice().source.locations.front();
    for (const auto& [kind, name, start] :
         {std::tuple("scatter", "a.pdf", "%PDF"), std::tuple("scatter", "a.png", "\x89PNG"),
          std::tuple("parallel", "a.svg", "<?xml")}) {
        const Outcome outcome =
            run_terascope({"plot", kind, file, "--columns", "x,y", "--color", "kind", "-o", folder_ / name});
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        EXPECT_THAT(read_file(folder_ / name), testing::StartsWith(start));
    }
}

}  // namespace
}  // namespace terascope::test
