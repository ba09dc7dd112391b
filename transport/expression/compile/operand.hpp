#pragma once

#include <functional>

#include "transport/expression/compile/builder.hpp"
#include "transport/table/categories.hpp"
#include "transport/table/table.hpp"

namespace terascope::transport::formula {

/// A step, and what its values stand for. Whatever takes operands throws Error if they are of the
/// wrong kinds, and the compiler adds the caret.
struct Operand {
    StepId step = 0;
    ValueType type = ValueType::float64;
    Kind kind = Kind::number;
    std::string units;
    std::string calendar;
    std::shared_ptr<const Categories> categories;
    /// A text in quotes, which has no step until it is known whether it is a date.
    std::optional<std::string> literal;

    [[nodiscard]] bool is_text() const noexcept { return kind == Kind::category; }
    [[nodiscard]] bool is_whole() const noexcept { return is_integer(type); }
    /// The same meaning for other values.
    [[nodiscard]] Operand with(StepId other) const {
        Operand result = *this;
        result.step = other;
        return result;
    }
};
using Operands = std::span<const Operand>;

[[nodiscard]] inline Operand test_operand(StepId step) {
    return {step, ValueType::uint8, Kind::logical};
}
[[nodiscard]] inline Operand whole_operand(Builder& builder, Exact value) {
    return {builder.integer(value),
            value > std::numeric_limits<std::int64_t>::max() ? ValueType::uint64 : ValueType::int64};
}

/// The operand's values as reals. It must not be text.
[[nodiscard]] StepId real_of(Builder& builder, const Operand& operand);
/// The operand's values as truths. It must be a test.
[[nodiscard]] StepId truth_of(Builder& builder, const Operand& operand);
[[nodiscard]] bool is_missing_constant(Builder& builder, const Operand& operand);
/// Gives a text in quotes a step and categories.
[[nodiscard]] Operand coded(Builder& builder, Operand operand);

[[nodiscard]] TimeUnits time_units_of(const Operand& operand);
/// If `model` is a date and `operand` is a date or a text in quotes, that date in the model's units.
/// Otherwise `operand`.
[[nodiscard]] Operand in_units_of(Builder& builder, const Operand& operand, const Operand& model);

/// `op` is add, subtract, multiply, quotient, modulo, minimum, maximum, bit_and or bit_or. Integers
/// give exact integers.
[[nodiscard]] Operand arithmetic(Builder& builder, Op op, const Operand& left, const Operand& right);
[[nodiscard]] Operand raised(Builder& builder, const Operand& base, const Operand& exponent);
[[nodiscard]] Operand chosen(Builder& builder, StepId test, Operand yes_value, Operand no_value);

enum class Relation : std::uint8_t { less, at_most, equal, at_least, greater };
[[nodiscard]] Operand compared(Builder& builder, Relation relation, const Operand& left,
                               const Operand& right);
[[nodiscard]] Operand among(Builder& builder, const Operand& value, Operands list);

/// Applies an operator, or a function by its name in any case.
[[nodiscard]] Operand called(Builder& builder, std::string_view name, Operands arguments);

/// The step that gives `meaning(text)` for each row of a text operand.
[[nodiscard]] StepId by_text(Builder& builder, const Operand& operand,
                             const std::function<double(std::string_view)>& meaning);

}  // namespace terascope::transport::formula
