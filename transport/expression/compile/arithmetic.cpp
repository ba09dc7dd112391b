#include "transport/expression/compile/operand.hpp"
#include "transport/support/error.hpp"
#include "transport/table/dictionary.hpp"

namespace terascope::transport::formula {
namespace {

/// Unsigned only where an operand is, and the result is not likely to be negative.
ValueType whole_type(const Builder& builder, StepId result, const Operand& left, const Operand& right) {
    const Bounds bounds = builder.bounds(result);
    const bool from_unsigned = left.type == ValueType::uint64 || right.type == ValueType::uint64 ||
                               builder[result].op == Op::constant;
    return from_unsigned && bounds.low > -0x1p62 && bounds.high >= 0x1p63 ? ValueType::uint64
                                                                          : ValueType::int64;
}

StepId whole_step(Builder& builder, Op op, StepId left, StepId right) {
    if (op != Op::quotient && op != Op::bit_and && op != Op::bit_or && builder.is_small(left) &&
        builder.is_small(right)) {
        const StepId step = builder.add(op, Form::real, {builder.as_real(left), builder.as_real(right)});
        if (builder.is_small(step)) {
            return step;
        }
    }
    return builder.add(op, Form::exact, {builder.as_exact(left), builder.as_exact(right)});
}

StepId real_step(Builder& builder, Op op, StepId left, StepId right) {
    if (op == Op::bit_and || op == Op::bit_or) {
        fail("& and | join two tests, or the bits of two integers.");
    }
    if (op != Op::quotient) {
        return builder.add(op, Form::real, {left, right});
    }
    const StepId multiple =
        builder.add(Op::subtract, Form::real, {left, builder.add(Op::modulo, Form::real, {left, right})});
    return builder.math(Math::round, builder.add(Op::divide, Form::real, {multiple, right}));
}

/// Gives a sum, a difference or an extreme its units, and says whether it is a date.
void carry_units(Operand& result, Op op, const Operand& left, const Operand& right) {
    const bool extreme = op == Op::minimum || op == Op::maximum;
    const bool left_date = left.kind == Kind::date;
    const bool right_date = right.kind == Kind::date;
    if (op == Op::subtract && left_date && right_date) {
        result.units = left.units.substr(0, left.units.find(' '));
    } else if ((extreme && (left_date || right_date)) || (op == Op::add && left_date != right_date) ||
               (op == Op::subtract && left_date)) {
        const Operand& date = left_date ? left : right;
        result.kind = Kind::date;
        result.units = date.units;
        result.calendar = date.calendar;
    } else if ((extreme || op == Op::add || op == Op::subtract) && left.units == right.units && !left_date) {
        result.units = left.units;
    }
}

Operand by_squaring(Builder& builder, const Operand& base, unsigned exponent) {
    if (exponent == 1) {
        return {base.kind == Kind::logical ? builder.as_real(base.step) : base.step, base.type};
    }
    const Operand root = by_squaring(builder, base, exponent / 2);
    const Operand square = arithmetic(builder, Op::multiply, root, root);
    return exponent % 2 == 0 ? square : arithmetic(builder, Op::multiply, square, base);
}

/// Recodes two texts into one set of categories.
void share_categories(Builder& builder, Operand& first, Operand& second) {
    if (first.categories != nullptr && first.categories == second.categories) {
        return;
    }
    const auto merged = std::make_shared<Dictionary>();
    for (Operand* text : {&first, &second}) {
        text->step = by_text(builder, *text, [&](std::string_view each) { return merged->add(each); });
        text->categories = merged;
        text->literal.reset();
    }
}

}  // namespace

Operand arithmetic(Builder& builder, Op op, const Operand& left, const Operand& right) {
    const Operand first = left.literal ? in_units_of(builder, left, right) : left;
    const Operand second = in_units_of(builder, right, first);
    const StepId first_real = real_of(builder, first);
    const StepId second_real = real_of(builder, second);
    Operand result;
    if (first.is_whole() && second.is_whole()) {
        result.step = whole_step(builder, op, first.step, second.step);
        result.type = whole_type(builder, result.step, first, second);
    } else {
        result.step = real_step(builder, op, first_real, second_real);
        if ((op == Op::minimum || op == Op::maximum) && first.type == second.type) {
            result.type = first.type;
        }
    }
    carry_units(result, op, first, second);
    return result;
}

Operand raised(Builder& builder, const Operand& base, const Operand& exponent) {
    const Operand real_base{real_of(builder, base)};
    const StepId real_exponent = real_of(builder, exponent);
    const double power = builder.constant(real_exponent).value_or(0);
    if (power >= 1 && power <= 64 && power == std::floor(power)) {
        const Bounds bounds = builder.bounds(base.step);
        const bool fits = std::pow(std::max(-bounds.low, bounds.high), power) <= 0x1p64;
        const bool is_square = power <= 2 && !builder.constant(base.step);
        if (base.is_whole() && exponent.is_whole() && (fits || is_square)) {
            return by_squaring(builder, base, static_cast<unsigned>(power));
        }
        if (power <= 4) {
            return by_squaring(builder, real_base, static_cast<unsigned>(power));
        }
    }
    if (power == 0.5) {
        return {builder.math(Math::sqrt, real_base.step)};
    }
    return {builder.add(Op::power, Form::real, {real_base.step, real_exponent})};
}

Operand chosen(Builder& builder, StepId test, Operand yes_value, Operand no_value) {
    no_value = in_units_of(builder, no_value, yes_value);
    yes_value = in_units_of(builder, yes_value, no_value);
    if (is_missing_constant(builder, yes_value)) {
        no_value = coded(builder, no_value);
        yes_value = no_value.with(yes_value.step);
    } else if (is_missing_constant(builder, no_value)) {
        yes_value = coded(builder, yes_value);
        no_value = yes_value.with(no_value.step);
    }
    if (yes_value.is_text() != no_value.is_text()) {
        fail("One choice is a text and the other a number. They must be alike.");
    }
    if (yes_value.is_text()) {
        share_categories(builder, yes_value, no_value);
    }
    const bool whole = yes_value.is_whole() && no_value.is_whole();
    const bool exact =
        whole && (builder[yes_value.step].form == Form::exact || builder[no_value.step].form == Form::exact);
    const auto in_form = [&](StepId id) { return exact ? builder.as_exact(id) : builder.as_real(id); };
    const StepId step = builder.add(Op::choose, exact ? Form::exact : Form::real,
                                    {test, in_form(yes_value.step), in_form(no_value.step)});
    const bool alike = yes_value.kind == no_value.kind && yes_value.units == no_value.units;
    Operand result = alike ? yes_value.with(step) : Operand{step};
    if (!alike || yes_value.type != no_value.type) {
        result.type = whole ? whole_type(builder, step, yes_value, no_value) : ValueType::float64;
    }
    return result;
}

}  // namespace terascope::transport::formula
