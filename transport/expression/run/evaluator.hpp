#pragma once

#include "transport/expression/expression.hpp"
#include "transport/expression/run/bounds.hpp"
#include "transport/expression/run/kernels.hpp"

namespace terascope::transport::formula {

/// One thread's means of running a Program, which must outlive it.
class Evaluator {
public:
    explicit Evaluator(const Program& program);

    /// The most rows for one `run`: few enough that all slots stay in cache.
    [[nodiscard]] std::size_t run_rows() const noexcept { return run_rows_; }

    /// Makes every step count again after `bound`.
    void forget_bounds();

    /// Bounds the result in a block, asking for the ranges of `loads` in order and no further than
    /// it takes to settle it. Later runs leave out the tests that are settled, and their columns.
    Bounds bound(BlockInputs& block, std::span<const StepId> loads);

    /// The result, valid until the next call.
    Run run(BlockInputs& block, Rows rows);

private:
    enum class Need : std::uint8_t { nothing, its_bound, its_values };

    void* room(Scratch& slot) const;
    Run load(const Step& step, const Values& values, Rows rows, Scratch& slot);

    const Program* program_;
    std::size_t run_rows_;
    std::vector<Scratch> slots_;
    std::vector<Run> runs_;
    std::vector<Bounds> bounds_;
    std::vector<Need> needs_;
    std::vector<std::int64_t> integers_;
    std::vector<std::uint8_t> gaps_;
};

}  // namespace terascope::transport::formula
