#include <gmock/gmock.h>

#include <csignal>
#include <iterator>

#include "app/client/process.hpp"
#include "app/desktop/session/session_file.hpp"
#include "tests/programs/processes.hpp"
#include "tests/programs/programs.hpp"
#include "viz/paint/image.hpp"
#include "viz/pane/kinds.hpp"

namespace terascope::app {
namespace {

using test::run_terascope;
using testing::HasSubstr;

constexpr std::chrono::minutes long_enough(2);

TEST(Plot, DrawsEveryPaneAtTheSizeAsked) {
    const test::ScratchFolder folder;
    for (const viz::PaneKind& kind : viz::pane_kinds()) {
        const test::Outcome outcome =
            run_terascope({"plot", kind.name, "demo:1", "--size", "501x303", "-o", folder / "p.png"});
        ASSERT_EQ(outcome.status, 0) << kind.name << outcome.errors;
        const viz::Image image = viz::read_png(folder / "p.png");
        EXPECT_EQ(std::pair(image.width, image.height), std::pair(501, 303));
        EXPECT_LT(std::ranges::count(image.pixels, 0xffffffffU), 501 * 303 * 0.97) << kind.name;
    }
}

TEST(Plot, WritesVectorFormatsOrNothing) {
    const test::ScratchFolder folder;
    for (const auto& [name, mark] : {std::pair("p.pdf", "%PDF"), {"p.svg", "<path"}}) {
        EXPECT_EQ(run_terascope({"plot", "scatter", "demo:1", "-o", folder / name}).status, 0);
        EXPECT_THAT(test::read_file(folder / name), HasSubstr(mark));
    }
    const test::Outcome outcome =
        run_terascope({"plot", "teramap", "demo:1", "--columns", "rain,wimd", "-o", folder / "q.png"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("wind"));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
    EXPECT_EQ(run_terascope({"plot", "pie", "demo:1", "-o", folder / "q.png"}).status, 2);
}

TEST(Script, FailsWhenAPaneIsWrongAndLeavesThePictures) {
    const test::ScratchFolder folder;
    const std::string script =
        folder.write("s.txt",
                     "size 640x400\nopen demo:1\npanes teramap\nset teramap columns rain, wind, sst\n"
                     "screenshot right.png teramap\ncompare right.png teramap\n"
                     "define gust = wind * (1 + rain / 20)\nfilter gust < 5\ncompare right.png teramap\n");
    const auto before = std::filesystem::current_path();
    std::filesystem::current_path(folder.path());
    const test::Outcome outcome = run_terascope({"script", script});
    std::filesystem::current_path(before);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("line 9: The picture does not match"));
    EXPECT_NE(viz::read_png(folder / "right.actual.png").pixels, viz::read_png(folder / "right.png").pixels);
    EXPECT_GT(std::ranges::count(viz::read_png(folder / "right.difference.png").pixels, 0xffff0000U), 100);
}

TEST(Script, NamesTheLineOfAMistake) {
    const test::ScratchFolder folder;
    for (const auto& [text, message] : {std::pair("\xEF\xBB\xBFopen demo:1\r\n\r\nexpect rows = 5\r\n",
                                                  "line 3: Expected rows = 5, but it is 64800"),
                                        {"open absent.nc\n# A comment.\nwait", "line 1: Cannot open"},
                                        {"clik File", "line 1: There is no command \"clik\""}}) {
        const test::Outcome outcome = run_terascope({"script", folder.write("s.txt", text)});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.errors, HasSubstr(message));
    }
}

TEST(Script, LeavesNoDisplayOrBackEndWhenItIsKilled) {
    const test::ScratchFolder folder;
    const Process program(
        {{test::program_path("terascope"), "script", folder.write("s.txt", "open demo:1e11")}});
    std::vector<pid_t> children;
    ASSERT_TRUE(test::eventually([&] {
        return (children = test::descendants_of(program.id())).size() >= 2 &&
               test::cpu_seconds_of(program.id()) > 0.4;
    }));
    kill(program.id(), SIGKILL);
    EXPECT_TRUE(test::eventually([&] { return std::ranges::none_of(children, test::is_running); }));
}

TEST(Window, SaysSoWhenThereIsNoDisplay) {
    Process program({{test::program_path("terascope")}, {{"DISPLAY", ""}}});
    EXPECT_NE(program.wait(long_enough).value_or(0), 0);
    EXPECT_THAT(program.errors(), testing::MatchesRegex("[^\n]*no display[^\n]*\n"));
}

TEST(Window, TakesRealInputFromTheDisplay) {
    const test::ScratchFolder folder;
    Session session{.scope = test::scope_of("demo:1"),
                    .panes = {{1, {"scatter", {{"x", "temperature"}, {"y", "rain"}}}}}};
    session.layout.add(1);
    const std::string path = folder / "s.tsession";
    write_session(session, path);

    Process server(
        {{"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1100x700x24"}});
    ASSERT_TRUE(test::eventually([&] { return server.output().ends_with('\n'); }));
    const std::map<std::string, std::string> environment{
        {"DISPLAY", ":" + std::to_string(std::stoi(server.output()))}, {"XDG_STATE_HOME", folder.path()}};
    const auto xdotool = [&](const std::string& words) {
        Command command{{"xdotool"}, environment};
        std::istringstream stream(words);
        command.arguments.insert(command.arguments.end(), std::istream_iterator<std::string>(stream), {});
        EXPECT_EQ(Process(command).wait(long_enough), 0) << words;
    };
    Process window({{test::program_path("terascope"), path}, environment});
    EXPECT_TRUE(test::eventually([&] {
        xdotool(
            "mousemove 500 250 mousedown 1 mousemove 600 350 mousemove 700 450 mouseup 1 key ctrl+s sleep "
            "0.3");
        return !read_session(path).selection.clauses.empty();
    }));
    EXPECT_THAT(read_session(path).selection.expression(),
                testing::MatchesRegex("temperature >= .* and rain <= .*"));

    xdotool("key ctrl+l type lat>30");
    xdotool("key Return");
    EXPECT_TRUE(test::eventually([&] {
        xdotool("key ctrl+s sleep 0.2");
        return read_session(path).selection.expression() == "lat>30";
    }));
    xdotool("key ctrl+q");
    EXPECT_EQ(window.wait(long_enough), 0) << window.errors();
    EXPECT_THAT(test::read_file(folder / "terascope/window.xml"), HasSubstr("s.tsession"));
    kill(server.id(), SIGTERM);  // So that it removes its lock and socket.
    server.wait(long_enough);
}

}  // namespace
}  // namespace terascope::app
