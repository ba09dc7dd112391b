#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <vector>

namespace terascope::transport {

/// Asks for 2 MiB pages under new memory. A large table then takes few page faults to fill, and few
/// address translations to jump about in.
inline void advise_huge_pages(void* start, std::size_t bytes) noexcept {
    constexpr std::size_t small_page = 4096;
    constexpr std::size_t huge_page = 2U << 20U;
    if (bytes >= huge_page) {
        const std::size_t before = reinterpret_cast<std::uintptr_t>(start) % small_page;
        ::madvise(static_cast<char*>(start) - before, before + bytes, MADV_HUGEPAGE);
    }
}

template <typename Value>
void reserve_in_huge_pages(std::vector<Value>& values, std::size_t count) {
    if (values.capacity() < count) {
        values.reserve(count);
        advise_huge_pages(values.data(), count * sizeof(Value));
    }
}

}  // namespace terascope::transport
