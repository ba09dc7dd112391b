#pragma once

#include <sys/types.h>

#include <functional>
#include <vector>

namespace terascope::test {

/// The processes below `ancestor`, parents first.
[[nodiscard]] std::vector<pid_t> descendants_of(pid_t ancestor);

/// False for a zombie too.
[[nodiscard]] bool is_running(pid_t process);

/// The processor time that it has used.
[[nodiscard]] double cpu_seconds_of(pid_t process);

/// Whether `condition` came true within a minute.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

}  // namespace terascope::test
