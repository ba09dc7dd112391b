#pragma once

#include <optional>

#include "netram/cache/working_set.hpp"
#include "transport/expression/expression.hpp"

namespace terascope::netram {

/// An open Source as algorithms see it: pages, and the remembered range of each.
/// Safe to use from several threads; must not outlive the cache.
class PagedSource {
public:
    PagedSource(std::shared_ptr<const transport::Source> source, WorkingSet& cache);
    PagedSource(const PagedSource&) = delete;
    PagedSource& operator=(const PagedSource&) = delete;
    ~PagedSource() { cache_.drop(id_); }

    [[nodiscard]] const transport::Source& source() const noexcept { return *source_; }
    PinnedPage pin(std::size_t column, std::size_t block, Reuse reuse) {
        return cache_.pin(*source_, {id_, column, block}, reuse);
    }

    [[nodiscard]] std::optional<transport::Range> known_range(std::size_t column, std::size_t block) const;
    void remember_range(std::size_t column, std::size_t block, const transport::Range& range);
    void forget_ranges();

private:
    std::shared_ptr<const transport::Source> source_;
    WorkingSet& cache_;
    std::uint64_t id_;
    mutable std::mutex mutex_;
    std::map<std::size_t, std::vector<std::optional<transport::Range>>> ranges_;  ///< By column, then block.
};

/// The pages of one block, each pinned from its first use until the block is left. For one thread.
class PinnedBlock final : public transport::BlockInputs {
public:
    PinnedBlock(PagedSource& source, std::size_t block, Reuse reuse = Reuse::likely) noexcept
        : source_(source), block_(block), reuse_(reuse) {}

    [[nodiscard]] const transport::Source& source() const noexcept { return source_.source(); }
    [[nodiscard]] std::size_t index() const noexcept { return block_; }
    [[nodiscard]] const transport::Values& values(std::size_t column) override;
    [[nodiscard]] transport::Range range(std::size_t column) override;

private:
    PagedSource& source_;
    std::size_t block_;
    Reuse reuse_;
    std::map<std::size_t, PinnedPage> pages_;
};

}  // namespace terascope::netram
