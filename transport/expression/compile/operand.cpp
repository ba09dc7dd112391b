#include "transport/expression/compile/operand.hpp"

#include "transport/support/error.hpp"
#include "transport/table/dictionary.hpp"

namespace terascope::transport::formula {
namespace {

Operand date_from_text(Builder& builder, const std::string& text, const Operand& model) {
    const TimeUnits units = time_units_of(model);
    const auto date = Date::parse(text);
    if (!date) {
        fail("'{}' is not a date. Write it like '2001-02-28' or '2001-02-28T12:00:00'.", text);
    }
    const auto value = units.value(*date);
    if (!value) {
        fail("The {} calendar has no day '{}'.", model.calendar.empty() ? "standard" : model.calendar, text);
    }
    Operand result = model.with(builder.real(*value));
    result.type = ValueType::float64;
    if (const double unit = units.seconds_per_unit().value_or(1); unit < 1 && model.is_whole()) {
        // A double cannot count the nanoseconds since 1970.
        const double fraction = date->second - std::floor(date->second);
        const Exact seconds = std::llround(*value * unit - fraction);
        if (std::abs(*value) >= exact_in_double) {
            result.step = builder.integer(seconds * std::llround(1 / unit) + std::llround(fraction / unit));
            result.type = ValueType::int64;
        }
    }
    return result;
}

bool has_real_days(Calendar calendar) {
    return calendar == Calendar::standard || calendar == Calendar::proleptic_gregorian;
}

Operand converted_date(Builder& builder, const Operand& date, const Operand& model) {
    const TimeUnits from = time_units_of(date);
    const TimeUnits to = time_units_of(model);
    const bool same_days =
        from.calendar() == to.calendar() || (has_real_days(from.calendar()) && has_real_days(to.calendar()));
    if (!same_days || !from.seconds_per_unit() || !to.seconds_per_unit()) {
        fail("Dates in \"{}\" {} and in \"{}\" {} have no common measure. Use year(), month() and day().",
             model.units, model.calendar, date.units, date.calendar);
    }
    const Date shared{2000, 1, 1};
    const auto step = [&](Op op, StepId left, double right) {
        return builder.add(op, Form::real, {left, builder.real(right)});
    };
    const StepId seconds =
        step(Op::multiply, step(Op::subtract, builder.as_real(date.step), *from.value(shared)),
             *from.seconds_per_unit());
    Operand result =
        model.with(step(Op::add, step(Op::divide, seconds, *to.seconds_per_unit()), *to.value(shared)));
    result.type = ValueType::float64;
    return result;
}

}  // namespace

StepId real_of(Builder& builder, const Operand& operand) {
    if (operand.literal) {
        fail("A number is needed here, and '{}' is a text. A column's name goes in `backticks`.",
             *operand.literal);
    }
    if (operand.is_text()) {
        fail("A number is needed here, not a text. A text to compare with goes in 'quotes'.");
    }
    return builder.as_real(operand.step);
}

StepId truth_of(Builder& builder, const Operand& operand) {
    if (operand.kind != Kind::logical) {
        fail("A test that is true or false is needed here, such as {}.",
             operand.is_text() ? "name == 'a'" : "x > 0");
    }
    return builder.as_truth(operand.step);
}

bool is_missing_constant(Builder& builder, const Operand& operand) {
    return !operand.is_text() && std::isnan(builder.constant(operand.step).value_or(0));
}

Operand coded(Builder& builder, Operand operand) {
    if (operand.literal) {
        const auto texts = std::make_shared<Dictionary>();
        operand.step = builder.real(texts->add(*operand.literal));
        operand.categories = texts;
        operand.literal.reset();
    }
    return operand;
}

StepId by_text(Builder& builder, const Operand& operand,
               const std::function<double(std::string_view)>& meaning) {
    if (!operand.is_text()) {
        fail("A text is needed here, not a number.");
    }
    const Operand text = coded(builder, operand);
    std::vector<double> table(text.categories->size());
    for (std::size_t code = 0; code < table.size(); ++code) {
        table[code] = meaning(text.categories->text(static_cast<std::int32_t>(code)));
    }
    return builder.lookup(text.step, std::move(table));
}

TimeUnits time_units_of(const Operand& operand) {
    const auto units = TimeUnits::parse(operand.units, operand.calendar);
    if (operand.kind != Kind::date || !units) {
        fail("A column of dates is needed here.");
    }
    return *units;
}

Operand in_units_of(Builder& builder, const Operand& operand, const Operand& model) {
    if (model.kind != Kind::date) {
        return operand;
    }
    if (operand.literal) {
        return date_from_text(builder, *operand.literal, model);
    }
    const bool differs = operand.units != model.units || operand.calendar != model.calendar;
    return operand.kind == Kind::date && differs ? converted_date(builder, operand, model) : operand;
}

}  // namespace terascope::transport::formula
