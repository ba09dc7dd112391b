#include <algorithm>
#include <cfloat>
#include <charconv>

#include "transport/expression/compile/operand.hpp"
#include "transport/support/error.hpp"

namespace terascope::transport::formula {
namespace {

/// The float32 that prints as `value` to some number of digits, or else `value`.
double as_float_prints(double value) {
    if (!(std::abs(value) < 0x1.ffffffp127)) {
        return value;
    }
    const double nearest = static_cast<float>(std::clamp<double>(value, -FLT_MAX, FLT_MAX));
    for (int digits = 1; digits <= FLT_DECIMAL_DIG && nearest != value; ++digits) {
        std::array<char, 32> text{};
        double printed = 0;
        const char* end =
            std::to_chars(text.begin(), text.end(), nearest, std::chars_format::general, digits).ptr;
        std::from_chars(text.data(), end, printed);
        if (printed == value) {
            return nearest;
        }
    }
    return value;
}

/// The values of `model` that a constant stands for: those that are shown as it is written.
Bounds meant_by(double value, const Operand& constant, const Operand& model) {
    if (constant.kind == Kind::date && model.kind == Kind::date && !model.is_whole()) {
        const double half_microsecond = 0.5e-6 / time_units_of(model).seconds_per_unit().value_or(infinity);
        const double slack =
            std::isfinite(value) ? std::max(std::abs(value) * DBL_EPSILON, half_microsecond) : 0;
        return {value - slack, value + slack};
    }
    const double meant = model.type == ValueType::float32 ? as_float_prints(value) : value;
    return {meant, meant};
}

StepId in_relation(Builder& builder, Relation relation, StepId step, const Bounds& to) {
    switch (relation) {
        case Relation::less:
            return builder.within(step, to.low == -infinity ? infinity : -infinity,
                                  std::nextafter(to.low, -infinity));
        case Relation::at_most:
            return builder.within(step, -infinity, to.high);
        case Relation::equal:
            return builder.within(step, to.low, to.high);
        case Relation::at_least:
            return builder.within(step, to.low, infinity);
        default:
            return builder.within(step, std::nextafter(to.high, infinity),
                                  to.high == infinity ? -infinity : infinity);
    }
}

Relation mirrored(Relation relation) {
    return static_cast<Relation>(static_cast<int>(Relation::greater) - static_cast<int>(relation));
}

bool is_wide(const Builder& builder, const Operand& operand) {
    return builder[operand.step].form == Form::exact && !builder.is_small(operand.step);
}

/// Exact whatever the forms: for an integer n, n < x is n < ceil(x), and x < n is floor(x) < n.
StepId is_less(Builder& builder, const Operand& left, const Operand& right) {
    if (!is_wide(builder, left) && !is_wide(builder, right)) {
        return builder.add(Op::less, Form::truth, {builder.as_real(left.step), builder.as_real(right.step)});
    }
    const auto whole = [&](const Operand& operand, Math rounding) {
        return builder.as_exact(operand.is_whole() ? operand.step : builder.math(rounding, operand.step));
    };
    return builder.add(Op::less, Form::truth, {whole(left, Math::floor), whole(right, Math::ceil)});
}

StepId is_equal(Builder& builder, const Operand& left, const Operand& right) {
    if (!is_wide(builder, left) && !is_wide(builder, right)) {
        return builder.add(Op::equal, Form::truth, {builder.as_real(left.step), builder.as_real(right.step)});
    }
    if (left.is_whole() && right.is_whole()) {
        return builder.add(Op::equal, Form::truth,
                           {builder.as_exact(left.step), builder.as_exact(right.step)});
    }
    const StepId below = is_less(builder, left, right);
    return builder.negate(builder.either(below, is_less(builder, right, left)));
}

double code_of(const Operand& text, std::string_view wanted) {
    return text.categories->find(wanted).value_or(-1);
}

StepId compared_texts(Builder& builder, Relation relation, const Operand& left, const Operand& right) {
    if (left.literal) {
        fail("Both sides are texts in quotes. A column's name goes in `backticks`.");
    }
    if (right.literal && relation == Relation::equal) {
        const double code = code_of(left, *right.literal);
        return builder.within(left.step, code, code);
    }
    if (right.literal) {
        const StepId order =
            by_text(builder, left, [&](std::string_view text) { return text.compare(*right.literal); });
        return in_relation(builder, relation, order, {0, 0});
    }
    if (relation != Relation::equal) {
        fail("Two columns of text can be compared with == and != only.");
    }
    const StepId recoded =
        by_text(builder, right, [&](std::string_view text) { return code_of(left, text); });
    return builder.add(Op::equal, Form::truth, {left.step, recoded});
}

/// Adds a constant of a list to the set that `value` is looked up in. False if it needs a test of its own.
bool add_member(Builder& builder, StepData& set, const Operand& value, const Operand& item) {
    if (value.is_text() && !value.literal && item.literal) {
        set.reals.push_back(code_of(value, *item.literal));
        return true;
    }
    const auto constant = item.is_text() || value.is_text() ? std::nullopt : builder.constant(item.step);
    if (!constant || std::isnan(*constant) || item.kind == Kind::date ||
        (is_wide(builder, value) && !item.is_whole())) {
        return false;
    }
    if (is_wide(builder, value)) {
        const StepId exact = builder.as_exact(item.step);
        set.integers.push_back(builder[exact].integer);
    } else {
        set.reals.push_back(meant_by(*constant, item, value).low);
    }
    return true;
}

}  // namespace

Operand compared(Builder& builder, Relation relation, const Operand& left, const Operand& right) {
    const auto is_fixed = [&](const Operand& operand) {
        return operand.literal || builder.constant(operand.step);
    };
    if (is_fixed(left) && !right.literal && (left.literal || !is_fixed(right))) {
        return compared(builder, mirrored(relation), right, left);
    }
    const Operand other = in_units_of(builder, right, left);
    if (left.is_text() && other.is_text()) {
        return test_operand(compared_texts(builder, relation, left, other));
    }
    std::ignore = real_of(builder, left);
    if (const auto value = builder.constant(real_of(builder, other))) {
        if (std::isnan(*value)) {
            return test_operand(builder.truth(unknown));
        }
        // Rounding an integer to a double cannot take it past a constant that is small.
        if (!is_wide(builder, left) || std::abs(*value) < exact_in_double) {
            return test_operand(in_relation(builder, relation, left.step, meant_by(*value, other, left)));
        }
    }
    if (relation == Relation::equal) {
        return test_operand(is_equal(builder, left, other));
    }
    const bool forward = relation == Relation::less || relation == Relation::at_least;
    const StepId less = forward ? is_less(builder, left, other) : is_less(builder, other, left);
    return test_operand(relation == Relation::less || relation == Relation::greater ? less
                                                                                    : builder.negate(less));
}

Operand among(Builder& builder, const Operand& value, Operands list) {
    constexpr std::size_t quicker_one_by_one = 12;
    const auto set = std::make_shared<StepData>();
    StepId any = builder.truth(no);
    for (const Operand& item : list) {
        if (list.size() <= quicker_one_by_one || !add_member(builder, *set, value, item)) {
            any = builder.either(any, compared(builder, Relation::equal, value, item).step);
        }
    }
    if (!set->reals.empty() || !set->integers.empty()) {
        std::ranges::sort(set->reals);
        std::sort(set->integers.begin(), set->integers.end());
        const StepId input = set->reals.empty() ? value.step : builder.as_real(value.step);
        any = builder.either(
            any, builder.add({.op = Op::member, .form = Form::truth, .inputs = {input}, .data = set}));
    }
    return test_operand(any);
}

}  // namespace terascope::transport::formula
