#pragma once

#include <atomic>
#include <deque>
#include <variant>

#include "mining/executor/block_dealer.hpp"
#include "mining/executor/workers.hpp"
#include "netram/mpi/mesh.hpp"

namespace terascope::mining {

/// Runs passes on every thread of every rank. Each rank has one; rank 0's also deals the blocks and
/// gathers the reports. One code path serves one rank and many.
class Executor {
public:
    Executor(netram::Mesh& mesh, const Registry& registry, const Resources& resources);

    /// On the main thread of every rank: does this rank's part until `shut_down`.
    void serve();

    // The rest is for rank 0, from any other thread.

    /// Hands each Report to `on_report`, on this thread, until they cover all `blocks`. Throws
    /// transport::Error if a rank fails, and transport::Cancelled as soon as `stop` is requested.
    void run(const Pass& pass, std::span<const std::uint32_t> blocks, const std::stop_token& stop,
             const std::function<void(Report)>& on_report);
    void forget_ranges();
    void shut_down();

    [[nodiscard]] OpenSources& sources() noexcept { return sources_; }
    [[nodiscard]] const Registry& registry() const noexcept { return registry_; }
    [[nodiscard]] const Resources& resources() const noexcept { return resources_; }

private:
    struct Order {
        enum class Kind : std::uint8_t { start, ask, deal, end, forget, shut_down };

        Kind kind = Kind::start;
        PassId id = 0;
        Pass pass;
        std::vector<std::uint32_t> blocks;

        void serialize(auto& archive) { archive(kind, id, pass, blocks); }
    };
    using Message = std::variant<Order, Report>;

    /// Rank 0's side of a pass.
    struct Gathering {
        BlockDealer dealer;
        std::deque<Report> reports;
    };

    void send(int rank, Message message);
    void broadcast(const Order& order);
    void receive(int sender, Message message);
    void obey(int sender, Order order);

    netram::Mesh& mesh_;
    const Registry& registry_;
    Resources resources_;
    OpenSources sources_;

    std::mutex mutex_;
    std::condition_variable_any reported_;
    std::map<PassId, Gathering> gatherings_;
    PassId last_pass_ = 0;

    Workers workers_;
};

}  // namespace terascope::mining
