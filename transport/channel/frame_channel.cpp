#include "transport/channel/frame_channel.hpp"

#include <endian.h>
#include <sys/socket.h>

#include <cerrno>

#include "transport/support/error.hpp"

namespace terascope::transport {
namespace {

/// Repeats `move(done)`, a send or a receive of the bytes from `done` on, until all have moved.
bool move_all(std::size_t size, const auto& move) {
    for (std::size_t done = 0; done < size;) {
        const ssize_t moved = move(done);
        if (moved > 0) {
            done += moved;
        } else if (moved == 0 || errno != EINTR) {
            return false;
        }
    }
    return true;
}

}  // namespace

void FrameChannel::send(std::initializer_list<std::string_view> frames) {
    const auto write = [&](const char* bytes, std::size_t size) {
        move_all(size, [&](std::size_t done) {
            return ::send(socket_.get(), bytes + done, size - done, MSG_NOSIGNAL);
        });
    };
    const std::scoped_lock lock(sending_);
    for (const std::string_view frame : frames) {
        const std::uint64_t length = htole64(frame.size());
        write(reinterpret_cast<const char*>(&length), sizeof length);
        write(frame.data(), frame.size());
    }
}

std::optional<std::string> FrameChannel::receive(std::uint64_t limit) {
    const auto read = [&](char* bytes, std::size_t size) {
        return move_all(
            size, [&](std::size_t done) { return ::recv(socket_.get(), bytes + done, size - done, 0); });
    };
    std::uint64_t length = 0;
    if (!read(reinterpret_cast<char*>(&length), sizeof length)) {
        return std::nullopt;
    }
    length = le64toh(length);
    if (length > limit) {
        fail("A message of {} bytes is over the limit of {}.", length, limit);
    }
    std::string frame(length, '\0');
    return read(frame.data(), frame.size()) ? std::optional(std::move(frame)) : std::nullopt;
}

void FrameChannel::close() noexcept {
    ::shutdown(socket_.get(), SHUT_RDWR);
}

}  // namespace terascope::transport
