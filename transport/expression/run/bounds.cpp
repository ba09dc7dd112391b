#include "transport/expression/run/bounds.hpp"

#include <algorithm>

#include "transport/expression/run/kernels.hpp"

namespace terascope::transport::formula {
namespace {

constexpr Bounds all_missing{infinity, -infinity, true};

/// Leaves room for values that were rounded otherwise than the bounds.
Bounds loosened(Bounds bounds, double share) {
    if (!bounds.empty()) {
        bounds.low *= bounds.low < 0 ? 1 + share : 1 - share;
        bounds.high *= bounds.high > 0 ? 1 + share : 1 - share;
    }
    return bounds;
}

Bounds for_form(Form form, const Bounds& bounds) {
    const bool rounded = std::max(-bounds.low, bounds.high) >= exact_in_double;
    return form == Form::exact && rounded ? loosened(bounds, 1e-15) : bounds;
}

Bounds of_test(bool can_fail, bool can_hold, bool missing) {
    const Truth if_not_false = missing ? unknown : yes;
    const Truth if_not_true = missing ? unknown : no;
    return {static_cast<double>(can_fail ? no : if_not_false),
            static_cast<double>(can_hold ? yes : if_not_true), missing};
}

bool is_bounded(const Bounds& bounds) {
    return std::isfinite(bounds.low) && std::isfinite(bounds.high);
}

/// For operations that are monotonic in each argument, as rounding is. Infinities could make NaN.
Bounds at_corners(const Bounds& x, const Bounds& y, double (*function)(double, double)) {
    if (!is_bounded(x) || !is_bounded(y)) {
        return {};
    }
    const auto [low, high] = std::minmax(
        {function(x.low, y.low), function(x.low, y.high), function(x.high, y.low), function(x.high, y.high)});
    return {low, high, x.missing || y.missing};
}

Bounds of_math(std::size_t index, const Bounds& x) {
    if (static_cast<Math>(index) == Math::abs) {
        return {std::max({0.0, x.low, -x.high}), std::max(-x.low, x.high), x.missing};
    }
    const MathFunction& function = math_functions[index];
    const Bounds ends{function.scalar(x.low), function.scalar(x.high), x.missing};
    return function.rising && ends.low <= ends.high ? loosened(ends, 1e-13) : Bounds{};
}

Bounds of_modulo(const Step& step, const Bounds& x, const Bounds& y) {
    if (step.form == Form::real && y.low == y.high && y.low > 0 && x.high - x.low < y.low / 2) {
        const std::array ends{x.low, x.high, y.low, y.low};
        std::array<double, 2> rests{};
        apply(step, {Run{ends.data()}, Run{&ends[2]}}, rests.data(), rests.size());
        if (rests[0] <= rests[1]) {
            return {rests[0], rests[1], x.missing || y.missing};
        }
    }
    return {std::min(0.0, y.low), std::max(0.0, y.high), true};
}

Bounds of_date_part(const Step& step, const Bounds& x) {
    const auto part = static_cast<DatePart>(step.index);
    if (part == DatePart::year || part == DatePart::midnight || x.low == x.high) {
        const std::array ends{x.low, x.high};
        std::array<double, 2> parts{};
        apply(step, {Run{ends.data()}}, parts.data(), parts.size());
        if (parts[0] <= parts[1]) {
            return {parts[0], parts[1], x.missing};
        }
    }
    return part == DatePart::midnight ? Bounds{} : Bounds{-1e9, 1e9, true};
}

Bounds of_number(const Step& step, const Bounds& x, const Bounds& y) {
    const bool missing = x.missing || y.missing;
    switch (step.op) {
        case Op::add:
            return at_corners(x, y, [](double a, double b) { return a + b; });
        case Op::subtract:
            return at_corners(x, y, [](double a, double b) { return a - b; });
        case Op::multiply:
            return at_corners(x, y, [](double a, double b) { return a * b; });
        case Op::divide:
            return y.low > 0 || y.high < 0 ? at_corners(x, y, [](double a, double b) { return a / b; })
                                           : Bounds{};
        case Op::quotient:
            return x.low >= 0 && y.low >= 0 ? Bounds{0, x.high, true} : Bounds{};
        case Op::bit_and:
            return x.low >= 0 || y.low >= 0 ? Bounds{0, y.low >= 0 ? y.high : x.high, missing} : Bounds{};
        case Op::bit_or:
            return x.low >= 0 && y.low >= 0 ? Bounds{0, x.high + y.high, missing} : Bounds{};
        case Op::modulo:
            return of_modulo(step, x, y);
        case Op::minimum:
            return {std::min(x.low, y.low), std::min(x.high, y.high), missing};
        case Op::maximum:
            return {std::max(x.low, y.low), std::max(x.high, y.high), missing};
        case Op::math:
            return of_math(step.index, x);
        case Op::date_part:
            return of_date_part(step, x);
        default:
            return {};
    }
}

template <typename Value>
bool any_between(const std::vector<Value>& sorted, const Bounds& x) {
    const auto first =
        std::ranges::partition_point(sorted, [&](Value value) { return static_cast<double>(value) < x.low; });
    return first != sorted.end() && static_cast<double>(*first) <= x.high;
}

Bounds of_comparison(const Step& step, const Bounds& x, const Bounds& y) {
    const bool missing = x.missing || y.missing;
    switch (step.op) {
        case Op::within:
            return of_test(x.low < step.low || x.high > step.high, x.high >= step.low && x.low <= step.high,
                           missing);
        case Op::less:
            return of_test(x.high >= y.low, x.low < y.high, missing);
        case Op::equal:
            return of_test(x.low < y.high || y.low < x.high, x.low <= y.high && y.low <= x.high, missing);
        case Op::member:
            return of_test(true, any_between(step.data->reals, x) || any_between(step.data->integers, x),
                           missing);
        default: {
            const auto [left, bottom] = step.data->polygon->low();
            const auto [right, top] = step.data->polygon->high();
            return of_test(true, x.high >= left && x.low <= right && y.high >= bottom && y.low <= top,
                           missing);
        }
    }
}

Bounds of_constant(const Step& step) {
    if (step.form == Form::exact) {
        const auto value = static_cast<double>(step.integer);
        return step.integer == missing_exact ? all_missing : for_form(step.form, {value, value, false});
    }
    return std::isnan(step.low) ? all_missing
                                : Bounds{step.low, step.low, step.form == Form::truth && step.low == unknown};
}

Bounds of_conversion(const Step& step, const Bounds& x) {
    // Exact values stop short of the infinities.
    return step.form == Form::exact && std::max(-x.low, x.high) > 0x1p125 ? Bounds{} : for_form(step.form, x);
}

}  // namespace

Bounds bounds_of(const Step& load, const Range& range) {
    return range.infinite ? Bounds{} : for_form(load.form, {range.min, range.max, range.missing > 0});
}

Bounds bounds_of(const Step& step, std::span<const Bounds> earlier) {
    if (step.op == Op::constant) {
        return of_constant(step);
    }
    const Bounds& x = earlier[step.inputs.front()];
    const Bounds& y = earlier[step.inputs.back()];
    switch (step.op) {
        case Op::convert:
            return of_conversion(step, x);
        case Op::count:
            return {std::floor(x.low / yes), std::ceil(x.high / yes), x.missing};
        case Op::both:
            return {std::min(x.low, y.low), std::min(x.high, y.high), x.missing || y.missing};
        case Op::either:
            return {std::max(x.low, y.low), std::max(x.high, y.high), x.missing || y.missing};
        case Op::negate:
            return {yes - x.high, yes - x.low, x.missing};
        case Op::is_true:
            return of_test(x.low < yes, x.high == yes, false);
        case Op::is_missing:
            return of_test(!x.empty(), x.missing, false);
        case Op::choose: {
            const Bounds& chosen = earlier[step.inputs[1]];
            return {std::min(chosen.low, y.low), std::max(chosen.high, y.high),
                    x.missing || chosen.missing || y.missing};
        }
        default:
            break;
    }
    if (x.empty() || y.empty()) {
        return step.form == Form::truth ? of_test(false, false, true) : all_missing;
    }
    return step.form == Form::truth ? of_comparison(step, x, y) : for_form(step.form, of_number(step, x, y));
}

}  // namespace terascope::transport::formula
