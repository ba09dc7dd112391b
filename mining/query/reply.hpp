#pragma once

#include <cstdint>
#include <string>

namespace terascope::mining {

using QueryId = std::uint64_t;

/// What a client says about a Query that does not change its result.
struct Delivery {
    bool partial_results = false;
    bool last_query = false;  ///< No other will follow, so its last pass need not keep what it reads.

    void serialize(auto& archive) { archive(partial_results, last_query); }
};

/// The back end's word on a Query: any number of `progress` and `partial`, then one of the others.
struct Reply {
    enum class State : std::uint8_t { progress, partial, done, failed, cancelled };

    QueryId id = 0;
    State state = State::progress;
    std::string message;  ///< What is being done ("Binning pairs"), or why it failed.
    double progress = 0;  ///< Of the whole query, from 0 to 1.
    double share = 0;     ///< Of the source's rows, how much the result has seen: 1 when done.
    double seconds = 0;   ///< Since the back end received the query.
    std::string result;   ///< The algorithm's result, for transport::decode; `partial` and `done` only.

    [[nodiscard]] bool last() const noexcept { return state >= State::done; }
    void serialize(auto& archive) { archive(id, state, message, progress, share, seconds, result); }
};

}  // namespace terascope::mining
