#include "transport/expression/compile/builder.hpp"

#include <algorithm>
#include <bit>

#include "transport/support/error.hpp"
#include "transport/support/words.hpp"

namespace terascope::transport::formula {

StepId Builder::add(Step step) {
    if (!step.inputs.empty() &&
        std::ranges::all_of(step.inputs, [&](StepId input) { return steps_[input].op == Op::constant; })) {
        step = folded(step);
    }
    const auto [place, is_new] = known_.emplace(
        Key{step.op, step.form, step.inputs, step.index, std::bit_cast<std::uint64_t>(step.low),
            std::bit_cast<std::uint64_t>(step.high), step.integer, step.data.get()},
        static_cast<StepId>(steps_.size()));
    if (is_new) {
        if (steps_.size() == max_steps) {
            fail("The expression needs more than the limit of {} steps.", with_commas(max_steps));
        }
        bounds_.push_back(step.op == Op::load ? Bounds{step.low, step.high} : bounds_of(step, bounds_));
        steps_.push_back(std::move(step));
    }
    return place->second;
}

Step Builder::folded(const Step& step) const {
    Inputs inputs;
    std::array<Truth, 3> truths{};
    for (std::size_t index = 0; index < step.inputs.size(); ++index) {
        const Step& input = steps_[step.inputs[index]];
        inputs[index] = {&input.low, input.form};
        if (input.form == Form::exact) {
            inputs[index].data = &input.integer;
        } else if (input.form == Form::truth) {
            truths[index] = static_cast<Truth>(input.low);
            inputs[index].data = &truths[index];
        }
    }
    Step result{.form = step.form};
    if (step.form == Form::truth) {
        Truth truth = no;
        apply(step, inputs, &truth, 1);
        result.low = truth;
    } else {
        apply(step, inputs, step.form == Form::exact ? static_cast<void*>(&result.integer) : &result.low, 1);
    }
    return result;
}

StepId Builder::load(std::size_t column, ValueType type) {
    Step step{.op = Op::load, .form = is_wide_integer(type) ? Form::exact : Form::real, .index = column};
    visit_type(type, [&](auto zero) {
        using Limits = std::numeric_limits<decltype(zero)>;
        step.low = Limits::is_integer ? static_cast<double>(Limits::min()) : -infinity;
        step.high = Limits::is_integer ? static_cast<double>(Limits::max()) : infinity;
    });
    return add(step);
}

StepId Builder::integer(Exact value) {
    const auto rounded = static_cast<double>(value);
    return std::abs(rounded) < exact_in_double ? real(rounded) : add({.form = Form::exact, .integer = value});
}

StepId Builder::as_real(StepId id) {
    Step step = steps_[id];
    if (step.form == Form::real) {
        return id;
    }
    if (step.op == Op::load) {
        step.form = Form::real;
        return add(step);
    }
    return add(step.form == Form::truth ? Op::count : Op::convert, Form::real, {id});
}

StepId Builder::as_exact(StepId id) {
    return steps_[id].form == Form::exact ? id : add(Op::convert, Form::exact, {as_real(id)});
}

StepId Builder::as_truth(StepId id) {
    return steps_[id].form == Form::truth ? id : negate(within(id, 0, 0));
}

StepId Builder::math(Math function, StepId id) {
    return add({Op::math, Form::real, {as_real(id)}, static_cast<std::size_t>(function)});
}

StepId Builder::within(StepId id, double low, double high) {
    Step load = steps_[id];
    load.form = Form::single;
    return add({.op = Op::within,
                .form = Form::truth,
                .inputs = {load.op == Op::load ? add(load) : as_real(id)},
                .low = low,
                .high = high});
}

StepId Builder::lookup(StepId codes, std::vector<double> table) {
    return add({.op = Op::lookup,
                .inputs = {codes},
                .data = std::make_shared<StepData>(StepData{std::move(table)})});
}

StepId Builder::both(StepId left, StepId right) {
    const auto on_one_value = [&](StepId first, StepId second) {
        return steps_[first].op == Op::within && steps_[second].op == Op::within &&
               steps_[first].inputs == steps_[second].inputs;
    };
    const auto overlap = [&](StepId first, StepId second) {
        Step range = steps_[first];
        range.low = std::max(range.low, steps_[second].low);
        range.high = std::min(range.high, steps_[second].high);
        return add(range);
    };
    if (on_one_value(left, right)) {
        return overlap(left, right);
    }
    if (steps_[left].op == Op::both && on_one_value(steps_[left].inputs[1], right)) {
        const std::vector<StepId> earlier = steps_[left].inputs;
        return add(Op::both, Form::truth, {earlier[0], overlap(earlier[1], right)});
    }
    return add(Op::both, Form::truth, {left, right});
}

bool Builder::is_small(StepId id) const {
    return std::max(-bounds_[id].low, bounds_[id].high) < exact_in_double;
}

std::optional<double> Builder::constant(StepId id) {
    if (steps_[id].op != Op::constant) {
        return std::nullopt;
    }
    const StepId value = as_real(id);
    return steps_[value].low;
}

}  // namespace terascope::transport::formula
