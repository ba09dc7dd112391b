#pragma once

#include <memory>
#include <optional>

#include "mining/query/query.hpp"
#include "mining/query/reply.hpp"

namespace terascope::viz {

class Client;

/// Which partial results a Slot takes. `first` suits one that other queries are made from: they
/// start at once, and start again only when it is exact.
enum class Partials : std::uint8_t { all, first, none };

/// One named question of a Client, and the latest answer.
class SlotBase {
public:
    SlotBase(Client& client, std::string name, Partials partials = Partials::all);
    SlotBase(const SlotBase&) = delete;
    SlotBase& operator=(const SlotBase&) = delete;
    virtual ~SlotBase();

    [[nodiscard]] const std::string& name() const noexcept { return name_; }
    [[nodiscard]] Partials partials() const noexcept { return partials_; }
    /// What the last update asked, if anything.
    [[nodiscard]] const std::optional<mining::Query>& query() const noexcept { return query_; }
    /// Names this asking of the query. No two are the same, in any slot.
    [[nodiscard]] std::uint64_t ticket() const noexcept { return ticket_; }
    /// Whether it is asked, and has had no last reply.
    [[nodiscard]] bool pending() const noexcept { return query_ && !status_.last(); }
    /// Whether the result answers `query()`, and not one before it.
    [[nodiscard]] bool current() const noexcept { return current_; }
    [[nodiscard]] bool exact() const noexcept { return status_.state == mining::Reply::State::done; }
    /// Of the source's rows, how much the result has seen.
    [[nodiscard]] double share() const noexcept { return share_; }
    /// Rises whenever the result changes or goes: a key for what is derived from it.
    [[nodiscard]] std::uint64_t version() const noexcept { return version_; }
    /// The latest reply, without its result.
    [[nodiscard]] const mining::Reply& status() const noexcept { return status_; }

    /// Takes a reply to `query()`.
    void deliver(mining::Reply reply);
    /// Asks again if the query was cancelled or failed.
    void retry();

protected:
    void want(mining::Query query);
    void keep(std::shared_ptr<const void> result);
    [[nodiscard]] const void* result() const noexcept { return result_.get(); }

private:
    friend class Client;
    [[nodiscard]] virtual std::shared_ptr<const void> decode(std::string bytes) const = 0;
    void restart();

    Client& client_;
    std::string name_;
    Partials partials_;
    std::optional<mining::Query> query_;
    mining::Reply status_;
    std::shared_ptr<const void> result_;
    std::uint64_t ticket_ = 0;
    std::uint64_t version_ = 0;
    double share_ = 0;
    bool current_ = false;
    bool asked_ = false;
};

/// Each type of result has a line in results.cpp.
template <typename Result>
[[nodiscard]] std::shared_ptr<const void> decode_result(std::string bytes);

template <typename Result>
class Slot final : public SlotBase {
public:
    using SlotBase::SlotBase;

    /// Call it in every `Client::update` that needs the answer. Returns the result of this very
    /// query, whole or partial, or null while there is none. A slot that an update does not ask is
    /// cancelled and emptied.
    const Result* ask(mining::Query query) {
        want(std::move(query));
        return current() ? get() : nullptr;
    }

    /// The result to draw, or null. Until a new query is answered it is that of the one before, if
    /// both are about the same columns of the same source.
    [[nodiscard]] const Result* get() const noexcept { return static_cast<const Result*>(result()); }
    const Result* operator->() const noexcept { return get(); }
    explicit operator bool() const noexcept { return get() != nullptr; }

private:
    [[nodiscard]] std::shared_ptr<const void> decode(std::string bytes) const override {
        return decode_result<Result>(std::move(bytes));
    }
};

/// Something that needs answers from the back end. It runs no query: its host reads its slots,
/// runs what they ask, and delivers the replies.
class Client {
public:
    Client() = default;
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    virtual ~Client() = default;

    /// Calls `update` if anything changed since the last time, and says whether it did.
    bool refresh();
    /// Rises with every update.
    [[nodiscard]] std::uint64_t revision() const noexcept { return revision_; }
    void invalidate() noexcept { stale_ = true; }

    [[nodiscard]] const std::vector<SlotBase*>& slots() const noexcept { return slots_; }
    [[nodiscard]] bool pending() const;
    /// The least share of the rows behind any result.
    [[nodiscard]] double share() const;
    /// Why `update` or a query failed; empty if none did.
    [[nodiscard]] std::string error() const;

protected:
    /// Asks the slots for all that is needed now. It runs again after every change and every new
    /// result, so one query can be made from another's result. May throw transport::Error.
    virtual void update() = 0;
    /// An error that stands until the next update.
    void report(std::string error) { error_ = std::move(error); }

private:
    friend class SlotBase;
    std::vector<SlotBase*> slots_;
    std::string error_;
    std::uint64_t revision_ = 0;
    bool stale_ = true;
};

}  // namespace terascope::viz
