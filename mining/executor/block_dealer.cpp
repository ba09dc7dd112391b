#include "mining/executor/block_dealer.hpp"

#include <algorithm>
#include <numeric>

#include "transport/support/hash.hpp"

namespace terascope::mining {

std::vector<std::uint32_t> shuffled_blocks(std::size_t count) {
    std::vector<std::uint32_t> blocks(count);
    std::iota(blocks.begin(), blocks.end(), 0);
    for (std::size_t left = count; left > 1; --left) {
        std::swap(blocks[left - 1], blocks[transport::seeded_hash(0, left) % left]);
    }
    return blocks;
}

BlockDealer::BlockDealer(std::span<const std::uint32_t> blocks, int ranks) : homes_(ranks) {
    for (const std::uint32_t block : blocks) {
        homes_[block % homes_.size()].push_back(block);
    }
}

std::vector<std::uint32_t> BlockDealer::deal(int rank, unsigned threads) {
    const bool own = !homes_[rank].empty();
    auto& home = own ? homes_[rank] : *std::ranges::max_element(homes_, {}, &std::deque<std::uint32_t>::size);
    const auto count = static_cast<std::ptrdiff_t>(
        std::min(home.size(), std::clamp<std::size_t>(home.size() / 4, threads, 16 * threads)));
    const auto first = own ? home.begin() : home.end() - count;
    std::vector<std::uint32_t> blocks(first, first + count);
    home.erase(first, first + count);
    return blocks;
}

}  // namespace terascope::mining
