#include "mining/statistics/ranges.hpp"

namespace terascope::mining {

void Ranges::add(const Slice& slice) {
    for (std::size_t column = 0; column < ranges_.size(); ++column) {
        ranges_[column].merge(slice.range(column, scratch_));
    }
}

void Ranges::absorb(Ranges& other) {
    for (std::size_t column = 0; column < ranges_.size(); ++column) {
        ranges_[column].merge(other.ranges_[column]);
    }
}

std::vector<transport::Range> find_ranges(QueryContext& context, const std::vector<std::string>& columns,
                                          PassOptions options) {
    options.weighted = false;
    return context.for_each_column<transport::Range>(
        "range", columns, options, [&](const std::vector<std::string>& unknown) {
            return context.run<Ranges>(unknown, {}, options).summary->ranges();
        });
}

}  // namespace terascope::mining
