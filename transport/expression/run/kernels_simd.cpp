#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cstring>

#include "transport/expression/run/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "transport/expression/run/kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace terascope::transport::formula::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// A loop for the compiler to vectorise.
template <typename Out, typename Function, typename... In>
HWY_INLINE void each(Out* HWY_RESTRICT out, std::size_t count, Function function, const In*... in) {
    for (std::size_t index = 0; index < count; ++index) {
        out[index] = static_cast<Out>(function(in[index]...));
    }
}

HWY_INLINE int truth_of(bool holds, bool missing) {
    return (holds ? yes : no) | (missing ? unknown : no);
}

template <typename Value>
void within(const Value* in, Value low, Value high, Truth* out, std::size_t count) {
    each(
        out, count, [=](Value x) { return truth_of((x >= low) & (x <= high), std::isnan(x)); }, in);
}

float least_float_from(double value) {
    const auto nearest =
        static_cast<float>(std::isinf(value) ? value : std::clamp<double>(value, -FLT_MAX, FLT_MAX));
    return nearest < value ? std::nextafter(nearest, INFINITY) : nearest;
}

/// The remainder has the divisor's sign, as in NumPy.
void modulo(const double* left, const double* right, double* out, std::size_t count) {
    const auto signed_as = [](double rest, double y) {
        return (y < 0 ? rest > 0 : rest < 0) ? rest + y : rest;
    };
    const auto hard = [](double x, double y) {
        return std::abs(x) >= std::abs(y) * 0x1p50 || std::abs(y) > DBL_MAX;
    };
    std::uint64_t hard_ones = 0;
    for (std::size_t index = 0; index < count; ++index) {
        const double x = left[index];
        const double y = right[index];
        out[index] = signed_as(__builtin_fma(-__builtin_floor(x / y), y, x), y);
        hard_ones += hard(x, y) ? 1 : 0;
    }
    for (std::size_t index = 0; hard_ones != 0 && index < count; ++index) {
        if (hard(left[index], right[index])) {
            out[index] = signed_as(std::fmod(left[index], right[index]), right[index]);
        }
    }
}

void hypotenuse(const double* left, const double* right, double* out, std::size_t count) {
    each(
        out, count, [](double x, double y) { return __builtin_sqrt(x * x + y * y); }, left, right);
    for (std::size_t index = 0; index < count; ++index) {
        if (out[index] < 1e-150 || out[index] > 1e150) {  // The squares may have left the range.
            out[index] = std::hypot(left[index], right[index]);
        }
    }
}

bool real_step(const Step& step, const Inputs& inputs, double* out, std::size_t count) {
    const auto* left = inputs[0].as<double>();
    const auto* right = inputs[1].as<double>();
    switch (step.op) {
        case Op::constant:
            each(out, count, [value = step.low] { return value; });
            return true;
        case Op::count:
            each(
                out, count, [](Truth x) { return x == unknown ? missing_real : x * 0.5; },
                inputs[0].as<Truth>());
            return true;
        case Op::add:
            each(
                out, count, [](double x, double y) { return x + y; }, left, right);
            return true;
        case Op::subtract:
            each(
                out, count, [](double x, double y) { return x - y; }, left, right);
            return true;
        case Op::multiply:
            each(
                out, count, [](double x, double y) { return x * y; }, left, right);
            return true;
        case Op::divide:
            each(
                out, count, [](double x, double y) { return x / y; }, left, right);
            return true;
        case Op::minimum:
            each(
                out, count, [](double x, double y) { return x < y || std::isnan(x) ? x : y; }, left, right);
            return true;
        case Op::maximum:
            each(
                out, count, [](double x, double y) { return x > y || std::isnan(x) ? x : y; }, left, right);
            return true;
        case Op::modulo:
            modulo(left, right, out, count);
            return true;
        case Op::hypot:
            hypotenuse(left, right, out, count);
            return true;
        case Op::choose:
            each(
                out, count,
                [](Truth test, double x, double y) {
                    return test == unknown ? missing_real : test == yes ? x : y;
                },
                inputs[0].as<Truth>(), right, inputs[2].as<double>());
            return true;
        default:
            return false;
    }
}

