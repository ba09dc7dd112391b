#pragma once

#include "mining/query/query.hpp"
#include "mining/query/undefined.hpp"

namespace terascope::mining {

enum class Measure : std::uint8_t {
    pearson,
    /// The r of the columns' ranks, each taken over its own finite rows. Past 65,535 rows the ranks
    /// come from quantiles of a sample, which is right to about 0.002.
    spearman,
    mutual_information,
    /// How much the pair's relation inside a selection differs from that in the whole: the
    /// difference of the two values of r.
    change,
};

struct RankedPair {
    std::uint32_t x = 0;  ///< A place in Ranking::columns; x < y.
    std::uint32_t y = 0;
    std::uint64_t count = 0;
    double r = undefined;
    double score = undefined;  ///< The measure, with its sign.

    void serialize(auto& archive) { archive(x, y, count, r, score); }
};

struct Ranking {
    std::vector<transport::Column> columns;
    std::vector<RankedPair> pairs;  ///< By |score|, highest first; undefined last.

    void serialize(auto& archive) { archive(columns, pairs); }
};

/// Ranks the pairs over the rows of `scope` that pass `selection`, a filter that may be empty. Its
/// result is a Ranking. No `columns` means every numeric column.
[[nodiscard]] inline Query ranking_query(Scope scope, std::vector<std::string> columns, Measure measure,
                                         const std::string& selection) {
    return {"ranking",
            std::move(scope),
            std::move(columns),
            {{"measure", std::to_string(static_cast<int>(measure))}, {"selection", selection}}};
}

}  // namespace terascope::mining
