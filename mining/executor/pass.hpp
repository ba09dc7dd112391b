#pragma once

#include <memory>

#include "mining/query/query.hpp"
#include "mining/summary/summary.hpp"

namespace terascope::mining {

using PassId = std::uint64_t;

/// One Summary over the blocks of one table: the unit of work that ranks share.
struct Pass {
    Scope scope;  ///< With its table named.
    std::uint64_t version = 0;
    transport::BlockOrder order = transport::BlockOrder::fastest;
    std::vector<std::string> columns;
    std::string summary;
    std::string settings;
    bool partial_results = false;
    netram::Reuse reuse = netram::Reuse::likely;

    void serialize(auto& archive) {
        archive(scope, version, order, columns, summary, settings, partial_results, reuse);
    }
};

/// What a rank has done on a pass since its last report.
struct Report {
    PassId pass = 0;
    std::uint64_t visited = 0;  ///< Blocks, for showing progress.

    // What the summary holds. A rank without partial results sends it once, at the end.
    std::uint64_t blocks = 0;
    std::uint64_t rows_seen = 0;
    std::uint64_t rows_passed = 0;
    std::shared_ptr<Summary> summary;  ///< Within a rank.
    std::string encoded;               ///< Between ranks.

    std::string error;

    /// Adds the part of `other` that is about the summary.
    void absorb(Report&& other) {
        blocks += other.blocks;
        rows_seen += other.rows_seen;
        rows_passed += other.rows_passed;
        if (!summary) {
            summary = std::move(other.summary);
        } else if (other.summary) {
            summary->merge(*other.summary);
        }
    }

    void serialize(auto& archive) { archive(pass, visited, blocks, rows_seen, rows_passed, encoded, error); }
};

/// What one rank may use.
struct Resources {
    unsigned threads = 1;
    std::uint64_t memory = 0;

    [[nodiscard]] std::uint64_t for_pages() const noexcept { return memory / 2; }
    /// Each thread has a Summary, and two more are on their way or being merged.
    [[nodiscard]] std::uint64_t memory_for_summaries_of(std::uint64_t bytes) const noexcept {
        return 2 * bytes * (threads + 2);
    }
    [[nodiscard]] std::uint64_t for_one_summary() const noexcept {
        return memory / memory_for_summaries_of(1);
    }
};

}  // namespace terascope::mining
