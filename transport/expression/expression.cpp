#include "transport/expression/expression.hpp"

#include <algorithm>

#include "transport/expression/compile/compiler.hpp"
#include "transport/expression/run/evaluator.hpp"
#include "transport/support/error.hpp"

namespace terascope::transport {

struct Expression::State {
    explicit State(std::shared_ptr<const formula::Compiled> shared)
        : compiled(std::move(shared)), evaluator(compiled->program) {}

    /// Calls `use` with the place, the size and the result of each run of `rows`.
    void each_run(BlockInputs& block, Rows rows, const auto& use) {
        for (std::size_t start = 0; start < rows.count; start += evaluator.run_rows()) {
            const std::size_t count = std::min(evaluator.run_rows(), rows.count - start);
            use(start, count, evaluator.run(block, rows.part(start, count)));
        }
    }

    std::shared_ptr<const formula::Compiled> compiled;
    formula::Evaluator evaluator;
    Scratch reals;
};

namespace {

void write_reals(const formula::Run& run, double* out, std::size_t count) {
    if (run.form == formula::Form::real) {
        std::copy_n(run.as<double>(), count, out);
    } else {
        formula::apply({run.form == formula::Form::truth ? formula::Op::count : formula::Op::convert}, {run},
                       out, count);
    }
}

void write_exact(const formula::Exact* values, std::size_t count, const Column& column, std::int64_t* out,
                 std::uint8_t* gaps) {
    for (std::size_t index = 0; index < count; ++index) {
        const formula::Exact value = values[index];
        gaps[index] = value == formula::missing_exact ? 1 : 0;
        out[index] = static_cast<std::int64_t>(value);
        const bool fits = column.type == ValueType::uint64 ? value == static_cast<std::uint64_t>(value)
                                                           : value == out[index];
        if (!fits && gaps[index] == 0) {
            fail(
                "{} comes to {}, which {} cannot hold. To compute in floating point, write float(x) for one "
                "of the terms.",
                column.name, static_cast<double>(value), name_of(column.type));
        }
    }
}

}  // namespace

Expression::Expression(std::string_view text, const Source& source, std::span<const Definition> definitions)
    : state_(std::make_unique<State>(
          std::make_shared<formula::Compiled>(formula::compile(text, source, definitions, false)))) {}

Expression Expression::filter(std::string_view text, const Source& source,
                              std::span<const Definition> definitions) {
    return Expression(std::make_unique<State>(
        std::make_shared<formula::Compiled>(formula::compile(text, source, definitions, true))));
}

Expression::Expression(std::unique_ptr<State> state) noexcept : state_(std::move(state)) {}
Expression::Expression(const Expression& other) : state_(std::make_unique<State>(other.state_->compiled)) {}
Expression::Expression(Expression&& other) noexcept = default;
Expression::~Expression() = default;

Expression& Expression::operator=(Expression other) noexcept {
    state_.swap(other.state_);
    return *this;
}

const Column& Expression::column() const noexcept {
    return state_->compiled->column;
}

std::shared_ptr<const Categories> Expression::categories() const {
    return state_->compiled->categories;
}

std::optional<std::size_t> Expression::plain_column() const noexcept {
    return state_->compiled->plain_column;
}

Numbers Expression::numbers(BlockInputs& block, Rows rows, Scratch& scratch) {
    if (const auto plain = plain_column()) {
        return decode_numbers(block.values(*plain), rows, scratch);
    }
    const std::span<double> out = scratch.take<double>(rows.count);
    state_->evaluator.forget_bounds();
    state_->each_run(block, rows, [&](std::size_t start, std::size_t count, const formula::Run& run) {
        write_reals(run, &out[start], count);
    });
    return std::span<const double>(out);
}

void Expression::integers(BlockInputs& block, Rows rows, std::int64_t* out, std::uint8_t* gaps) {
    if (const auto plain = plain_column()) {
        return decode_integers(block.values(*plain), rows, out, gaps);
    }
    state_->evaluator.forget_bounds();
    state_->each_run(block, rows, [&](std::size_t start, std::size_t count, const formula::Run& run) {
        if (run.form == formula::Form::exact) {
            return write_exact(run.as<formula::Exact>(), count, column(), out + start, gaps + start);
        }
        const std::span<double> reals = state_->reals.take<double>(count);
        write_reals(run, reals.data(), count);
        for (std::size_t index = 0; index < count; ++index) {
            gaps[start + index] = std::isnan(reals[index]) ? 1 : 0;
            out[start + index] = std::isnan(reals[index]) ? 0 : static_cast<std::int64_t>(reals[index]);
        }
    });
}

Rows Expression::select(BlockInputs& block, std::size_t rows, std::vector<std::uint32_t>& list) {
    if (state_->compiled->program.steps.back().form != formula::Form::truth) {
        throw std::logic_error("select needs an Expression that was made by filter");
    }
    const formula::Bounds bounds = state_->evaluator.bound(block, state_->compiled->loads);
    if (bounds.low == formula::yes || bounds.high < formula::yes) {
        return {0, bounds.low == formula::yes ? rows : 0};
    }
    list.resize(std::max(list.size(), rows + formula::list_slack));
    std::size_t listed = 0;
    state_->each_run(block, {0, rows}, [&](std::size_t start, std::size_t count, const formula::Run& run) {
        listed += formula::list_true(run.as<formula::Truth>(), count, static_cast<std::uint32_t>(start),
                                     &list[listed]);
    });
    // A run of rows is read in place, where a list must be gathered.
    if (listed > 0 && list[listed - 1] - list[0] == listed - 1) {
        return {list[0], listed};
    }
    return {0, listed, list.data()};
}

}  // namespace terascope::transport
