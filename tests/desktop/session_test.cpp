#include <gmock/gmock.h>

#include "app/desktop/session/session_file.hpp"
#include "tests/support/files.hpp"
#include "transport/support/error.hpp"

namespace terascope::app {
namespace {

TEST(SessionFile, MovesWithItsData) {
    const test::ScratchFolder folder;
    std::filesystem::create_directories(folder / "old/data");
    Session session{.scope = {.source = {{folder.write("old/data/a <b>.csv", "x\n1\n")},
                                         "t",
                                         {.missing = {"-9"}, .delimiter = "\t"}},
                              .derived = {{"y", "x < 1"}},
                              .where = "x > 0",
                              .weight = "x"},
                    .panes = {{7, {"teramap", {{"columns", "x, y"}, {"camera", "1 2 1 0 0"}}}}},
                    .selection = Selection{}.brushed(7, {"key", "x > 0.1", {"x"}, {{0.1, 1e300}}}),
                    .named = {{"some", "x == 1"}},
                    .measure = mining::Measure::change};
    session.layout.add(7);
    write_session(session, folder / "old/s.tsession");
    std::filesystem::rename(folder / "old", folder / "new");

    const Session read = read_session(folder / "new/s.tsession");
    session.scope.source.locations = {folder / "new/data/a <b>.csv"};
    EXPECT_EQ(read.scope, session.scope);
    EXPECT_EQ(read.panes, session.panes);
    EXPECT_EQ(read.named, session.named);
    EXPECT_EQ(read.measure, session.measure);
    EXPECT_EQ(read.selection.brushes_of(7).at(0).intervals.at(0).low, 0.1);
    EXPECT_THROW(write_session(read, folder / "new/data/a <b>.csv"), transport::Error);
}

TEST(SessionFile, SaysWhatIsWrongWithIt) {
    const auto around = [](const std::string& inside) {
        return R"(<TeraScopeSession version="1"><Source><Location path="demo:"/></Source>)" + inside +
               "</TeraScopeSession>";
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "damaged"},
        {around("").substr(0, 50), "damaged"},
        {"<Network/>", "not a TeraScope session"},
        {R"(<TeraScopeSession version="2"/>)", "version 2"},
        {R"(<TeraScopeSession version="1"/>)", "no source"},
        {around(R"(<Row weight="x"/>)"), "not a number"},
        {around(R"(<Row weight="1"><Pane id="1" kind="pie"/></Row>)"), "no pane \"pie\""},
        {around(R"(<Row weight="1"><Pane id="1" kind="teramap"><Set name="bins" value="1e9"/></Pane></Row>)"),
         "bins"},
        {around(R"(<Clause expression="x"><Over value="x"/></Clause>)"), "shape"},
    };
    const test::ScratchFolder folder;
    for (const auto& [text, cause] : cases) {
        const std::string path = folder.write("s.tsession", text);
        EXPECT_THAT([&] { std::ignore = read_session(path); },
                    testing::ThrowsMessage<transport::Error>(
                        testing::AllOf(testing::HasSubstr(path), testing::HasSubstr(cause))));
    }
}

TEST(Selection, HoldsOneBrushForEachPaneAndKey) {
    const Selection selection =
        Selection::typed("a or b").brushed(1, {"k", "old"}).brushed(2, {"k", "c"}).brushed(1, {"k", "d"});
    EXPECT_EQ(selection.expression(), "(a or b) and c and d");
    EXPECT_EQ(selection.brushed(2, {"k", ""}).expression(), "(a or b) and d");
    EXPECT_EQ(selection.inverted().inverted().expression(), selection.expression());
}

TEST(Layout, FillsItsAreaWithAnyNumberOfPanes) {
    Layout layout;
    for (PaneId pane = 1; pane <= max_panes; ++pane) {
        layout.add(pane);
        double covered = 0;
        const Layout::Arrangement arrangement = layout.arrange({0, 0, 1000, 700}, 0);
        for (const auto& [id, rect] : arrangement.panes) {
            covered += rect.width * rect.height;
        }
        EXPECT_EQ(arrangement.panes.size(), pane);
        EXPECT_EQ(covered, 700'000);
    }
}

}  // namespace
}  // namespace terascope::app
