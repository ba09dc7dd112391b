#pragma once

#include <map>
#include <tuple>

#include "transport/expression/run/bounds.hpp"
#include "transport/expression/run/kernels.hpp"

namespace terascope::transport::formula {

inline constexpr std::size_t max_steps = 500'000;

/// Gathers steps. Equal steps are made once, and those on constants are worked out at once.
class Builder {
public:
    /// Throws Error past `max_steps`.
    StepId add(Step step);
    /// A step on inputs that have the right forms already.
    StepId add(Op op, Form form, std::vector<StepId> inputs) { return add({op, form, std::move(inputs)}); }

    StepId load(std::size_t column, ValueType type);
    StepId real(double value) { return add({.low = value}); }
    StepId integer(Exact value);
    StepId truth(Truth value) { return add({.form = Form::truth, .low = static_cast<double>(value)}); }

    /// Each takes a step of any form.
    StepId as_real(StepId id);
    StepId as_exact(StepId id);
    StepId as_truth(StepId id);
    StepId math(Math function, StepId id);
    StepId within(StepId id, double low, double high);
    StepId lookup(StepId codes, std::vector<double> table);

    StepId negate(StepId test) { return add(Op::negate, Form::truth, {test}); }
    StepId either(StepId left, StepId right) { return add(Op::either, Form::truth, {left, right}); }
    /// Two ranges of one value become one.
    StepId both(StepId left, StepId right);

    /// Valid until the next step is added.
    [[nodiscard]] const Step& operator[](StepId id) const { return steps_[id]; }
    [[nodiscard]] std::span<const Step> steps() const noexcept { return steps_; }
    /// What holds for any data.
    [[nodiscard]] Bounds bounds(StepId id) const { return bounds_[id]; }
    /// Whether a double holds each whole value that the step can have.
    [[nodiscard]] bool is_small(StepId id) const;
    [[nodiscard]] std::optional<double> constant(StepId id);

private:
    [[nodiscard]] Step folded(const Step& step) const;

    using Key = std::tuple<Op, Form, std::vector<StepId>, std::size_t, std::uint64_t, std::uint64_t, Exact,
                           const void*>;
    std::vector<Step> steps_;
    std::vector<Bounds> bounds_;
    std::map<Key, StepId> known_;
};

}  // namespace terascope::transport::formula
