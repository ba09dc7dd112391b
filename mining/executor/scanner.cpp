#include "mining/executor/scanner.hpp"

#include <algorithm>
#include <cmath>

#include "transport/support/error.hpp"

namespace terascope::mining {

Scanner::Scanner(const Pass& pass, netram::PagedSource& source, const Registry& registry)
    : source_(source), kind_(registry.summary(pass.summary)), settings_(pass.settings), reuse_(pass.reuse) {
    const Scope& scope = pass.scope;
    for (const std::string& column : pass.columns) {
        inputs_.emplace_back(column, source.source(), scope.derived);
    }
    if (!scope.where.empty()) {
        filter_ = transport::Expression::filter(scope.where, source.source(), scope.derived);
    }
    if (!scope.weight.empty()) {
        weight_.emplace(scope.weight, source.source(), scope.derived);
        if (!weight_->column().numeric()) {
            transport::fail("Cannot weight by {}: it is text, not a number.", scope.weight);
        }
    }
}

std::unique_ptr<Summary> Scanner::new_summary() const {
    return kind_.make(settings_, {inputs_, weight_.has_value()});
}

transport::Rows Scanner::weigh(netram::PinnedBlock& block, transport::Rows rows) {
    const transport::Numbers numbers = weight_->numbers(block, rows, scratch_);
    std::visit([&](auto span) { weights_.assign(span.begin(), span.end()); }, numbers);
    if (transport::range_of(numbers).missing == 0) {
        return rows;
    }
    weighed_.clear();
    for (std::size_t index = 0; index < rows.count; ++index) {
        if (std::isfinite(weights_[index])) {
            weights_[weighed_.size()] = weights_[index];
            weighed_.push_back(static_cast<std::uint32_t>(rows[index]));
        }
    }
    weights_.resize(weighed_.size());
    return {0, weighed_.size(), weighed_.data()};
}

void Scanner::scan(std::size_t block, Report& tally, const std::stop_token& stop) {
    if (!tally.summary) {
        tally.summary = new_summary();
    }
    netram::PinnedBlock pages(source_, block, reuse_);
    const std::size_t all = source_.source().block_rows(block);
    const transport::Rows passed = filter_ ? filter_->select(pages, all, passing_) : transport::Rows{0, all};
    const std::size_t most = tally.summary->slice_rows();
    for (std::size_t start = 0; start < passed.count; start += most) {
        transport::throw_if_stopped(stop);
        transport::Rows rows = passed.part(start, std::min(most, passed.count - start));
        if (weight_) {
            rows = weigh(pages, rows);
        }
        if (rows.count > 0) {
            tally.summary->add(Slice(pages, inputs_, rows, weights_));
        }
    }
    ++tally.blocks;
    tally.rows_seen += all;
    tally.rows_passed += passed.count;
}

}  // namespace terascope::mining
