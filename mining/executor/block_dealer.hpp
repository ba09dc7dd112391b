#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

namespace terascope::mining {

/// The blocks 0 to count - 1 in a fixed, shuffled order, so that any first part is a fair picture.
[[nodiscard]] std::vector<std::uint32_t> shuffled_blocks(std::size_t count);

/// Shares out the blocks of a pass. Each has a home rank, the same in every pass, so that it is
/// found in that rank's cache. A rank that has run out takes over from the one with most left.
class BlockDealer {
public:
    BlockDealer(std::span<const std::uint32_t> blocks, int ranks);

    /// The next blocks for a rank; none once all are dealt. Deals shrink towards the end, so that
    /// ranks finish together.
    [[nodiscard]] std::vector<std::uint32_t> deal(int rank, unsigned threads);

private:
    std::vector<std::deque<std::uint32_t>> homes_;
};

}  // namespace terascope::mining
