#include "mining/executor/workers.hpp"

#include <deque>

#include "mining/executor/pacer.hpp"
#include "mining/executor/scanner.hpp"

namespace terascope::mining {

/// What one thread needs to scan a block. Lanes outlive blocks, and any thread may take an idle one.
struct Workers::Lane {
    std::optional<Scanner> scanner;
    Report tally;
    Pacer handing_over;
};

struct Workers::Run {
    PassId id = 0;
    Pass pass;
    std::stop_source stop;

    // Under the workers' mutex.
    std::deque<std::uint32_t> blocks;
    std::size_t ask_below = 0;  ///< Zero while an answer is awaited.
    bool all_dealt = false;
    bool closed = false;
    unsigned busy = 0;
    Pacer::Clock::duration spent{};

    std::mutex preparing;
    std::shared_ptr<OpenSource> source;
    std::optional<Scanner> prototype;
    std::vector<std::unique_ptr<Lane>> idle_lanes;  ///< Under the workers' mutex; goes before `source`.

    std::mutex reporting;
    Report outgoing;
    Pacer sending;

    [[nodiscard]] bool has_work() const { return !closed && (!blocks.empty() || (all_dealt && busy == 0)); }
};

std::string current_failure() {
    try {
        throw;
    } catch (const std::bad_alloc&) {
        return "The back end ran out of memory.";
    } catch (const std::exception& failure) {
        return failure.what();
    }
}

Workers::Workers(unsigned threads, OpenSources& sources, const Registry& registry, Calls calls)
    : sources_(sources), registry_(registry), calls_(std::move(calls)) {
    while (threads_.size() < threads) {
        threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    }
}

Workers::~Workers() {
    const std::scoped_lock lock(mutex_);
    for (const auto& [id, run] : runs_) {
        run->stop.request_stop();
        run->closed = true;
    }
}

void Workers::start(PassId id, Pass pass, std::span<const std::uint32_t> blocks) {
    auto run = std::make_shared<Run>();
    run->id = id;
    run->pass = std::move(pass);
    run->outgoing.pass = id;
    {
        const std::scoped_lock lock(mutex_);
        if (const auto next = next_run()) {
            run->spent = next->spent;
        }
        runs_[id] = std::move(run);
    }
    add_blocks(id, blocks);
}

void Workers::add_blocks(PassId id, std::span<const std::uint32_t> blocks) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = runs_.find(id); found != runs_.end()) {
        Run& run = *found->second;
        run.blocks.insert(run.blocks.end(), blocks.begin(), blocks.end());
        run.all_dealt = blocks.empty();
        run.ask_below = blocks.empty() ? 0 : std::max<std::size_t>(blocks.size() / 2, threads_.size());
        changed_.notify_all();
    }
}

void Workers::end(PassId id) {
    const std::scoped_lock lock(mutex_);
    if (const auto run = runs_.extract(id)) {
        run.mapped()->stop.request_stop();
    }
}

std::shared_ptr<Workers::Run> Workers::next_run() const {
    std::shared_ptr<Run> neediest;
    for (const auto& [id, run] : runs_) {
        if (run->has_work() && (!neediest || run->spent < neediest->spent)) {
            neediest = run;
        }
    }
    return neediest;
}

void Workers::work(const std::stop_token& stop) {
    while (true) {
        std::shared_ptr<Run> run;  // Freed after the lock is.
        std::unique_lock lock(mutex_);
        if (!changed_.wait(lock, stop, [&] { return (run = next_run()) != nullptr; })) {
            return;
        }
        try {
            step(*run, lock);
        } catch (const std::exception&) {
            if (run->stop.request_stop()) {
                calls_.report({.pass = run->id, .error = current_failure()});
            }
            lock.lock();
            run->closed = true;
        }
    }
}

/// Scans a block, or closes the run. Throws only while `lock` is released.
void Workers::step(Run& run, std::unique_lock<std::mutex>& lock) {
    if (run.blocks.empty()) {
        run.closed = true;
        lock.unlock();
        report_the_rest(run);
        return;
    }
    const std::uint32_t block = run.blocks.front();
    run.blocks.pop_front();
    const bool ask = run.blocks.size() < run.ask_below;
    run.ask_below = ask ? 0 : run.ask_below;
    std::unique_ptr<Lane> lane;
    if (!run.idle_lanes.empty()) {
        lane = std::move(run.idle_lanes.back());
        run.idle_lanes.pop_back();
    }
    ++run.busy;
    lock.unlock();

    if (ask) {
        calls_.ask_for_blocks(run.id);
    }
    if (!lane) {
        lane = std::make_unique<Lane>();
    }
    const auto start = Pacer::Clock::now();
    scan(run, *lane, block);

    lock.lock();
    run.spent += Pacer::Clock::now() - start;
    run.idle_lanes.push_back(std::move(lane));
    --run.busy;
}

void Workers::scan(Run& run, Lane& lane, std::uint32_t block) {
    const Pass& pass = run.pass;
    if (!lane.scanner) {
        const std::scoped_lock lock(run.preparing);
        if (!run.prototype) {
            run.source = sources_.at_version(pass.scope.source, pass.version);
            std::ignore = run.source->catalogue(sources_.context(run.stop.get_token()));
            run.prototype.emplace(pass, run.source->table(pass.scope.source.table, pass.order), registry_);
        }
        lane.scanner.emplace(*run.prototype);
    }
    lane.scanner->scan(block, lane.tally, run.stop.get_token());

    const std::scoped_lock lock(run.reporting);
    ++run.outgoing.visited;
    if (pass.partial_results) {
        lane.handing_over.when_due([&] {
            lane.tally.summary->finish();
            run.outgoing.absorb(std::exchange(lane.tally, {}));
        });
    }
    if (!pass.partial_results || run.outgoing.summary) {
        run.sending.when_due([&] { calls_.report(std::exchange(run.outgoing, {.pass = run.id})); });
    }
}

void Workers::report_the_rest(Run& run) const {
    for (const auto& lane : run.idle_lanes) {
        if (lane->tally.summary) {
            lane->tally.summary->finish();
            run.outgoing.absorb(std::move(lane->tally));
        }
    }
    calls_.report(std::move(run.outgoing));
}

}  // namespace terascope::mining
