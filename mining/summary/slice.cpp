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

void Slice::foresee(ReadAhead& ahead) const {
    const std::size_t next = rows_[size() - 1] + 1;
    const std::size_t spanned = next - rows_[0];
    constexpr std::size_t sparsest = 16;  // Beyond this, most cache lines hold no row that passes.
    for (const transport::Expression& input : inputs_) {
        if (const auto column = input.plain_column(); column && spanned <= sparsest * size()) {
            const transport::Values& page = block_.values(*column);
            const std::size_t width = size_of(page.decoding->stored);
            ahead.add({page.data + next * width, std::min(spanned, page.rows - next) * width});
        }
    }
}

}  // namespace terascope::mining
