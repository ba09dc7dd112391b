#pragma once

#include <optional>
#include <stop_token>

#include "mining/executor/pass.hpp"
#include "mining/summary/registry.hpp"

namespace terascope::mining {

/// Feeds the blocks of a pass to a Summary: filter, weights, slices. Each thread has a copy.
class Scanner {
public:
    /// Throws transport::Error if an expression is wrong. `source` must outlive it.
    Scanner(const Pass& pass, netram::PagedSource& source, const Registry& registry);

    [[nodiscard]] std::unique_ptr<Summary> new_summary() const;

    /// Adds a block to `tally`. Throws transport::Cancelled between slices.
    void scan(std::size_t block, Report& tally, const std::stop_token& stop);

private:
    /// Fills `weights_`, and leaves out the rows that have none.
    transport::Rows weigh(netram::PinnedBlock& block, transport::Rows rows);

    netram::PagedSource& source_;
    Registry::SummaryKind kind_;
    std::string settings_;
    netram::Reuse reuse_;
    std::vector<transport::Expression> inputs_;
    std::optional<transport::Expression> filter_;
    std::optional<transport::Expression> weight_;

    std::vector<std::uint32_t> passing_;
    std::vector<std::uint32_t> weighed_;
    std::vector<double> weights_;
    transport::Scratch scratch_;
};

}  // namespace terascope::mining
