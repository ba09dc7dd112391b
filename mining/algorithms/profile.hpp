#pragma once

#include "mining/query/query.hpp"
#include "mining/query/undefined.hpp"

namespace terascope::mining {

inline constexpr std::size_t max_profile_labels = 1000;
inline constexpr std::size_t max_profile_levels = 1'000'000;

/// What it takes to draw an axis for a column, over the rows that pass the filter.
struct Profile {
    transport::Column column;
    std::uint64_t count = 0;  ///< Finite values.
    double min = undefined;
    double max = undefined;
    /// A default range that survives outliers: min and max, but for a side whose far tail would
    /// squeeze the bulk of the rows into a corner. low < high whenever count > 0.
    double low = undefined;
    double high = undefined;
    bool whole_numbers = false;  ///< Its type is an integer, so bins should hold whole steps.
    /// Above 0 if the values lie whole multiples of it from `min`, as rounded readings and the lines of
    /// an even grid do. Bins that hold whole steps show no stripes. Judged from a sample.
    double step = 0;
    /// A category's texts by code, up to `max_profile_labels`.
    std::vector<std::string> labels;
    /// The distinct values, rising, of a coordinate (up to `max_profile_levels`) and of a place or time
    /// whose values each come three times or more on average. Otherwise empty.
    std::vector<double> levels;

    void serialize(auto& archive) {
        archive(column, count, min, max, low, high, whole_numbers, step, labels, levels);
    }
};

/// Its result is a std::vector<Profile>, one for each column. A first partial result comes at once,
/// from a few blocks. Asking again for a column costs nothing.
[[nodiscard]] inline Query profile_query(Scope scope, std::vector<std::string> columns) {
    return {.algorithm = "profile", .scope = std::move(scope), .columns = std::move(columns)};
}

}  // namespace terascope::mining
