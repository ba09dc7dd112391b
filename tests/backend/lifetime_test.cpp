#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>
#include <mutex>

#include "app/client/process.hpp"
#include "mining/algorithms/describe.hpp"
#include "mining/algorithms/teramap.hpp"
#include "tests/programs/processes.hpp"
#include "tests/programs/programs.hpp"
#include "transport/support/error.hpp"

namespace terascope::test {
namespace {

using State = mining::Reply::State;
using testing::HasSubstr;

const std::string endless = "demo:5e10";

/// Submits a TeraMap and keeps its replies.
class Watched {
public:
    Watched(app::BackEnd& back_end, const std::string& location)
        : id(back_end.submit(mining::teramap_query(scope_of(location), {}, {.send_histograms = true}),
                             app::BackEnd::Updates::partial_results, [log = log_](mining::Reply reply) {
                                 const std::scoped_lock lock(log->mutex);
                                 log->replies.push_back(std::move(reply));
                             })) {}

    /// The first reply in that state; an empty one if it does not come.
    [[nodiscard]] mining::Reply await(State state) const {
        mining::Reply found;
        EXPECT_TRUE(eventually([&] {
            const std::scoped_lock lock(log_->mutex);
            const auto reply = std::ranges::find(log_->replies, state, &mining::Reply::state);
            found = reply != log_->replies.end() ? *reply : found;
            return found.id != 0;
        }));
        return found;
    }

private:
    struct Log {
        std::mutex mutex;
        std::vector<mining::Reply> replies;
    };
    std::shared_ptr<Log> log_ = std::make_shared<Log>();

public:
    const mining::QueryId id;
};

std::uint64_t demo_rows(app::BackEnd& back_end) {
    mining::Scope scope = scope_of("demo:600000");
    scope.where = "lat > 0";
    return answer<mining::Description>(back_end, mining::describe_query(scope)).rows;
}

bool all_end(const std::vector<pid_t>& processes) {
    return eventually([&] { return std::ranges::none_of(processes, is_running); });
}

class Lifetime : public testing::TestWithParam<unsigned> {};
INSTANTIATE_TEST_SUITE_P(Ranks, Lifetime, testing::Values(1, 3));

TEST_P(Lifetime, PartialResultsComeOtherQueriesRunAndCancellingEndsIt) {
    app::BackEnd back_end(launch(GetParam()));
    const Watched query(back_end, endless);
    const mining::Reply partial = query.await(State::partial);
    EXPECT_THAT(partial.share, testing::AllOf(testing::Gt(0), testing::Lt(0.01)));
    EXPECT_EQ(transport::decode<mining::TeraMap>(partial.result).pairs.at(0).histogram.size(), 64U * 64U);
    EXPECT_EQ(demo_rows(back_end), 324'000U);
    back_end.cancel(query.id);
    EXPECT_EQ(query.await(State::cancelled).id, query.id);
    EXPECT_EQ(demo_rows(back_end), 324'000U);
}

TEST_P(Lifetime, TheResultAfterPartialOnesIsExact) {
    app::BackEnd back_end(launch(GetParam()));
    const Watched query(back_end, "demo:2e6");
    EXPECT_LT(query.await(State::partial).share, 1);
    const auto progressive = transport::decode<mining::TeraMap>(query.await(State::done).result);
    back_end.forget_results();
    const auto plain = answer<mining::TeraMap>(
        back_end, mining::teramap_query(scope_of("demo:2e6"), {}, {.send_histograms = true}));
    EXPECT_EQ(progressive.rows, plain.rows);
    for (const mining::PairStatistics& pair : plain.pairs) {
        EXPECT_TRUE(std::ranges::any_of(progressive.pairs, [&](const mining::PairStatistics& other) {
            return other.x == pair.x && other.y == pair.y && other.histogram == pair.histogram;
        }));
    }
}

TEST_P(Lifetime, ADeadJobFailsItsQueriesAndTheNextStartsAnother) {
    app::BackEnd back_end(launch(GetParam()));
    const Watched query(back_end, endless);
    std::ignore = query.await(State::partial);
    const std::vector<pid_t> job = descendants_of(::getpid());
    ASSERT_FALSE(job.empty());
    ::kill(job.back(), SIGKILL);
    EXPECT_THAT(query.await(State::failed).message, HasSubstr("The back end stopped (Killed"));
    EXPECT_TRUE(all_end(job));
    EXPECT_EQ(demo_rows(back_end), 324'000U);
}

TEST_P(Lifetime, NothingOutlivesTheProgramAndNoDraftIsLeft) {
    for (const int signal : {SIGKILL, SIGINT}) {
        const ScratchFolder folder;
        const app::Process program({.arguments = {program_path("terascope"), "map", endless, "--ranks",
                                                  std::to_string(GetParam()), "-o", folder / "map.nc"}});
        ASSERT_TRUE(eventually([&] { return !std::filesystem::is_empty(folder.path()); }));
        const std::vector<pid_t> job = descendants_of(program.id());
        EXPECT_EQ(job.size(), GetParam() == 1 ? 1 : 1 + GetParam());
        ::kill(program.id(), signal);
        EXPECT_TRUE(all_end(job));
        EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
    }
}

TEST(BackEnd, TheDefaultOpensNoPort) {
    app::BackEnd back_end(launch());
    EXPECT_EQ(demo_rows(back_end), 324'000U);
    const std::string process = "/proc/" + std::to_string(descendants_of(::getpid()).at(0));
    const std::string unix_sockets = read_file(process + "/net/unix");
    int sockets = 0;
    for (const auto& descriptor : std::filesystem::directory_iterator(process + "/fd")) {
        const std::string target = std::filesystem::read_symlink(descriptor);
        if (target.starts_with("socket:[")) {
            ++sockets;
            EXPECT_THAT(unix_sockets, HasSubstr(" " + target.substr(8, target.size() - 9)));
        }
    }
    EXPECT_GT(sockets, 0);
}

TEST(BackEnd, SaysWhyItDidNotStart) {
    for (const auto& [program, cause] :
         {std::pair{"/no/such/program", "No such file"}, {"false", "exit status 1"}}) {
        app::BackEnd back_end({.program = program});
        EXPECT_THAT([&] { demo_rows(back_end); }, testing::ThrowsMessage<transport::Error>(HasSubstr(cause)));
    }
}

}  // namespace
}  // namespace terascope::test
