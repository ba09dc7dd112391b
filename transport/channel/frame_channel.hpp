#pragma once

#include <initializer_list>
#include <mutex>
#include <optional>
#include <string>

#include "transport/support/descriptor.hpp"

namespace terascope::transport {

/// Whole messages over a stream socket: each is its length, in eight little-endian bytes, and then
/// its bytes. Any thread may send; one receives.
class FrameChannel {
public:
    explicit FrameChannel(Descriptor socket) noexcept : socket_(std::move(socket)) {}

    /// The frames stay together. Does nothing once the other end has gone, which `receive` reports.
    void send(std::initializer_list<std::string_view> frames);

    /// Empty once the channel has closed. Throws Error for a frame above `limit` bytes.
    [[nodiscard]] std::optional<std::string> receive(std::uint64_t limit);

    /// From any thread: ends `receive` at both ends.
    void close() noexcept;

private:
    Descriptor socket_;
    std::mutex sending_;
};

}  // namespace terascope::transport
