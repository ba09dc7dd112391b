#include "mining/algorithms/ranking.hpp"

#include <algorithm>

#include "mining/algorithms/teramap_passes.hpp"
#include "mining/statistics/moments.hpp"
#include "mining/statistics/value_samples.hpp"
#include "mining/summary/registry.hpp"
#include "transport/support/error.hpp"

namespace terascope::mining {
namespace {

/// The pairs of `map`, scored by `score(pair)`.
std::string ranked(const TeraMap& map, const auto& score) {
    Ranking ranking;
    for (const ColumnStatistics& column : map.columns) {
        ranking.columns.push_back(column.column);
    }
    for (const PairStatistics& pair : map.pairs) {
        ranking.pairs.push_back({pair.x, pair.y, pair.count, pair.r, score(pair)});
    }
    std::ranges::stable_sort(ranking.pairs, std::greater(),
                             [](const RankedPair& pair) { return strength(pair.score); });
    return transport::encode(ranking);
}

/// Looks up the r that a pair has among `pairs`.
auto r_among(const std::vector<PairStatistics>& pairs, std::size_t columns) {
    std::vector<double> matrix(columns * columns);
    for (const PairStatistics& pair : pairs) {
        matrix[pair.x * columns + pair.y] = pair.r;
    }
    return [matrix = std::move(matrix), columns](const PairStatistics& pair) {
        return matrix[pair.x * columns + pair.y];
    };
}

std::vector<PairStatistics> rank_correlations(QueryContext& context, const std::vector<std::string>& columns,
                                              const TeraMap& map, const PassOptions& options) {
    constexpr std::size_t sample_size = 32'768;
    constexpr std::size_t knots_of_a_sample = 511;
    std::vector<transport::Range> ranges;
    ranges.reserve(map.columns.size());
    for (const ColumnStatistics& column : map.columns) {
        ranges.push_back({column.min, column.max, column.count});
    }
    context.stage("Ranking values", 0.2, 0.3);
    const auto samples = sample_values(context, columns, ranges, sample_size, options);
    Moments::Settings tables;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        const bool whole = samples[column].size() == ranges[column].count;
        tables.emplace_back(samples[column], whole ? 2 * sample_size : knots_of_a_sample);
    }
    context.stage("Correlating ranks", 0.3, 1);
    return context.run<Moments>(columns, tables, options).summary->ranked_pairs();
}

std::string rank_by(Measure measure, QueryContext& context, const std::vector<std::string>& columns,
                    const PassOptions& selected) {
    const auto by_r = [](const TeraMap& map) { return ranked(map, std::mem_fn(&PairStatistics::r)); };
    const auto by_information = [](const TeraMap& map) {
        return ranked(map, std::mem_fn(&PairStatistics::mutual_information));
    };
    if (measure == Measure::pearson) {
        context.stage("Correlating", 0, 1);
        return by_r(correlate(context, columns, selected, [&](const TeraMap& so_far, double share) {
            context.publish(by_r(so_far), share);
        }));
    }
    context.stage("Correlating", 0, 0.2);
    TeraMap map = correlate(context, columns, selected);
    if (measure == Measure::spearman) {
        return ranked(map, r_among(rank_correlations(context, columns, map, selected), columns.size()));
    }
    if (measure == Measure::change) {
        context.stage("Correlating", 0.2, 1);
        const auto in_the_whole = r_among(correlate(context, columns).pairs, columns.size());
        return ranked(map, [&](const PairStatistics& pair) { return pair.r - in_the_whole(pair); });
    }
    map.bins = TeraMapOptions().bins;
    bin_pairs(
        context, columns, map,
        {.options = selected, .progress_from = 0.2, .on_partial = [&](const TeraMap& so_far, double share) {
             context.publish(by_information(so_far), share);
         }});
    return by_information(map);
}

std::string ranking(const Query& query, QueryContext& context) {
    const std::uint64_t measure = query.count("measure", 0);
    if (measure > static_cast<std::uint64_t>(Measure::change)) {
        transport::fail("There is no measure {} to rank pairs by.", measure);
    }
    const std::vector<std::string> columns = open_numeric_columns(query, context);
    const std::string selection = query.text("selection");
    const std::string topic =
        "ranking" + transport::encode(std::pair(measure, std::pair(columns, selection)));
    if (auto known = context.recall(topic)) {
        return std::move(*known);
    }
    std::string result = rank_by(static_cast<Measure>(measure), context, columns,
                                 {.where = both_filters(query.scope.where, selection)});
    context.remember(topic, result);
    return result;
}

}  // namespace

void register_ranking(Registry& registry) {
    registry.add_algorithm("ranking", ranking);
}

}  // namespace terascope::mining
