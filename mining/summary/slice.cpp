#include "mining/summary/slice.hpp"

#include <algorithm>

namespace terascope::mining {

transport::Range Slice::range(std::size_t input, transport::Scratch& scratch) const {
    const auto column = inputs_[input].plain_column();
    if (column && size() == block_.source().block_rows(block())) {
        return block_.range(*column);
    }
    constexpr std::size_t rows_in_cache = 4096;
    transport::Range range;
    for (std::size_t start = 0; start < size(); start += rows_in_cache) {
        range.merge(transport::range_of(
            part(start, std::min(rows_in_cache, size() - start)).numbers(input, scratch)));
    }
    return range;
}

}  // namespace terascope::mining
