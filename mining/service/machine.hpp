#pragma once

#include <cstdint>

namespace terascope::mining {

/// The cores that this process may run on.
[[nodiscard]] unsigned usable_cores();

/// The memory that is free, or that the kernel can free, within this process's control group.
[[nodiscard]] std::uint64_t usable_memory();

}  // namespace terascope::mining
