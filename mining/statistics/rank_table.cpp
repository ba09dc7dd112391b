#include "mining/statistics/rank_table.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace terascope::mining {

RankTable::RankTable(std::span<const double> sorted_sample, std::size_t most_knots) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const auto middle = [](std::ptrdiff_t first, std::ptrdiff_t end) {
        return static_cast<float>(first + end) / 2;
    };
    knots_ = {-infinity};
    ranks_ = {0};
    std::ptrdiff_t passed = 0;
    const std::size_t stride = std::max<std::size_t>(1, (sorted_sample.size() + most_knots - 1) / most_knots);
    for (std::size_t index = 0; index < sorted_sample.size(); index += stride) {
        if (sorted_sample[index] > knots_.back()) {
            const auto [first, end] =
                std::equal_range(sorted_sample.begin(), sorted_sample.end(), sorted_sample[index]);
            knots_.push_back(*first);
            ranks_.push_back(middle(passed, first - sorted_sample.begin()));
            passed = end - sorted_sample.begin();
            ranks_.push_back(middle(first - sorted_sample.begin(), passed));
        }
    }
    ranks_.push_back(middle(passed, std::ssize(sorted_sample)));
    knots_.resize(std::bit_ceil(knots_.size()), infinity);
}

transport::Numbers RankTable::ranks(const transport::Numbers& numbers, transport::Scratch& scratch) const {
    const auto rank_all = [&](auto span) {
        const auto out = scratch.take<float>(span.size());
        // Several branch-free searches side by side hide each other's waits for the cache.
        constexpr std::size_t searches = 8;
        for (std::size_t first = 0; first < span.size(); first += searches) {
            const std::size_t count = std::min(searches, span.size() - first);
            std::array<double, searches> values{};
            std::array<std::size_t, searches> knots{};
            std::copy_n(&span[first], count, values.begin());
            for (std::size_t step = knots_.size() / 2; step > 0; step /= 2) {
#pragma GCC unroll 8
                for (std::size_t search = 0; search < searches; ++search) {
                    knots[search] +=
                        step * static_cast<std::size_t>(knots_[knots[search] + step] <= values[search]);
                }
            }
            for (std::size_t search = 0; search < count; ++search) {
                const std::size_t place =
                    2 * knots[search] + static_cast<std::size_t>(knots_[knots[search]] < values[search]);
                out[first + search] = std::isfinite(values[search]) ? ranks_[place] : std::nanf("");
            }
        }
        return std::span<const float>(out);
    };
    return std::visit(rank_all, numbers);
}

}  // namespace terascope::mining
