#include "transport/expression/run/evaluator.hpp"

#include <algorithm>

namespace terascope::transport::formula {
namespace {

constexpr std::size_t cache_line = 64;

}  // namespace

Evaluator::Evaluator(const Program& program)
    : program_(&program),
      run_rows_(std::clamp<std::size_t>(4096 / program.slot_count, 1, 16) * 64),
      slots_(program.slot_count),
      runs_(program.steps.size()),
      needs_(program.steps.size(), Need::its_values) {}

void Evaluator::forget_bounds() {
    std::ranges::fill(needs_, Need::its_values);
}

Bounds Evaluator::bound(BlockInputs& block, std::span<const StepId> loads) {
    const std::vector<Step>& steps = program_->steps;
    bounds_.assign(steps.size(), Bounds{});
    std::size_t known = 0;
    do {
        for (const std::size_t end = std::min(loads.size(), known + 1 + known / 2); known < end; ++known) {
            const Step& step = steps[loads[known]];
            bounds_[loads[known]] = bounds_of(step, block.range(step.index));
        }
        for (std::size_t id = 0; id < steps.size(); ++id) {
            if (steps[id].op != Op::load) {
                bounds_[id] = bounds_of(steps[id], bounds_);
            }
        }
        if (bounds_.back().low == yes || bounds_.back().high < yes) {
            return bounds_.back();
        }
    } while (known < loads.size());

    std::fill(needs_.begin(), needs_.end() - 1, Need::nothing);
    for (std::size_t id = steps.size(); id-- > 0;) {
        if (needs_[id] != Need::its_values) {
            continue;
        }
        for (const StepId input : steps[id].inputs) {
            const bool settled =
                steps[input].form == Form::truth && bounds_[input].low == bounds_[input].high;
            needs_[input] = settled ? Need::its_bound : Need::its_values;
        }
    }
    return bounds_.back();
}

void* Evaluator::room(Scratch& slot) const {
    const std::size_t size = run_rows_ * sizeof(Exact);
    std::size_t space = size + cache_line;
    void* start = slot.take<std::byte>(space).data();
    return std::align(cache_line, size, start, space);
}

Run Evaluator::load(const Step& step, const Values& values, Rows rows, Scratch& slot) {
    if (step.form == Form::exact) {
        integers_.resize(run_rows_);
        gaps_.resize(run_rows_);
        decode_integers(values, rows, integers_.data(), gaps_.data());
        auto* out = static_cast<Exact*>(room(slot));
        for (std::size_t index = 0; index < rows.count; ++index) {
            const Exact value =
                step.low < 0 ? Exact{integers_[index]} : Exact{static_cast<std::uint64_t>(integers_[index])};
            out[index] = gaps_[index] != 0 ? missing_exact : value;
        }
        return {out, Form::exact};
    }
    if (step.form == Form::real && values.decoding->stored != ValueType::float64) {
        auto* out = static_cast<double*>(room(slot));
        decode_doubles(values, rows, out);
        return {out, Form::real};
    }
    const Numbers numbers = decode_numbers(values, rows, slot);
    if (const auto* floats = std::get_if<std::span<const float>>(&numbers)) {
        return {floats->data(), Form::single};
    }
    return {std::get<std::span<const double>>(numbers).data(), Form::real};
}

Run Evaluator::run(BlockInputs& block, Rows rows) {
    for (std::size_t id = 0; id < runs_.size(); ++id) {
        if (needs_[id] == Need::nothing) {
            continue;
        }
        const Step& step = program_->steps[id];
        Scratch& slot = slots_[program_->slots[id]];
        if (step.op == Op::load) {
            runs_[id] = load(step, block.values(step.index), rows, slot);
            continue;
        }
        void* out = room(slot);
        if (needs_[id] == Need::its_bound) {
            std::fill_n(static_cast<Truth*>(out), rows.count, static_cast<Truth>(bounds_[id].low));
        } else {
            Inputs inputs;
            std::ranges::transform(step.inputs, inputs.begin(), [&](StepId input) { return runs_[input]; });
            apply(step, inputs, out, rows.count);
        }
        runs_[id] = {out, step.form};
    }
    return runs_.back();
}

}  // namespace terascope::transport::formula
