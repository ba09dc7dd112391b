#pragma once

#include "mining/algorithms/teramap.hpp"
#include "mining/executor/query_context.hpp"

// The steps of a TeraMap, for the algorithms that build on it.
namespace terascope::mining {

/// Opens the source, and returns the query's columns or else all numeric ones. Throws
/// transport::Error if there are none, too many, or one is text.
[[nodiscard]] std::vector<std::string> open_numeric_columns(const Query& query, QueryContext& context);

using OnPartialMap = std::function<void(const TeraMap&, double share)>;

/// The first pass: all of a TeraMap but the histograms. It is remembered for later queries.
[[nodiscard]] TeraMap correlate(QueryContext& context, const std::vector<std::string>& columns,
                                const PassOptions& options = {}, const OnPartialMap& on_partial = {});

/// The later passes: bins the pairs in batches that fit in memory, best-ranked first. It sets each
/// pair's mutual information, and hands its histogram, whole or so far, to `on_histogram`.
struct Binning {
    PassOptions options;
    double progress_from = 0;
    double progress_to = 1;
    std::function<void(std::size_t pair, std::vector<double> histogram)> on_histogram;
    OnPartialMap on_partial;
};
void bin_pairs(QueryContext& context, const std::vector<std::string>& columns, TeraMap& map,
               const Binning& binning);

}  // namespace terascope::mining
