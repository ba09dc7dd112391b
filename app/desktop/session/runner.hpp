#pragma once

#include <chrono>
#include <map>
#include <span>

#include "app/client/back_end.hpp"
#include "viz/pane/client.hpp"

namespace terascope::app {

/// Keeps the back end working on exactly what some Clients ask, and hands them its replies.
class Runner {
public:
    /// `wake` is called on the channel's thread when there is something for `pump` to do.
    explicit Runner(
        BackEnd& back_end, std::function<void()> wake = [] {});
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;
    ~Runner();

    /// Delivers replies, refreshes the clients, starts their new queries and cancels all others. The
    /// new queries of `held` wait. Never blocks. Says whether any reply had come.
    bool pump(std::span<viz::Client* const> clients, const viz::Client* held = nullptr);

    /// Pumps until `client` has all its answers. Throws transport::Error with its error.
    void finish(viz::Client& client);

private:
    struct Mailbox;
    void start(const viz::SlotBase& slot);

    BackEnd& back_end_;
    std::shared_ptr<Mailbox> mailbox_;
    std::map<std::uint64_t, mining::QueryId> running_;  ///< By ticket.
};

}  // namespace terascope::app
