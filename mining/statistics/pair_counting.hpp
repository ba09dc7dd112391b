#pragma once

#include <cstdint>
#include <span>

namespace terascope::mining {

/// One pair's bin codes, and its table of counts at [x * side + y].
struct CodedPair {
    const std::uint16_t* x;
    const std::uint16_t* y;
    std::uint32_t* counts;
};

/// Adds `rows` rows to each pair's table.
void count_pairs(std::span<const CodedPair> pairs, std::size_t side, std::size_t rows);

}  // namespace terascope::mining
