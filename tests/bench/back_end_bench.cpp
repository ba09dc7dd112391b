// Times what only a client that stays connected can see. Prints one line of JSON.

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <future>
#include <nlohmann/json.hpp>
#include <thread>

#include "mining/algorithms/describe.hpp"
#include "mining/algorithms/teramap.hpp"
#include "mining/grid/brush_index.hpp"
#include "tests/programs/processes.hpp"
#include "tests/programs/programs.hpp"

namespace terascope::test {
namespace {

using namespace std::chrono_literals;
using mining::GridAxis;
using Json = nlohmann::ordered_json;

double seconds_taken(const std::function<void()>& job) {
    const auto start = std::chrono::steady_clock::now();
    job();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double best_of(int runs, const std::function<void()>& job) {
    double best = seconds_taken(job);
    while (--runs > 0) {
        best = std::min(best, seconds_taken(job));
    }
    return best;
}

/// The most that any one of our processes uses while we sleep, as a share of a core.
double busiest_share(std::chrono::milliseconds time) {
    std::map<pid_t, double> before;
    for (const pid_t process : descendants_of(::getpid())) {
        before[process] = cpu_seconds_of(process);
    }
    const double wall = seconds_taken([&] { std::this_thread::sleep_for(time); });
    double most = 0;
    for (const auto& [process, seconds] : before) {
        most = std::max(most, (cpu_seconds_of(process) - seconds) / wall);
    }
    return most;
}

/// Cancels TeraMaps at moments spread over their passes, then sees whether the work has stopped.
Json cancelling(const std::string& location, unsigned ranks) {
    app::BackEnd back_end(launch(ranks, 0));
    std::ignore = back_end.run(mining::describe_query(scope_of(location)));
    double slowest = 0;
    double busiest = 0;
    for (auto delay = 15ms; delay < 450ms; delay += 60ms) {
        back_end.forget_results();
        const auto ended = std::make_shared<std::promise<void>>();
        const auto id =
            back_end.submit(mining::teramap_query(scope_of(location), {}, {.send_histograms = true}),
                            app::BackEnd::Updates::partial_results, [ended](const mining::Reply& reply) {
                                if (reply.last()) {
                                    ended->set_value();
                                }
                            });
        std::this_thread::sleep_for(delay);
        slowest = std::max(slowest, seconds_taken([&] {
                               back_end.cancel(id);
                               ended->get_future().wait();
                           }));
        std::this_thread::sleep_for(50ms);
        busiest = std::max(busiest, busiest_share(50ms));
    }
    return {{"ranks", ranks},
            {"cancel_seconds", slowest},
            {"core_share_50_ms_later", busiest},
            {"idle_core_share", busiest_share(3s)}};
}

/// The numeric columns as axes over their whole ranges.
std::vector<GridAxis> axes_of(app::BackEnd& back_end, const mining::Scope& scope, std::uint32_t bins) {
    std::vector<GridAxis> axes;
    for (const auto& column :
         answer<mining::TeraMap>(back_end, mining::teramap_query(scope, {}, {.bins = 0})).columns) {
        if (!column.column.coordinate) {
            axes.push_back({column.column.name, bins, column.low, column.high});
        }
    }
    return axes;
}

/// The peers' `rebrush`: the middle fifth of the first column, in 64 bins of every column and 256
/// by 256 of the next two.
Json rebrush(const std::string& location) {
    app::BackEnd back_end(launch(1, 0));
    mining::Scope scope = scope_of(location);
    std::vector<GridAxis> axes = axes_of(back_end, scope, 64);
    const GridAxis fine{axes.at(0).column, 100'000, axes[0].low, axes[0].high};
    const mining::Grid first =
        answer<mining::Grids>(back_end, mining::grid_query(scope, {fine}, {{{0}}})).views.at(0);
    const auto quantile = [&](double share) {
        double bin = 0;
        for (double left = share * static_cast<double>(first.binned); left > 0; ++bin) {
            left -= first.counts[static_cast<std::size_t>(bin)];
        }
        return std::lerp(fine.low, fine.high, bin / fine.bins);
    };
    scope.where = fmt::format("{0} >= {1} and {0} < {2}", fine.column, quantile(0.4), quantile(0.6));

    const auto columns = static_cast<std::uint32_t>(axes.size());
    std::vector<mining::GridView> views{{{columns, columns + 1}}};
    for (std::uint32_t column = 0; column < columns; ++column) {
        views.push_back({{column}});
    }
    for (const std::size_t column : {1, 2}) {
        axes.push_back({axes.at(column).column, 256, axes[column].low, axes[column].high});
    }
    std::uint64_t kept = 0;
    const double seconds =
        best_of(4, [&] { kept = answer<mining::Grids>(back_end, grid_query(scope, axes, views)).rows; });
    return {{"seconds", seconds}, {"kept", kept}};
}

/// A range, and a box, each with one linked 2-D view.
Json brush_index(const std::string& location) {
    app::BackEnd back_end(launch(1, 0));
    const mining::Scope scope = scope_of(location);
    const std::vector<GridAxis> axes = axes_of(back_end, scope, 512);
    const auto rows = static_cast<double>(answer<mining::Description>(back_end, describe_query(scope)).rows);
    Json result{{"rows", rows}};
    for (const int brushed : {1, 2}) {
        const auto query = mining::BrushIndex::query(scope, {axes.begin(), axes.begin() + brushed},
                                                     {axes.at(2), axes.at(3)});
        std::optional<mining::BrushIndex> index;
        const double build =
            best_of(3, [&] { index.emplace(answer<mining::Grids>(back_end, query).views.at(0), brushed); });
        std::vector<mining::BrushIndex::Interval> brush;
        for (const GridAxis& axis : std::span(axes).first(brushed)) {
            brush.push_back({std::lerp(axis.low, axis.high, 0.31), std::lerp(axis.low, axis.high, 0.62)});
        }
        result[brushed == 1 ? "range" : "box"] = {
            {"build_rows_per_second", rows / build},
            {"answer_seconds", seconds_taken([&] { std::ignore = index->select(brush); })}};
    }
    return result;
}

}  // namespace
}  // namespace terascope::test

int main(int argc, char** argv) try {
    namespace test = terascope::test;
    const std::map<std::string, std::function<test::Json(const std::string&)>> benchmarks{
        {"cancel",
         [](const std::string& source) {
             return test::Json{test::cancelling(source, 1), test::cancelling(source, 2)};
         }},
        {"rebrush", test::rebrush},
        {"index", test::brush_index}};
    if (argc != 3 || !benchmarks.contains(argv[1])) {
        std::fputs("Usage: back_end_bench cancel|rebrush|index SOURCE\n", stderr);
        return 2;
    }
    fmt::print("{}\n", benchmarks.at(argv[1])(argv[2]).dump());
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
