#pragma once

#include <cstddef>
#include <functional>

namespace terascope::transport {

/// Calls `task(index)` for 0 <= index < count on up to `threads` threads, starting the tasks in
/// order. After a task throws no more are started, and the lowest index's exception is rethrown.
void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& task);

}  // namespace terascope::transport
