#pragma once

#include "app/client/back_end.hpp"
#include "app/client/process.hpp"

namespace terascope::app {

/// The command that starts a back end on this machine, whose rank 0 will connect to `socket_name`.
[[nodiscard]] Command local_launch(const LaunchOptions& options, const std::string& socket_name);

}  // namespace terascope::app
