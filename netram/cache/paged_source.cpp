#include "netram/cache/paged_source.hpp"

#include <algorithm>
#include <atomic>

namespace terascope::netram {

PagedSource::PagedSource(std::shared_ptr<const transport::Source> source, WorkingSet& cache)
    : source_(std::move(source)), cache_(cache) {
    static std::atomic<std::uint64_t> next_id = 0;
    id_ = next_id++;
}

std::optional<transport::Range> PagedSource::known_range(std::size_t column, std::size_t block) const {
    const std::scoped_lock lock(mutex_);
    const auto found = ranges_.find(column);
    return found == ranges_.end() ? std::nullopt : found->second[block];
}

void PagedSource::remember_range(std::size_t column, std::size_t block, const transport::Range& range) {
    const std::scoped_lock lock(mutex_);
    ranges_.try_emplace(column, source_->blocks()).first->second[block] = range;
}

void PagedSource::forget_ranges() {
    const std::scoped_lock lock(mutex_);
    ranges_.clear();
}

const transport::Values& PinnedBlock::values(std::size_t column) {
    auto page = pages_.find(column);
    if (page == pages_.end()) {
        page = pages_.emplace(column, source_.pin(column, block_, reuse_)).first;
    }
    return page->second.values();
}

transport::Range PinnedBlock::range(std::size_t column) {
    if (const auto known = source_.known_range(column, block_)) {
        return *known;
    }
    constexpr std::size_t rows_in_cache = 4096;
    const transport::Values& page = values(column);
    transport::Scratch scratch;
    transport::Range range;
    for (std::size_t first = 0; first < page.rows; first += rows_in_cache) {
        range.merge(transport::range_of(
            decode_numbers(page, {first, std::min(rows_in_cache, page.rows - first)}, scratch)));
    }
    source_.remember_range(column, block_, range);
    return range;
}

}  // namespace terascope::netram
