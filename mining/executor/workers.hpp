#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <thread>

#include "mining/executor/open_sources.hpp"
#include "mining/summary/registry.hpp"

namespace terascope::mining {

/// The threads of one rank. They share their time evenly among the passes under way, a block at a
/// time, so passes over one source move through its pages together. No call blocks.
class Workers {
public:
    /// Both are called on the workers' threads.
    struct Calls {
        std::function<void(PassId)> ask_for_blocks;
        std::function<void(Report)> report;
    };

    Workers(unsigned threads, OpenSources& sources, const Registry& registry, Calls calls);
    ~Workers();

    void start(PassId id, Pass pass, std::span<const std::uint32_t> blocks);
    /// The answer to `ask_for_blocks`. No blocks means that no more will come.
    void add_blocks(PassId id, std::span<const std::uint32_t> blocks);
    /// Drops a pass, finished or not.
    void end(PassId id);

private:
    struct Lane;
    struct Run;

    void work(const std::stop_token& stop);
    [[nodiscard]] std::shared_ptr<Run> next_run() const;
    void step(Run& run, std::unique_lock<std::mutex>& lock);
    void scan(Run& run, Lane& lane, std::uint32_t block);
    void report_the_rest(Run& run) const;

    OpenSources& sources_;
    const Registry& registry_;
    Calls calls_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::map<PassId, std::shared_ptr<Run>> runs_;
    std::vector<std::jthread> threads_;
};

/// What to tell the user about the exception being handled.
[[nodiscard]] std::string current_failure();

}  // namespace terascope::mining
