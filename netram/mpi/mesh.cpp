#include "netram/mpi/mesh.hpp"

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <list>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

namespace terascope::netram {
namespace {

using namespace std::chrono_literals;

constexpr auto shortest_sleep = 20us;
constexpr auto longest_sleep = 8000us;

/// MPI counts bytes in an int, so a message travels in pieces.
constexpr std::size_t piece_bytes = 1U << 30U;
constexpr int last_piece = 0;
constexpr int more_pieces = 1;

}  // namespace

struct Outgoing {
    std::string bytes;
    std::vector<MPI_Request> requests;
};

struct Mesh::State {
    int rank = 0;
    int size = 1;
    int neighbours = 1;

    std::mutex mutex;
    std::condition_variable posted;
    std::vector<std::function<void()>> tasks;

    // The communication thread's own.
    bool stopping = false;
    std::list<Outgoing> outgoing;
    std::map<int, std::string> incoming;

    void start_sending(int receiver, std::string bytes) {
        Outgoing& message = outgoing.emplace_back(Outgoing{std::move(bytes), {}});
        std::size_t start = 0;
        do {
            const std::size_t count = std::min(piece_bytes, message.bytes.size() - start);
            const int tag = start + count == message.bytes.size() ? last_piece : more_pieces;
            MPI_Isend(message.bytes.data() + start, static_cast<int>(count), MPI_BYTE, receiver, tag,
                      MPI_COMM_WORLD, &message.requests.emplace_back());
            start += count;
        } while (start < message.bytes.size());
    }

    /// Whether anything arrived.
    bool exchange(const Receiver& receiver) {
        outgoing.remove_if([](Outgoing& message) {
            int sent = 0;
            MPI_Testall(static_cast<int>(message.requests.size()), message.requests.data(), &sent,
                        MPI_STATUSES_IGNORE);
            return sent != 0;
        });
        int waiting = 0;
        MPI_Status status;
        // A probe that finds nothing drives MPI's progress, so only a second one sees the news.
        for (int attempt = 0; attempt < 2 && waiting == 0; ++attempt) {
            MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &waiting, &status);
        }
        if (waiting == 0) {
            return false;
        }
        int count = 0;
        MPI_Get_count(&status, MPI_BYTE, &count);
        std::string& message = incoming[status.MPI_SOURCE];
        message.resize(message.size() + count);
        MPI_Recv(message.data() + message.size() - count, count, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        if (status.MPI_TAG == last_piece) {
            receiver(status.MPI_SOURCE, std::exchange(message, {}));
        }
        return true;
    }

    std::vector<std::function<void()>> await_tasks(std::chrono::microseconds at_most) {
        std::unique_lock lock(mutex);
        const auto any = [&] { return !tasks.empty(); };
        if (size == 1) {
            posted.wait(lock, any);
        } else {
            posted.wait_for(lock, at_most, any);
        }
        return std::exchange(tasks, {});
    }
};

Mesh::Mesh() : state_(std::make_unique<State>()) {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &state_->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &state_->size);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &state_->neighbours);
    MPI_Comm_free(&machine);
}

Mesh::~Mesh() {
    MPI_Finalize();
}

int Mesh::rank() const noexcept {
    return state_->rank;
}

int Mesh::size() const noexcept {
    return state_->size;
}

int Mesh::neighbours() const noexcept {
    return state_->neighbours;
}

void Mesh::send(int rank, std::string message) {
    post([this, rank, message = std::move(message)]() mutable {
        state_->start_sending(rank, std::move(message));
    });
}

void Mesh::post(std::function<void()> task) {
    const std::scoped_lock lock(state_->mutex);
    state_->tasks.push_back(std::move(task));
    state_->posted.notify_one();
}

void Mesh::stop() {
    post([this] { state_->stopping = true; });
}

void Mesh::run(const Receiver& receiver) {
    auto sleep = shortest_sleep;
    while (!state_->stopping || !state_->outgoing.empty()) {
        const bool received = state_->exchange(receiver);
        const auto tasks = state_->await_tasks(received ? 0us : sleep);
        for (const auto& task : tasks) {
            task();
        }
        // The sleep is about a quarter of the time since anything happened.
        const bool busy = received || !tasks.empty() || !state_->outgoing.empty();
        sleep = busy ? shortest_sleep : std::min(sleep + sleep / 4, longest_sleep);
    }
}

}  // namespace terascope::netram
