#include "mining/service/service.hpp"

#include <unistd.h>

#include "mining/executor/executor.hpp"
#include "mining/executor/memo.hpp"
#include "mining/executor/query_context.hpp"
#include "mining/query/protocol.hpp"
#include "mining/service/machine.hpp"
#include "transport/channel/frame_channel.hpp"
#include "transport/channel/private_socket.hpp"
#include "transport/support/error.hpp"

namespace terascope::mining {
namespace {

/// Rank 0's end of the control channel. Each query's driver gets a thread.
class Service {
public:
    Service(Executor& executor, const std::string& socket_name)
        : executor_(executor),
          memo_(std::min<std::uint64_t>(executor.resources().memory / 16, 256U << 20U)),
          channel_(transport::connect_privately(socket_name)) {}

    void serve() {
        channel_.send({control_greeting});
        while (auto frame = channel_.receive(max_request_bytes)) {
            std::erase_if(queries_, [](const auto& entry) { return entry.second.answered.load(); });
            take(transport::decode<Request>(std::move(*frame)));
        }
        // Drivers get a moment to remove their drafts. Nothing that hangs may keep the job alive.
        constexpr unsigned seconds_to_wind_up = 2;
        ::alarm(seconds_to_wind_up);
        for (auto& [id, query] : queries_) {
            query.thread.request_stop();
        }
        queries_.clear();
        executor_.shut_down();
    }

private:
    struct Running {
        std::atomic<bool> answered = false;
        std::jthread thread;
    };

    void take(Request request) {
        if (request.kind == Request::Kind::submit) {
            Running& query = queries_[request.id];
            query.thread =
                std::jthread([this, &query, request = std::move(request)](const std::stop_token& stop) {
                    answer(request, stop);
                    query.answered = true;
                });
        } else if (request.kind == Request::Kind::forget_results) {
            memo_.clear();
            executor_.forget_ranges();
        } else if (const auto found = queries_.find(request.id); found != queries_.end()) {
            found->second.thread.request_stop();
        }
    }

    void answer(const Request& request, const std::stop_token& stop) {
        const auto start = Pacer::Clock::now();
        const auto send = [&](Reply reply) {
            reply.id = request.id;
            reply.seconds = std::chrono::duration<double>(Pacer::Clock::now() - start).count();
            const std::string result = std::exchange(reply.result, {});
            channel_.send({transport::encode(reply), result});
        };
        try {
            const Query query = query_from_ddml(request.ddml);
            QueryContext context(executor_, memo_, query.scope, request.delivery, stop, send);
            std::string result = executor_.registry().algorithm(query.algorithm)(query, context);
            send({.state = Reply::State::done, .progress = 1, .share = 1, .result = std::move(result)});
        } catch (const std::exception&) {
            send({.state = stop.stop_requested() ? Reply::State::cancelled : Reply::State::failed,
                  .message = current_failure()});
        }
    }

    Executor& executor_;
    Memo memo_;
    transport::FrameChannel channel_;
    std::map<QueryId, Running> queries_;
};

}  // namespace

void run_back_end(const std::string& socket_name, Resources resources, const Registry& registry) {
    netram::Mesh mesh;
    if (resources.threads == 0) {
        resources.threads = std::max(1U, usable_cores() / mesh.neighbours());
    }
    if (resources.memory == 0) {
        resources.memory = usable_memory() / 2 / mesh.neighbours();
    }
    Executor executor(mesh, registry, resources);
    std::jthread service;
    if (mesh.rank() == 0) {
        service = std::jthread([&] {
            try {
                Service(executor, socket_name).serve();
            } catch (const std::exception& failure) {
                fmt::print(stderr, "{}\n", failure.what());
                executor.shut_down();
            }
        });
    }
    executor.serve();
}

}  // namespace terascope::mining
