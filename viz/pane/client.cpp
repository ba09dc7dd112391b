#include "viz/pane/client.hpp"

#include <algorithm>

#include "transport/support/error.hpp"

namespace terascope::viz {

using State = mining::Reply::State;

SlotBase::SlotBase(Client& client, std::string name, Partials partials)
    : client_(client), name_(std::move(name)), partials_(partials) {
    client_.slots_.push_back(this);
}

SlotBase::~SlotBase() {
    std::erase(client_.slots_, this);
}

void SlotBase::want(mining::Query query) {
    asked_ = true;
    if (query_ == query) {
        return;
    }
    if (!query_ || query_->algorithm != query.algorithm || query_->columns != query.columns ||
        query_->scope.source != query.scope.source) {
        keep(nullptr);
    }
    query_ = std::move(query);
    restart();
}

void SlotBase::restart() {
    static std::uint64_t tickets = 0;
    ticket_ = ++tickets;
    status_ = {};
    current_ = false;
}

void SlotBase::keep(std::shared_ptr<const void> result) {
    if (result != result_) {
        result_ = std::move(result);
        ++version_;
    }
}

void SlotBase::deliver(mining::Reply reply) {
    const bool takes_partial = partials_ == Partials::all || (partials_ == Partials::first && !current_);
    if (reply.state == State::done || (reply.state == State::partial && takes_partial)) {
        keep(decode(std::move(reply.result)));
        share_ = reply.state == State::done ? 1 : std::min(reply.share, 0.999);
        current_ = true;
        client_.invalidate();
    } else if (reply.last()) {
        if (reply.state == State::failed || !current_) {
            keep(nullptr);
            current_ = false;
        }
        client_.invalidate();
    }
    reply.result = {};
    status_ = std::move(reply);
}

void SlotBase::retry() {
    if (status_.last() && !exact()) {
        restart();
        client_.invalidate();
    }
}

bool Client::refresh() {
    if (!stale_) {
        return false;
    }
    for (SlotBase* slot : slots_) {
        slot->asked_ = false;
    }
    error_.clear();
    try {
        update();
    } catch (const transport::Error& error) {
        error_ = error.what();
    }
    stale_ = false;
    ++revision_;
    for (SlotBase* slot : slots_) {
        if (!slot->asked_ && slot->query_) {
            slot->query_.reset();
            slot->keep(nullptr);
            slot->restart();
        }
    }
    return true;
}

bool Client::pending() const {
    return stale_ || std::ranges::any_of(slots_, &SlotBase::pending);
}

double Client::share() const {
    double least = 1;
    for (const SlotBase* slot : slots_) {
        least = slot->result_ ? std::min(least, slot->share()) : least;
    }
    return least;
}

std::string Client::error() const {
    const auto failed =
        std::ranges::find(slots_, State::failed, [](auto* slot) { return slot->status().state; });
    return failed == slots_.end() || !error_.empty() ? error_ : (*failed)->status().message;
}

}  // namespace terascope::viz
