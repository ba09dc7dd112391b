#include <algorithm>
#include <cfloat>

#include "transport/expression/run/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "transport/expression/run/math_simd.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace terascope::transport::formula::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<double>;
using Vector = hn::Vec<Tag>;

struct MathRun {
    double (*scalar)(double);
    const double* in;
    double* out;
    std::size_t count;
};

/// Highway's functions are good to 3 units in the last place, but only from `low` to `high`. The C
/// library takes the other values, and with `WholeResults` those whose result is close to a whole
/// number, so that floor(log10(1000)) is 3. A value's result never depends on its place in the run.
template <bool WholeResults = false, typename Function>
void approximate(const MathRun& run, double low, double high, Function function) {
    const Tag tag;
    const std::size_t lanes = hn::Lanes(tag);
    std::array<double, hn::MaxLanes(tag)> last{};
    for (std::size_t start = 0; start < run.count; start += lanes) {
        const std::size_t size = std::min(lanes, run.count - start);
        const double* in = run.in + start;
        double* out = run.out + start;
        if (HWY_UNLIKELY(size < lanes)) {
            std::copy_n(in, size, last.begin());
            in = out = last.data();
        }
        const Vector x = hn::LoadU(tag, in);
        const auto in_domain = hn::And(hn::Ge(x, hn::Set(tag, low)), hn::Le(x, hn::Set(tag, high)));
        const Vector y = function(hn::IfThenElse(in_domain, x, hn::Set(tag, 0.5)));
        auto good = in_domain;
        if constexpr (WholeResults) {
            good = hn::And(good, hn::Gt(hn::Abs(hn::Sub(y, hn::Round(y))), hn::Set(tag, 1e-12)));
        }
        // Logarithms of negative numbers are too common to leave to the C library.
        const Vector rest =
            low > 0 ? hn::IfThenElse(hn::Lt(x, hn::Zero(tag)), hn::Set(tag, missing_real), x) : x;
        hn::StoreU(hn::IfThenElse(good, y, rest), tag, out);
        if (const auto redo = hn::AndNot(good, hn::Eq(rest, rest)); HWY_UNLIKELY(!hn::AllFalse(tag, redo))) {
            std::array<double, hn::MaxLanes(tag)> marks;
            hn::StoreU(hn::IfThenElseZero(redo, hn::Set(tag, 1)), tag, marks.data());
            for (std::size_t lane = 0; lane < size; ++lane) {
                out[lane] = marks[lane] != 0 ? run.scalar(out[lane]) : out[lane];
            }
        }
        if (HWY_UNLIKELY(size < lanes)) {
            std::copy_n(last.begin(), size, run.out + start);
        }
    }
}

template <typename Function>
void exactly(const MathRun& run, Function function) {
    double* HWY_RESTRICT out = run.out;
    for (std::size_t index = 0; index < run.count; ++index) {
        out[index] = function(run.in[index]);
    }
}

}  // namespace

void apply_math(std::size_t function, const double* in, double* out, std::size_t count) {
    constexpr double turns = 1000;
    constexpr double nearly_one = 1 - DBL_EPSILON;
    const MathRun run{math_functions[function].scalar, in, out, count};
    switch (static_cast<Math>(function)) {
        case Math::abs:
            return exactly(run, [](double x) { return __builtin_fabs(x); });
        case Math::sqrt:
            return exactly(run, [](double x) { return __builtin_sqrt(x); });
        case Math::floor:
            return exactly(run, [](double x) { return __builtin_floor(x); });
        case Math::ceil:
            return exactly(run, [](double x) { return __builtin_ceil(x); });
        case Math::round:
            return exactly(run, [](double x) { return __builtin_rint(x); });
        case Math::trunc:
            return exactly(run, [](double x) { return __builtin_trunc(x); });
        case Math::exp:
            return approximate(run, -700, 700, [](Vector x) HWY_ATTR { return hn::Exp(Tag(), x); });
        case Math::log:
            return approximate(run, DBL_MIN, DBL_MAX, [](Vector x) HWY_ATTR { return hn::Log(Tag(), x); });
        case Math::log2:
            return approximate<true>(run, DBL_MIN, DBL_MAX,
                                     [](Vector x) HWY_ATTR { return hn::Log2(Tag(), x); });
        case Math::log10:
            return approximate<true>(run, DBL_MIN, DBL_MAX,
                                     [](Vector x) HWY_ATTR { return hn::Log10(Tag(), x); });
        case Math::sin:
            return approximate<true>(run, -turns, turns, [](Vector x) HWY_ATTR { return hn::Sin(Tag(), x); });
        case Math::cos:
            return approximate<true>(run, -turns, turns, [](Vector x) HWY_ATTR { return hn::Cos(Tag(), x); });
        case Math::asin:
            return approximate(run, -nearly_one, nearly_one,
                               [](Vector x) HWY_ATTR { return hn::Asin(Tag(), x); });
        case Math::acos:
            return approximate(run, -nearly_one, nearly_one,
                               [](Vector x) HWY_ATTR { return hn::Acos(Tag(), x); });
        case Math::atan:
            return approximate(run, -1e150, 1e150, [](Vector x) HWY_ATTR { return hn::Atan(Tag(), x); });
        default:
            return exactly(run, run.scalar);
    }
}

}  // namespace terascope::transport::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terascope::transport::formula {

HWY_EXPORT(apply_math);

void apply_math(std::size_t function, const double* in, double* out, std::size_t count) {
    HWY_DYNAMIC_DISPATCH(apply_math)(function, in, out, count);
}

}  // namespace terascope::transport::formula
#endif
