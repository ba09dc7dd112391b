#pragma once

#include <malloc.h>

namespace terascope::transport {

/// For a program whose pages or pictures come and go by the thousand: keeping freed memory spares a
/// page fault for every 4 KiB of the next one. Call it first in `main`.
inline void keep_freed_memory() noexcept {
    ::mallopt(M_MMAP_THRESHOLD, 32 << 20);
    ::mallopt(M_TRIM_THRESHOLD, 128 << 20);
}

}  // namespace terascope::transport
