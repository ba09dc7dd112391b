#include "app/desktop/session/runner.hpp"

#include <condition_variable>
#include <mutex>
#include <set>

#include "transport/support/error.hpp"

namespace terascope::app {

/// Holds one reply for each ticket, so a busy window skips results rather than hoards them.
struct Runner::Mailbox {
    void post(std::uint64_t ticket, mining::Reply reply) {
        const std::lock_guard lock(mutex);
        const bool first = replies.empty();
        mining::Reply& kept = replies[ticket];
        if (reply.state == mining::Reply::State::progress && kept.state == mining::Reply::State::partial) {
            kept.progress = reply.progress;
        } else {
            kept = std::move(reply);
        }
        if (first && wake) {
            wake();
        }
        arrived.notify_one();
    }

    std::mutex mutex;
    std::condition_variable arrived;
    std::map<std::uint64_t, mining::Reply> replies;
    std::function<void()> wake;
};

Runner::Runner(BackEnd& back_end, std::function<void()> wake)
    : back_end_(back_end), mailbox_(std::make_shared<Mailbox>()) {
    mailbox_->wake = std::move(wake);
}

Runner::~Runner() {
    pump({});
    const std::lock_guard lock(mailbox_->mutex);
    mailbox_->wake = nullptr;
}

void Runner::start(const viz::SlotBase& slot) {
    const auto updates = slot.partials() == viz::Partials::none ? BackEnd::Updates::progress_only
                                                                : BackEnd::Updates::partial_results;
    running_[slot.ticket()] = back_end_.submit(
        *slot.query(), updates, [mailbox = mailbox_, ticket = slot.ticket()](mining::Reply reply) {
            mailbox->post(ticket, std::move(reply));
        });
}

bool Runner::pump(std::span<viz::Client* const> clients, const viz::Client* held) {
    std::map<std::uint64_t, mining::Reply> replies;
    {
        const std::lock_guard lock(mailbox_->mutex);
        replies.swap(mailbox_->replies);
    }
    std::set<std::uint64_t> wanted;
    std::vector<const viz::SlotBase*> fresh;
    for (viz::Client* client : clients) {
        for (viz::SlotBase* slot : client->slots()) {
            if (auto reply = replies.find(slot->ticket()); reply != replies.end() && slot->pending()) {
                if (reply->second.last()) {
                    running_.erase(reply->first);
                }
                slot->deliver(std::move(reply->second));
            }
        }
        client->refresh();
        for (const viz::SlotBase* slot : client->slots()) {
            if (slot->pending()) {
                wanted.insert(slot->ticket());
            }
            if (slot->pending() && client != held && !running_.contains(slot->ticket())) {
                fresh.push_back(slot);
            }
        }
    }
    std::erase_if(running_, [&](const auto& query) {
        if (!wanted.contains(query.first)) {
            back_end_.cancel(query.second);
        }
        return !wanted.contains(query.first);
    });
    for (const viz::SlotBase* slot : fresh) {
        start(*slot);
    }
    return !replies.empty();
}

void Runner::finish(viz::Client& client) {
    viz::Client* const only = &client;
    for (pump({&only, 1}); client.pending() && client.error().empty(); pump({&only, 1})) {
        std::unique_lock lock(mailbox_->mutex);
        mailbox_->arrived.wait(lock, [this] { return !mailbox_->replies.empty(); });
    }
    if (const std::string error = client.error(); !error.empty()) {
        throw transport::Error(error);
    }
}

}  // namespace terascope::app
