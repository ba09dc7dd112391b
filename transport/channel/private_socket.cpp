#include "transport/channel/private_socket.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <cerrno>
#include <cstring>
#include <random>

#include "transport/support/error.hpp"

namespace terascope::transport {
namespace {

/// `attach` is bind or connect.
Descriptor unix_socket(std::string_view name, int (*attach)(int, const sockaddr*, socklen_t)) {
    sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
    const std::size_t length = name.copy(&address.sun_path[1], sizeof address.sun_path - 1);
    Descriptor socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (!socket || attach(socket.get(), reinterpret_cast<const sockaddr*>(&address),
                          static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + 1 + length)) != 0) {
        fail("Cannot use the socket {}: {}.", name, std::strerror(errno));
    }
    return socket;
}

bool same_user(const Descriptor& socket) {
    ucred peer{};
    socklen_t size = sizeof peer;
    return ::getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == ::geteuid();
}

}  // namespace

PrivateListener::PrivateListener() {
    std::random_device random;
    name_ = fmt::format("terascope-{:08x}{:08x}", random(), random());
    socket_ = unix_socket(name_, ::bind);
    ::listen(socket_.get(), SOMAXCONN);
}

Descriptor PrivateListener::accept(int milliseconds) const {
    pollfd waiting{.fd = socket_.get(), .events = POLLIN, .revents = 0};
    if (::poll(&waiting, 1, milliseconds) <= 0) {
        return Descriptor();
    }
    Descriptor connection(::accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC));
    return same_user(connection) ? std::move(connection) : Descriptor();
}

Descriptor connect_privately(std::string_view name) {
    Descriptor socket = unix_socket(name, ::connect);
    if (!same_user(socket)) {
        fail("The socket {} belongs to another user.", name);
    }
    return socket;
}

}  // namespace terascope::transport
