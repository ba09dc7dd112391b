#pragma once

#include <functional>
#include <memory>
#include <string>

namespace terascope::netram {

/// The ranks of the job, and this rank's one communication thread. This is all that we use of MPI.
/// Make one, on the main thread.
class Mesh {
public:
    using Receiver = std::function<void(int sender, std::string message)>;

    Mesh();
    Mesh(const Mesh&) = delete;
    Mesh& operator=(const Mesh&) = delete;
    ~Mesh();

    [[nodiscard]] int rank() const noexcept;
    [[nodiscard]] int size() const noexcept;
    /// How many ranks share this machine.
    [[nodiscard]] int neighbours() const noexcept;

    /// From any thread. Messages from one thread to one rank arrive in order.
    void send(int rank, std::string message);
    /// From any thread: runs `task` on the communication thread, in order with `send`.
    void post(std::function<void()> task);
    /// From any thread: ends `run` on this rank, once what was sent before has left.
    void stop();

    /// Makes the main thread the communication thread until `stop`. It sleeps when idle, where a
    /// blocking MPI receive would burn a core.
    void run(const Receiver& receiver);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace terascope::netram