bool truth_step(const Step& step, const Inputs& inputs, Truth* out, std::size_t count) {
    const auto* left = inputs[0].as<double>();
    const auto* right = inputs[1].as<double>();
    const auto* first = inputs[0].as<Truth>();
    const auto* second = inputs[1].as<Truth>();
    switch (step.op) {
        case Op::constant:
            std::fill_n(out, count, static_cast<Truth>(step.low));
            return true;
        case Op::within:
            if (inputs[0].form == Form::single) {
                within(inputs[0].as<float>(), least_float_from(step.low), -least_float_from(-step.high), out,
                       count);
            } else {
                within(left, step.low, step.high, out, count);
            }
            return true;
        case Op::less:
            each(
                out, count, [](double x, double y) { return truth_of(x < y, std::isunordered(x, y)); }, left,
                right);
            return true;
        case Op::equal:
            each(
                out, count, [](double x, double y) { return truth_of(x == y, std::isunordered(x, y)); }, left,
                right);
            return true;
        case Op::is_missing:
            each(
                out, count, [](double x) { return truth_of(std::isnan(x), false); }, left);
            return true;
        case Op::both:
            each(
                out, count, [](Truth x, Truth y) { return x < y ? x : y; }, first, second);
            return true;
        case Op::either:
            each(
                out, count, [](Truth x, Truth y) { return x > y ? x : y; }, first, second);
            return true;
        case Op::negate:
            each(
                out, count, [](Truth x) { return yes - x; }, first);
            return true;
        case Op::is_true:
            each(
                out, count, [](Truth x) { return x & yes; }, first);
            return true;
        default:
            return false;
    }
}

}  // namespace

bool apply_vectors(const Step& step, const Inputs& inputs, void* out, std::size_t count) {
    return step.form == Form::truth ? truth_step(step, inputs, static_cast<Truth*>(out), count)
                                    : real_step(step, inputs, static_cast<double*>(out), count);
}

std::size_t list_true(const Truth* truths, std::size_t count, std::uint32_t first, std::uint32_t* out) {
    // For each byte, the places of its set bits. Highway 1.0's Compress copies its own table at every call.
    using Eight = std::uint32_t __attribute__((vector_size(32)));
    static const auto places = [] {
        std::array<std::array<std::uint32_t, 8>, 256> table{};
        for (unsigned byte = 0; byte < table.size(); ++byte) {
            for (unsigned bits = byte, next = 0; bits != 0; bits &= bits - 1) {
                table[byte][next++] = static_cast<std::uint32_t>(std::countr_zero(bits));
            }
        }
        return table;
    }();
    const hn::ScalableTag<Truth> tag;
    const std::size_t group = hn::Lanes(tag);
    std::size_t listed = 0;
    std::size_t index = 0;
    for (; index + group <= count; index += group) {
        const auto passes = hn::Eq(hn::LoadU(tag, truths + index), hn::Set(tag, yes));
        if (hn::AllFalse(tag, passes)) {
            continue;
        }
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(tag, passes, bytes.data());
        for (std::size_t part = 0; part * 8 < group; ++part) {
            Eight rows;
            std::memcpy(&rows, &places[bytes[part]], sizeof rows);
            rows += first + static_cast<std::uint32_t>(index + part * 8);
            std::memcpy(out + listed, &rows, sizeof rows);
            listed += std::popcount(bytes[part]);
        }
    }
    for (; index < count; ++index) {
        out[listed] = first + static_cast<std::uint32_t>(index);
        listed += truths[index] == yes ? 1 : 0;
    }
    return listed;
}

void find_cells(const Polygon::Grid& grid, const double* xs, const double* ys, std::int32_t* out,
                std::size_t count) {
    each(
        out, count,
        [grid](double x, double y) {
            return grid.cell_of({x, y});
        },
        xs, ys);
}

}  // namespace terascope::transport::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terascope::transport::formula {

HWY_EXPORT(apply_vectors);
HWY_EXPORT(list_true);
HWY_EXPORT(find_cells);

void find_cells(const Polygon::Grid& grid, const double* xs, const double* ys, std::int32_t* out,
                std::size_t count) {
    HWY_DYNAMIC_DISPATCH(find_cells)(grid, xs, ys, out, count);
}

bool apply_vectors(const Step& step, const Inputs& inputs, void* out, std::size_t count) {
    return HWY_DYNAMIC_DISPATCH(apply_vectors)(step, inputs, out, count);
}

std::size_t list_true(const Truth* truths, std::size_t count, std::uint32_t first, std::uint32_t* out) {
    return HWY_DYNAMIC_DISPATCH(list_true)(truths, count, first, out);
}

}  // namespace terascope::transport::formula
#endif
