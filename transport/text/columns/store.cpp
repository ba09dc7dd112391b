#include "transport/text/columns/store.hpp"

#include <fcntl.h>
#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cerrno>

#include "transport/support/temporary_file.hpp"
#include "transport/text/cells/input.hpp"

namespace terascope::transport::text {
namespace {

std::atomic<std::uint64_t> held_by_all_stores = 0;

}  // namespace

Store::~Store() {
    for (const auto segment : in_memory_) {
        held_by_all_stores -= segment.size();
        ::munmap(segment.data(), segment.size());
    }
    for (const auto segment : in_files_) {
        ::munmap(segment.data(), segment.size());
    }
}

std::byte* Store::allocate_bytes(std::size_t size) {
    constexpr std::size_t alignment = 16;
    size = (size + alignment - 1) / alignment * alignment;
    const std::scoped_lock lock(mutex_);
    if (size > unused_.size()) {
        // Segments grow with the Store: a small file wastes little, and a huge one needs few mappings.
        const std::size_t usual = std::clamp<std::size_t>(total_, 1U << 14U, 1U << 24U);
        unused_ = new_segment(std::max({size, usual, total_ / 64}));
    }
    std::byte* start = unused_.data();
    unused_ = unused_.subspan(size);
    return start;
}

std::span<std::byte> Store::new_segment(std::size_t size) {
    total_ += size;
    if (held_by_all_stores.fetch_add(size) + size <= budget_) {
        void* start = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (start != MAP_FAILED) {
            ::madvise(start, size, MADV_HUGEPAGE);
            return in_memory_.emplace_back(static_cast<std::byte*>(start), size);
        }
    }
    held_by_all_stores -= size;
    const Descriptor file = temporary_file();
    // Reserved now, because a full disk found while writing through the mapping would be a signal.
    if (const int error = ::posix_fallocate(file.get(), 0, static_cast<off_t>(size)); error != 0) {
        fail_temporary_file(error);
    }
    void* start = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
    if (start == MAP_FAILED) {
        fail_temporary_file(errno);
    }
    const std::span segment(static_cast<std::byte*>(start), size);
    in_files_.insert(std::ranges::upper_bound(in_files_, segment.data(), {}, &std::span<std::byte>::data),
                     segment);
    return segment;
}

void Store::release(std::span<const std::byte> bytes) const noexcept {
    std::unique_lock lock(mutex_);
    const auto after = std::ranges::upper_bound(in_files_, bytes.data(), {}, &std::span<std::byte>::data);
    if (after != in_files_.begin() && bytes.data() < after[-1].data() + after[-1].size()) {
        lock.unlock();
        release_mapped(bytes.data(), bytes.size());
    }
}

Values Store::lend(const std::byte* data, std::size_t rows, std::shared_ptr<const Decoding> decoding) const {
    Values values{shared_from_this(), data, rows, std::move(decoding), nullptr, Values::Origin::borrowed};
    if (spilled()) {
        values.owner = {data,
                        [store = shared_from_this(), size = values.size_bytes()](const std::byte* start) {
                            store->release({start, size});
                        }};
    }
    return values;
}

bool Store::spilled() const {
    const std::scoped_lock lock(mutex_);
    return !in_files_.empty();
}

}  // namespace terascope::transport::text
