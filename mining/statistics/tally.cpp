#include "mining/statistics/tally.hpp"

#include <algorithm>
#include <functional>

#include "transport/support/huge_pages.hpp"

namespace terascope::mining {

std::uint32_t* Tally::counters(std::size_t rows) {
    transport::reserve_in_huge_pages(counters_, cells_);
    counters_.resize(cells_);
    if (counted_ + rows > UINT32_MAX) {
        std::transform(counters_.begin(), counters_.end(), sums(), sums(), std::plus());
        std::ranges::fill(counters_, 0);
        counted_ = 0;
    }
    counted_ += rows;
    return counters_.data();
}

double* Tally::sums() {
    transport::reserve_in_huge_pages(sums_, cells_);
    sums_.resize(cells_);
    return sums_.data();
}

void Tally::absorb(Tally& other) {
    if (!other.counters_.empty()) {
        std::uint32_t* own = counters(other.counted_);
        std::transform(other.counters_.begin(), other.counters_.end(), own, own, std::plus());
    }
    if (!other.sums_.empty()) {
        std::transform(other.sums_.begin(), other.sums_.end(), sums(), sums(), std::plus());
    }
}

}  // namespace terascope::mining
