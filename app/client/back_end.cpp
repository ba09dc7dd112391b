#include "app/client/back_end.hpp"

#include <sys/wait.h>

#include <condition_variable>
#include <cstring>
#include <future>
#include <thread>

#include "app/client/launch.hpp"
#include "mining/query/protocol.hpp"
#include "transport/channel/frame_channel.hpp"
#include "transport/channel/private_socket.hpp"
#include "transport/support/encoding.hpp"
#include "transport/support/error.hpp"

namespace terascope::app {
namespace {

using mining::Reply;
using mining::Request;

/// The back end ends itself within two seconds of the channel's closing.
constexpr std::chrono::seconds time_to_end{3};

/// How a job ended, with the first line of what it said. Open MPI frames its messages in dashes.
std::string cause_of_death(Process& job) {
    const std::optional<int> status = job.wait(time_to_end);
    std::string cause = "it closed the channel";
    if (status) {
        // mpirun passes on the signal that ended a rank as 128 plus its number.
        const int signal = WIFSIGNALED(*status) ? WTERMSIG(*status) : WEXITSTATUS(*status) - 128;
        cause = signal > 0 ? ::strsignal(signal) : fmt::format("exit status {}", WEXITSTATUS(*status));
    }
    std::istringstream errors(job.errors());
    for (std::string line; std::getline(errors, line);) {
        if (line.find_first_not_of("-= ") != std::string::npos) {
            return fmt::format("{}; {}", cause, line);
        }
    }
    return cause;
}

}  // namespace

/// One thread runs job after job: the first at once, and another when a query finds none alive.
class BackEnd::Connection {
public:
    explicit Connection(LaunchOptions options)
        : options_(std::move(options)), thread_([this](const std::stop_token& stop) { run_jobs(stop); }) {}

    ~Connection() {
        thread_.request_stop();
        const std::scoped_lock lock(mutex_);
        waiting_.clear();
        if (channel_) {
            channel_->close();
        }
    }

    mining::QueryId submit(const mining::Query& query, mining::Delivery delivery, Listener listener) {
        Request request{.ddml = to_ddml(query), .delivery = delivery};
        const std::scoped_lock lock(mutex_);
        request.id = ++last_id_;
        const auto& locations = query.scope.source.locations;
        waiting_[request.id] = {std::move(listener), locations.empty() ? "" : locations.front()};
        send_locked(request);
        wanted_.notify_one();
        return request.id;
    }

    void send(const Request& request) {
        const std::scoped_lock lock(mutex_);
        send_locked(request);
    }

private:
    struct Waiting {
        Listener listener;
        std::string location;
    };

    void send_locked(const Request& request) {
        if (channel_) {
            channel_->send({transport::encode(request)});
        } else {
            unsent_.push_back(transport::encode(request));
        }
    }

    void run_jobs(const std::stop_token& stop) {
        while (true) {
            bool started = false;
            std::string cause;
            try {
                cause = run_job(stop, started);
            } catch (const std::exception& failure) {
                cause = failure.what();
            }
            std::unique_lock lock(mutex_);
            channel_.reset();
            unsent_.clear();
            const auto orphans = std::exchange(waiting_, {});
            lock.unlock();
            for (const auto& [id, query] : orphans) {
                query.listener(
                    {.id = id,
                     .state = Reply::State::failed,
                     .message = started ? fmt::format("The back end stopped ({}) while reading {}. If this "
                                                      "happens again, the file may be damaged.",
                                                      cause, query.location)
                                        : fmt::format("The back end did not start: {}", cause)});
            }
            lock.lock();
            if (!wanted_.wait(lock, stop, [&] { return !waiting_.empty(); }) || stop.stop_requested()) {
                return;
            }
        }
    }

    /// Returns why the job ended.
    std::string run_job(const std::stop_token& stop, bool& started) {
        std::optional<transport::PrivateListener> listener(std::in_place);
        Process job(local_launch(options_, listener->name()));
        transport::Descriptor socket;
        while (!(socket = listener->accept(20))) {
            if (stop.stop_requested()) {
                return {};
            }
            if (job.wait({})) {
                return cause_of_death(job);
            }
        }
        listener.reset();
        const auto channel = std::make_shared<transport::FrameChannel>(std::move(socket));
        const auto greeting = channel->receive(1000);
        if (greeting && *greeting != mining::control_greeting) {
            transport::fail("it is {}, and this program is {}.", *greeting, mining::control_greeting);
        }
        started = true;
        if (adopt(channel, stop)) {
            deliver_replies(*channel);
        }
        channel->close();
        return cause_of_death(job);
    }

    bool adopt(const std::shared_ptr<transport::FrameChannel>& channel, const std::stop_token& stop) {
        const std::scoped_lock lock(mutex_);
        if (stop.stop_requested()) {
            return false;
        }
        channel_ = channel;
        for (const std::string& request : std::exchange(unsent_, {})) {
            channel->send({request});
        }
        return true;
    }

    void deliver_replies(transport::FrameChannel& channel) {
        while (auto header = channel.receive(mining::max_request_bytes)) {
            auto result = channel.receive(mining::max_result_bytes);
            if (!result) {
                return;
            }
            auto reply = transport::decode<Reply>(std::move(*header));
            reply.result = std::move(*result);
            Listener listener;
            {
                const std::scoped_lock lock(mutex_);
                const auto query = waiting_.find(reply.id);
                if (query == waiting_.end()) {
                    continue;
                }
                listener = query->second.listener;
                if (reply.last()) {
                    waiting_.erase(query);
                }
            }
            listener(std::move(reply));
        }
    }

    const LaunchOptions options_;
    std::mutex mutex_;
    std::condition_variable_any wanted_;
    std::shared_ptr<transport::FrameChannel> channel_;
    std::vector<std::string> unsent_;
    std::map<mining::QueryId, Waiting> waiting_;
    mining::QueryId last_id_ = 0;
    std::jthread thread_;
};

BackEnd::BackEnd(const LaunchOptions& options) : connection_(std::make_unique<Connection>(options)) {}

BackEnd::~BackEnd() = default;

mining::QueryId BackEnd::submit(const mining::Query& query, Updates updates, Listener listener) {
    return connection_->submit(query, {.partial_results = updates == Updates::partial_results},
                               std::move(listener));
}

void BackEnd::cancel(mining::QueryId id) {
    connection_->send({.kind = Request::Kind::cancel, .id = id});
}

void BackEnd::forget_results() {
    connection_->send({.kind = Request::Kind::forget_results});
}

Reply BackEnd::run(const mining::Query& query, const Listener& on_progress, bool last_query) {
    const auto last = std::make_shared<std::promise<Reply>>();
    connection_->submit(query, {.last_query = last_query}, [last, &on_progress](Reply reply) {
        if (reply.last()) {
            last->set_value(std::move(reply));
        } else if (on_progress) {
            on_progress(std::move(reply));
        }
    });
    Reply reply = last->get_future().get();
    if (reply.state != Reply::State::done) {
        throw transport::Error(reply.message);
    }
    return reply;
}

}  // namespace terascope::app
