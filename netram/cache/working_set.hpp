#pragma once

#include <list>
#include <map>
#include <mutex>

#include "netram/cache/page.hpp"
#include "transport/table/source.hpp"

namespace terascope::netram {

/// A rank's cache of pages, with Second Chance eviction. It keeps those that took work to load;
/// a mapped file is neither copied nor counted. Safe to use from several threads.
class WorkingSet {
public:
    explicit WorkingSet(std::uint64_t capacity_bytes) noexcept : capacity_(capacity_bytes) {}

    /// A page that two threads want at once is loaded once. Pinned pages are never evicted, so they
    /// may take the cache past its capacity.
    PinnedPage pin(const transport::Source& source, const PageKey& key, Reuse reuse = Reuse::likely);

    /// Drops the pages of a source that has closed or changed.
    void drop(std::uint64_t source);

    [[nodiscard]] std::uint64_t resident_bytes() const;

private:
    struct Frame {
        std::mutex loading;
        transport::Values values;
        bool used_again = false;
    };

    void make_room();

    const std::uint64_t capacity_;
    mutable std::mutex mutex_;
    std::map<PageKey, std::shared_ptr<Frame>> frames_;    ///< A frame with other owners is pinned.
    std::list<std::pair<PageKey, std::uint64_t>> queue_;  ///< Loaded pages and their sizes, oldest first.
    std::uint64_t resident_ = 0;
};

}  // namespace terascope::netram
