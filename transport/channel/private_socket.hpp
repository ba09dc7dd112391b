#pragma once

#include <string>

#include "transport/support/descriptor.hpp"

namespace terascope::transport {

/// A Unix socket between two processes of one user. Its name is in Linux's abstract namespace, so
/// nothing is left on disk, and each end checks the other's user.
class PrivateListener {
public:
    PrivateListener();

    [[nodiscard]] const std::string& name() const noexcept { return name_; }

    /// Waits a while for a connection. Empty if none came, or if it came from another user.
    [[nodiscard]] Descriptor accept(int milliseconds) const;

private:
    Descriptor socket_;
    std::string name_;
};

/// Throws Error if nobody, or another user, listens under that name.
[[nodiscard]] Descriptor connect_privately(std::string_view name);

}  // namespace terascope::transport
