#include "mining/statistics/value_samples.hpp"

#include <algorithm>
#include <cmath>

#include "transport/support/hash.hpp"

namespace terascope::mining {

void ValueSamples::add(const Slice& slice) {
    std::uint64_t first_row = 0;
    slice.part(0, 1).row_numbers(&first_row);
    for (std::size_t column = 0; column < strides_.size(); ++column) {
        const std::uint64_t stride = strides_[column];
        // Decoding rows one by one is quicker than decoding them all only if they are far apart.
        const bool sparse = stride > 256;
        const transport::Numbers all = sparse ? transport::Numbers() : slice.numbers(column, scratch_);
        for (std::uint64_t start = 0; start < slice.size(); start += stride) {
            const std::uint64_t row = start + transport::seeded_hash(first_row, start) % stride;
            if (row >= slice.size()) {
                break;
            }
            const double value = std::visit([&](auto span) -> double { return span[sparse ? 0 : row]; },
                                            sparse ? slice.part(row, 1).numbers(column, scratch_) : all);
            if (std::isfinite(value)) {
                samples_[column].push_back(value);
            }
        }
    }
}

void ValueSamples::absorb(ValueSamples& other) {
    for (std::size_t column = 0; column < samples_.size(); ++column) {
        samples_[column].insert(samples_[column].end(), other.samples_[column].begin(),
                                other.samples_[column].end());
    }
}

std::vector<std::vector<double>> ValueSamples::take_sorted() {
    for (auto& sample : samples_) {
        std::ranges::sort(sample);
    }
    return std::move(samples_);
}

std::vector<std::vector<double>> sample_values(QueryContext& context, const std::vector<std::string>& columns,
                                               std::span<const transport::Range> ranges, std::size_t size,
                                               PassOptions options) {
    ValueSamples::Settings strides;
    for (const transport::Range& range : ranges) {
        strides.push_back(std::max<std::uint64_t>(1, range.count / size));
    }
    options.weighted = false;
    return context.run<ValueSamples>(columns, strides, options).summary->take_sorted();
}

}  // namespace terascope::mining
