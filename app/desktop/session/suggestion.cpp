#include "app/desktop/session/suggestion.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace terascope::app {
namespace {

/// Above this, one column is all but a copy of the other.
constexpr double trivial_r = 0.95;

/// From 0 to 1: how much the column is like a measurement, and not a label, a flag or a coordinate.
double worth(const mining::ColumnStatistics& statistics, std::uint64_t rows) {
    const transport::Column& column = statistics.column;
    const double filled =
        static_cast<double>(statistics.count) / static_cast<double>(std::max<std::uint64_t>(rows, 1));
    double value = std::min(1.0, 0.3 + filled * 1.4);
    if (column.coordinate) {
        value *= 0.05;
    } else if (column.kind != transport::Kind::number || column.role != transport::Role::none) {
        value *= 0.2;
    } else if (transport::is_integer(column.type)) {
        value *= statistics.max - statistics.min < 10 || statistics.max > 1e9 ? 0.1 : 0.5;
    }
    // A column whose rows huddle at one end of its range makes a poor first picture.
    const double spread = std::min(statistics.mean - statistics.min, statistics.max - statistics.mean) /
                          (statistics.max - statistics.min);
    return value * (column.repeats > 1 ? 0.7 : 1) * std::min(1.0, 0.4 + 6 * spread);
}

}  // namespace

std::vector<std::string> surveyed_columns(const transport::Table& table) {
    constexpr std::size_t most = 400;
    std::vector<std::string> names;
    for (const transport::Column& column : table.columns) {
        if (column.numeric() && names.size() < most) {
            names.push_back(column.name);
        }
    }
    return names;
}

std::vector<std::string> telling_columns(const mining::TeraMap& map) {
    std::vector<double> worths(map.columns.size());
    std::vector<std::size_t> order;
    for (std::size_t index = 0; index < map.columns.size(); ++index) {
        if (map.columns[index].max > map.columns[index].min) {
            worths[index] = worth(map.columns[index], map.rows);
            order.push_back(index);
        }
    }
    std::vector<double> scores(map.columns.size());
    const mining::PairStatistics* best = nullptr;
    double best_score = 0;
    for (const mining::PairStatistics& pair : map.pairs) {
        const double strength = std::abs(pair.r) < trivial_r ? 0.3 + std::abs(pair.r) : 0.03;
        const double score = std::isnan(pair.r) ? 0 : strength * worths[pair.x] * worths[pair.y];
        for (const std::uint32_t index : {pair.x, pair.y}) {
            scores[index] = std::max(scores[index], score);
        }
        if (score > best_score) {
            best = &pair;
            best_score = score;
        }
    }
    for (const std::size_t index : order) {
        const bool in_best = best != nullptr && (index == best->x || index == best->y);
        scores[index] = in_best ? 10 : scores[index] + worths[index];
    }
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t index) { return scores[index]; });
    std::vector<std::string> names(order.size());
    std::ranges::transform(order, names.begin(),
                           [&](std::size_t index) { return map.columns[index].column.name; });
    return names;
}

}  // namespace terascope::app
