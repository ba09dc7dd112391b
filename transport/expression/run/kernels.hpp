#pragma once

#include <cmath>
#include <string_view>

#include "transport/expression/run/program.hpp"

namespace terascope::transport::formula {

/// A step's values for one run of rows.
struct Run {
    const void* data = nullptr;
    Form form = Form::real;

    template <typename Value>
    [[nodiscard]] const Value* as() const noexcept {
        return static_cast<const Value*>(data);
    }
};
using Inputs = std::array<Run, 3>;

/// Computes any step but a load. `out` overlaps no input. Throws Error if integers overflow.
void apply(const Step& step, const Inputs& inputs, void* out, std::size_t count);

/// The part of `apply` that has vector code. Returns whether the step was one of those.
bool apply_vectors(const Step& step, const Inputs& inputs, void* out, std::size_t count);

/// Writes `first + i` for each Truth i that is yes, and returns how many. It may write up to
/// `list_slack` entries past them.
std::size_t list_true(const Truth* truths, std::size_t count, std::uint32_t first, std::uint32_t* out);
inline constexpr std::size_t list_slack = 64;

/// Writes `grid.cell_of` for each point.
void find_cells(const Polygon::Grid& grid, const double* xs, const double* ys, std::int32_t* out,
                std::size_t count);

/// The functions of one number that have vector code, in the order of `math_functions`.
enum class Math : std::uint8_t {
    abs,
    sqrt,
    floor,
    ceil,
    round,
    trunc,
    exp,
    log,
    log2,
    log10,
    sin,
    cos,
    asin,
    acos,
    atan
};

struct MathFunction {
    std::string_view name;
    double (*scalar)(double);
    bool rising = false;  ///< It never falls, and its domain is one interval.
};

inline constexpr auto math_functions = std::to_array<MathFunction>({
    {"abs", ::fabs},          {"sqrt", ::sqrt, true},   {"floor", ::floor, true}, {"ceil", ::ceil, true},
    {"round", ::rint, true},  {"trunc", ::trunc, true}, {"exp", ::exp, true},     {"log", ::log, true},
    {"log2", ::log2, true},   {"log10", ::log10, true}, {"sin", ::sin},           {"cos", ::cos},
    {"asin", ::asin, true},   {"acos", ::acos},         {"atan", ::atan, true},   {"tan", ::tan},
    {"sinh", ::sinh, true},   {"cosh", ::cosh},         {"tanh", ::tanh, true},   {"asinh", ::asinh, true},
    {"acosh", ::acosh, true}, {"atanh", ::atanh, true}, {"expm1", ::expm1, true}, {"log1p", ::log1p, true},
    {"cbrt", ::cbrt, true},   {"erf", ::erf, true},     {"erfc", ::erfc},         {"gamma", ::tgamma},
});

/// Applies `math_functions[function]`.
void apply_math(std::size_t function, const double* in, double* out, std::size_t count);

}  // namespace terascope::transport::formula
