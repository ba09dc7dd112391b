#include "mining/statistics/moments.hpp"

#include <algorithm>

namespace terascope::mining {
namespace {

/// A slice of very many columns is shorter, so that it takes no longer.
std::size_t moments_slice_rows(std::size_t columns) {
    return columns <= 256 ? 2048 : 512;
}

std::int64_t order_keeping_flip(const transport::Column& column) {
    return column.type == transport::ValueType::uint64 ? INT64_MIN : 0;
}

std::string exact_text(const transport::Column& column, std::int64_t flipped) {
    return column.type == transport::ValueType::uint64
               ? std::to_string(static_cast<std::uint64_t>(flipped ^ INT64_MIN))
               : std::to_string(flipped);
}

}  // namespace

Moments::Moments(Settings ranks, const Inputs& inputs)
    : ranks_(std::move(ranks)),
      weighted_(inputs.weighted),
      totals_(inputs.columns.size()),
      pairs_(totals_.size() * (totals_.size() + 1) / 2),
      slice_sums_(totals_.size(), moments_slice_rows(totals_.size())) {
    for (const transport::Expression& input : inputs.columns) {
        columns_.push_back(input.column());
    }
}

std::uint64_t Moments::bytes_for(std::size_t columns) noexcept {
    return columns * columns * (sizeof(PairSums) / 2 + sizeof(double)) +
           2 * columns * moments_slice_rows(columns) * sizeof(double);
}

std::size_t Moments::slice_rows() const {
    return moments_slice_rows(columns_.size());
}

void Moments::add(const Slice& slice) {
    const SliceSums::Reader read = [&](std::size_t column, transport::Scratch& scratch) {
        return ranks_.empty() ? slice.numbers(column, scratch)
                              : ranks_[column].ranks(slice.numbers(column, unranked_), scratch);
    };
    slice_sums_.compute(slice.size(), read, slice.weights());
    auto pair = pairs_.begin();
    for (std::size_t y = 0; y < columns_.size(); ++y) {
        totals_[y].range.merge(slice_sums_.range(y));
        totals_[y].squared_weights += slice_sums_.squared_weights(y);
        if (is_wide_integer(columns_[y].type)) {
            add_exact_range(slice, y);
        }
        for (std::size_t x = 0; x <= y; ++x) {
            pair++->merge(slice_sums_.pair(x, y));
        }
    }
}

void Moments::add_exact_range(const Slice& slice, std::size_t column) {
    Totals& totals = totals_[column];
    const transport::Range& range = slice_sums_.range(column);
    if (range.min > totals.range.min && range.max < totals.range.max) {
        return;
    }
    integers_.resize(slice.size());
    gaps_.resize(slice.size());
    slice.integers(column, integers_.data(), gaps_.data());
    const std::int64_t flip = order_keeping_flip(columns_[column]);
    for (std::size_t row = 0; row < slice.size(); ++row) {
        if (gaps_[row] == 0) {
            totals.exact_min = std::min(totals.exact_min, integers_[row] ^ flip);
            totals.exact_max = std::max(totals.exact_max, integers_[row] ^ flip);
        }
    }
}

void Moments::absorb(Moments& other) {
    for (std::size_t column = 0; column < totals_.size(); ++column) {
        Totals& totals = totals_[column];
        const Totals& more = other.totals_[column];
        totals.range.merge(more.range);
        totals.squared_weights += more.squared_weights;
        totals.exact_min = std::min(totals.exact_min, more.exact_min);
        totals.exact_max = std::max(totals.exact_max, more.exact_max);
    }
    for (std::size_t pair = 0; pair < pairs_.size(); ++pair) {
        pairs_[pair].merge(other.pairs_[pair]);
    }
}

std::vector<ColumnStatistics> Moments::columns() const {
    std::vector<ColumnStatistics> all;
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        const Totals& totals = totals_[index];
        ColumnStatistics& column =
            all.emplace_back(ColumnStatistics{columns_[index], totals.range.count, totals.range.missing});
        if (column.count == 0) {
            continue;
        }
        column.min = totals.range.min;
        column.max = totals.range.max;
        if (is_wide_integer(column.column.type)) {
            column.exact_min = exact_text(column.column, totals.exact_min);
            column.exact_max = exact_text(column.column, totals.exact_max);
        }
        const PairSums& own = sums(index, index);
        if (own.weight != 0) {
            column.mean = own.x.origin + own.x.sum / own.weight;
        }
        // Σw - Σw²/Σw is count - 1 for unit weights, and makes the weights' scale immaterial.
        const double freedom = own.weight - totals.squared_weights / own.weight;
        const double spread = own.x.spread(own.weight);
        const bool representable =
            std::isfinite(spread) && (spread != 0 || column.min == column.max || weighted_);
        if (column.count > 1 && freedom > 0 && representable) {
            column.deviation = std::sqrt(std::max(0.0, spread) / freedom);
        }
    }
    return all;
}

std::vector<PairStatistics> Moments::ranked_pairs() const {
    std::vector<PairStatistics> pairs;
    for (std::uint32_t x = 0; x < columns_.size(); ++x) {
        for (std::uint32_t y = x + 1; y < columns_.size(); ++y) {
            pairs.push_back({x, y, sums(x, y).count, sums(x, y).correlation()});
        }
    }
    std::ranges::stable_sort(pairs, std::greater(),
                             [](const PairStatistics& pair) { return strength(pair.r); });
    return pairs;
}

}  // namespace terascope::mining
