#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "transport/expression/run/polygon.hpp"
#include "transport/table/calendar.hpp"

/// How an Expression works: text becomes tokens, then terms, then a program of typed steps, each of
/// which is one loop over a run of rows.
namespace terascope::transport::formula {

/// Holds every int64 and uint64, and what arithmetic makes of them on the way to a result.
__extension__ using Exact = __int128;
inline constexpr Exact missing_exact = -(Exact{1} << 126U) * 2;

/// Below this size a double holds every integer.
inline constexpr double exact_in_double = 0x1p53;
inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double missing_real = std::numeric_limits<double>::quiet_NaN();

/// In this order, three-valued "and" is the minimum and "or" the maximum.
using Truth = std::uint8_t;
inline constexpr Truth no = 0;
inline constexpr Truth unknown = 1;
inline constexpr Truth yes = 2;

/// How a step's values lie in memory.
enum class Form : std::uint8_t {
    real,    ///< double, with NaN for missing. Also small integers and the codes of texts.
    single,  ///< float, or double where the page needs it. Only `within` reads it.
    exact,
    truth,
};

enum class Op : std::uint8_t {
    constant,  ///< `low`, or `integer`.
    load,      ///< Column `index`.
    convert,   ///< Between real and exact.
    count,     ///< A truth as the real 0 or 1.
    // Real or exact.
    add,
    subtract,
    multiply,
    modulo,
    minimum,
    maximum,
    // Real.
    divide,
    power,
    atan2,
    hypot,
    math,       ///< Math `index`.
    lookup,     ///< `reals[input]`.
    date_part,  ///< DatePart `index`.
    // Exact.
    quotient,
    bit_and,
    bit_or,
    // Truth.
    within,  ///< From `low` to `high`, inclusive.
    less,
    equal,
    member,
    inside,
    is_missing,
    both,
    either,
    negate,
    is_true,
    // Any form.
    choose,
};

enum class DatePart : std::uint8_t { year, month, day, hour, minute, second, day_of_year, midnight };

/// What a few steps need besides their inputs.
struct StepData {
    std::vector<double> reals;  ///< Sorted, for `member`.
    std::vector<Exact> integers;
    std::optional<TimeUnits> time;
    std::optional<Polygon> polygon;
};

using StepId = std::uint32_t;

struct Step {
    Op op = Op::constant;
    Form form = Form::real;
    std::vector<StepId> inputs;  ///< At most three earlier steps.
    std::size_t index = 0;       ///< For an exact load, `low` is negative if the column is signed.
    double low = 0;
    double high = 0;
    Exact integer = 0;
    std::shared_ptr<const StepData> data;
};

/// The steps that lead to a result, which is the last.
struct Program {
    /// Keeps only what `result` needs.
    Program(std::span<const Step> all, StepId result);

    std::vector<Step> steps;
    /// Where each step puts its values. A slot is used again once nothing more will read it.
    std::vector<std::uint32_t> slots;
    std::size_t slot_count = 0;
};

}  // namespace terascope::transport::formula
