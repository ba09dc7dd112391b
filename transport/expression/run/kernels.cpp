#include "transport/expression/run/kernels.hpp"

#include <algorithm>

#include "transport/support/error.hpp"

namespace terascope::transport::formula {
namespace {

template <typename In, typename Out, typename Function>
void map_values(const Run& in, void* out, std::size_t count, Function function) {
    std::transform(in.as<In>(), in.as<In>() + count, static_cast<Out*>(out), function);
}

bool fits_int64(Exact value) {
    return value == static_cast<std::int64_t>(value);
}

/// Rounds down, as Python does.
Exact floor_quotient(Exact left, Exact right) {
    const Exact toward_zero = fits_int64(left) && fits_int64(right) && right != -1
                                  ? static_cast<std::int64_t>(left) / static_cast<std::int64_t>(right)
                                  : left / right;
    return toward_zero - ((left < 0) != (right < 0) && toward_zero * right != left ? 1 : 0);
}

Exact exact_result(Op op, Exact left, Exact right) {
    Exact result = 0;
    bool overflow = false;
    switch (op) {
        case Op::add:
            overflow = __builtin_add_overflow(left, right, &result);
            break;
        case Op::subtract:
            overflow = __builtin_sub_overflow(left, right, &result);
            break;
        case Op::multiply:
            overflow = __builtin_mul_overflow(left, right, &result);
            break;
        case Op::quotient:
            return right == 0 ? missing_exact : floor_quotient(left, right);
        case Op::modulo:
            return right == 0 ? missing_exact : left - floor_quotient(left, right) * right;
        case Op::minimum:
            return std::min(left, right);
        case Op::maximum:
            return std::max(left, right);
        case Op::bit_and:
            return left & right;
        default:
            return left | right;
    }
    // Short of the type's own limit, which stands for an infinity in comparisons.
    constexpr Exact limit = Exact{1} << 125U;
    if (overflow || result >= limit || result <= -limit) {
        fail(
            "Integer arithmetic overflowed. To compute in floating point, write float(x) for one of the "
            "terms.");
    }
    return result;
}

void exact_pairs(const Step& step, const Inputs& inputs, void* out, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) {
        const Exact left = inputs[0].as<Exact>()[index];
        const Exact right = inputs[1].as<Exact>()[index];
        const bool missing = left == missing_exact || right == missing_exact;
        if (step.form == Form::exact) {
            static_cast<Exact*>(out)[index] = missing ? missing_exact : exact_result(step.op, left, right);
        } else {
            const Truth truth = (step.op == Op::less ? left < right : left == right) ? yes : no;
            static_cast<Truth*>(out)[index] = missing ? unknown : truth;
        }
    }
}

double real_from(Exact value) {
    if (fits_int64(value)) {
        return static_cast<double>(static_cast<std::int64_t>(value));
    }
    return value == missing_exact ? missing_real : static_cast<double>(value);
}

Exact exact_from(double value) {
    if (std::abs(value) < 0x1p63) {
        return static_cast<std::int64_t>(value);
    }
    return std::isnan(value) ? missing_exact : static_cast<Exact>(std::clamp(value, -0x1p126, 0x1p126));
}

/// A binary search without branches, as its outcome cannot be predicted. `sorted` is not empty.
template <typename Value>
Truth is_among(const std::vector<Value>& sorted, Value value) {
    const Value* first = sorted.data();
    for (std::size_t size = sorted.size(); size > 1; size -= size / 2) {
        first += first[size / 2] <= value ? size / 2 : 0;
    }
    return *first == value ? yes : no;
}

void members(const StepData& data, const Run& in, void* out, std::size_t count) {
    if (in.form == Form::exact) {
        map_values<Exact, Truth>(in, out, count, [&](Exact value) {
            return value == missing_exact ? unknown : is_among(data.integers, value);
        });
    } else {
        map_values<double, Truth>(in, out, count, [&](double value) {
            return std::isnan(value) ? unknown : is_among(data.reals, value);
        });
    }
}

double part_of_date(const TimeUnits& units, DatePart part, double value) {
    const auto date = units.date(value);
    if (!date) {
        return missing_real;
    }
    switch (part) {
        case DatePart::year:
            return date->year;
        case DatePart::month:
            return date->month;
        case DatePart::day:
            return date->day;
        case DatePart::hour:
            return std::floor(date->second / 3600);
        case DatePart::minute:
            return static_cast<int>(date->second / 60) % 60;
        case DatePart::second:
            return std::rint(std::fmod(date->second, 60) * 1e6) / 1e6;
        case DatePart::day_of_year:
            return units.day_of_year(*date);
        default:
            return units.value({date->year, date->month, date->day}).value_or(missing_real);
    }
}

void date_parts(const Step& step, const Run& in, void* out, std::size_t count) {
    // A grid shows each time in many rows running.
    double last = missing_real;
    double part = missing_real;
    map_values<double, double>(in, out, count, [&](double value) {
        if (value != last) {
            last = value;
            part = part_of_date(*step.data->time, static_cast<DatePart>(step.index), value);
        }
        return part;
    });
}

void real_pairs(double (*function)(double, double), const Inputs& inputs, void* out, std::size_t count) {
    const auto* left = inputs[0].as<double>();
    std::transform(
        left, left + count, inputs[1].as<double>(), static_cast<double*>(out),
        [&](double x, double y) { return std::isunordered(x, y) ? missing_real : function(x, y); });
}

void choose_exact(const Inputs& inputs, Exact* out, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) {
        const Truth test = inputs[0].as<Truth>()[index];
        out[index] = test == unknown ? missing_exact : inputs[test == yes ? 1 : 2].as<Exact>()[index];
    }
}

}  // namespace

void apply(const Step& step, const Inputs& inputs, void* out, std::size_t count) {
    const Run& in = inputs[0];
    if (step.form != Form::exact && in.form != Form::exact && apply_vectors(step, inputs, out, count)) {
        return;
    }
    switch (step.op) {
        case Op::constant:
            std::fill_n(static_cast<Exact*>(out), count, step.integer);
            return;
        case Op::convert:
            return step.form == Form::exact ? map_values<double, Exact>(in, out, count, exact_from)
                                            : map_values<Exact, double>(in, out, count, real_from);
        case Op::power:
            return real_pairs(::pow, inputs, out, count);
        case Op::atan2:
            return real_pairs(::atan2, inputs, out, count);
        case Op::math:
            return apply_math(step.index, in.as<double>(), static_cast<double*>(out), count);
        case Op::lookup:
            return map_values<double, double>(in, out, count, [&table = step.data->reals](double code) {
                return code >= 0 && code < static_cast<double>(table.size())
                           ? table[static_cast<std::size_t>(code)]
                           : missing_real;
            });
        case Op::date_part:
            return date_parts(step, in, out, count);
        case Op::member:
            return members(*step.data, in, out, count);
        case Op::inside:
            return step.data->polygon->test({in.as<double>(), count}, inputs[1].as<double>(),
                                            static_cast<Truth*>(out));
        case Op::choose:
            return choose_exact(inputs, static_cast<Exact*>(out), count);
        default:
            return exact_pairs(step, inputs, out, count);
    }
}

}  // namespace terascope::transport::formula
