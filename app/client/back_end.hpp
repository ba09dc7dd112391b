#pragma once

#include <functional>
#include <memory>

#include "mining/query/query.hpp"
#include "mining/query/reply.hpp"

namespace terascope::app {

struct LaunchOptions {
    unsigned ranks = 1;        ///< More than one goes through mpirun.
    unsigned threads = 0;      ///< On each rank; 0 shares out all cores.
    std::uint64_t memory = 0;  ///< Bytes on each rank; 0 follows the machine's free memory.
    std::string program;       ///< Empty stands for the terascope-backend beside this program.
};

/// The MPI job that answers queries, and the channel to it. No call blocks but `run`. If the job
/// dies, the queries in flight fail with the reason, and the next one starts a new job. The job
/// ends with this object, or with this process however that ends.
class BackEnd {
public:
    /// Called on the channel's thread, and never after the last Reply or the destructor.
    using Listener = std::function<void(mining::Reply)>;

    enum class Updates : std::uint8_t { progress_only, partial_results };

    explicit BackEnd(const LaunchOptions& options = {});
    BackEnd(const BackEnd&) = delete;
    BackEnd& operator=(const BackEnd&) = delete;
    ~BackEnd();

    mining::QueryId submit(const mining::Query& query, Updates updates, Listener listener);

    /// The query's last Reply follows at once, if it has not come already.
    void cancel(mining::QueryId id);

    /// Drops all that was computed from the data, and keeps the data.
    void forget_results();

    /// Waits for the `done` Reply. Throws transport::Error if the query fails. Saying that this is
    /// the `last_query` spares the back end keeping data for another.
    [[nodiscard]] mining::Reply run(const mining::Query& query, const Listener& on_progress = {},
                                    bool last_query = false);

private:
    class Connection;
    std::unique_ptr<Connection> connection_;
};

}  // namespace terascope::app
