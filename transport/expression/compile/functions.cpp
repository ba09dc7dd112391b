#include <algorithm>
#include <numbers>

#include "transport/expression/compile/operand.hpp"
#include "transport/expression/syntax/vocabulary.hpp"
#include "transport/support/error.hpp"
#include "transport/table/dictionary.hpp"

namespace terascope::transport::formula {
namespace {

constexpr std::size_t max_vertices = 10'000;
constexpr std::size_t any_number = max_length;

template <Op Operation>
Operand folded_left(Builder& builder, Operands in) {
    Operand result = in[0];
    for (const Operand& next : in.subspan(1)) {
        result = arithmetic(builder, Operation, result, next);
    }
    return result;
}

template <Op Operation>
Operand on_reals(Builder& builder, Operands in) {
    return {builder.add(Operation, Form::real, {real_of(builder, in[0]), real_of(builder, in[1])})};
}

template <Relation Wanted>
Operand related(Builder& builder, Operands in) {
    return compared(builder, Wanted, in[0], in[1]);
}

template <Operand (*Test)(Builder&, Operands)>
Operand negated(Builder& builder, Operands in) {
    return test_operand(builder.negate(Test(builder, in).step));
}

Operand as_test(Builder& builder, Operands in) {
    return test_operand(truth_of(builder, in[0]));
}

template <Op Operation>
Operand joined(Builder& builder, Operands in) {
    const StepId left = truth_of(builder, in[0]);
    const StepId right = truth_of(builder, in[1]);
    return test_operand(Operation == Op::both ? builder.both(left, right) : builder.either(left, right));
}

template <Op Logical, Op Bitwise>
Operand joined_or_bits(Builder& builder, Operands in) {
    if ((in[0].kind == Kind::logical) != (in[1].kind == Kind::logical)) {
        fail("One side is a test and the other is not. To test bits, use brackets: (flags & 4) != 0.");
    }
    return in[0].kind == Kind::logical ? joined<Logical>(builder, in) : folded_left<Bitwise>(builder, in);
}

/// A change of sign keeps the units, and a float32 stays one.
Operand with_precision_of(Operand result, const Operand& model) {
    result.type = model.type == ValueType::float32 ? model.type : result.type;
    result.units = model.kind == Kind::number ? model.units : "";
    return result;
}

Operand minus(Builder& builder, Operands in) {
    if (in.size() == 2) {
        return folded_left<Op::subtract>(builder, in);
    }
    const Operand first = whole_operand(builder, in[0].is_whole() ? 0 : -1);
    return with_precision_of(
        arithmetic(builder, in[0].is_whole() ? Op::subtract : Op::multiply, first, in[0]), in[0]);
}

Operand absolute(Builder& builder, Operands in) {
    const StepId real = real_of(builder, in[0]);
    if (builder[in[0].step].form != Form::exact) {
        return with_precision_of(
            {builder.math(Math::abs, real), in[0].is_whole() ? ValueType::int64 : in[0].type}, in[0]);
    }
    return in[0].type == ValueType::uint64 ? in[0]
                                           : arithmetic(builder, Op::maximum, in[0], minus(builder, in));
}

Operand sign(Builder& builder, Operands in) {
    const Operand zero = whole_operand(builder, 0);
    const Operand positive = compared(builder, Relation::greater, in[0], zero);
    return arithmetic(builder, Op::subtract, positive, compared(builder, Relation::less, in[0], zero));
}

template <Math Rounding>
Operand rounded(Builder& builder, Operands in) {
    const StepId value = real_of(builder, in[0]);
    if (in.size() == 1) {
        return in[0].is_whole() ? in[0] : Operand{builder.math(Rounding, value)};
    }
    const double digits = builder.constant(real_of(builder, in[1])).value_or(missing_real);
    if (digits != std::floor(digits) || std::abs(digits) > 300) {
        fail("The number of digits must be a fixed whole number.");
    }
    const StepId scale = builder.real(std::pow(10, std::abs(digits)));
    const StepId scaled = builder.add(digits < 0 ? Op::divide : Op::multiply, Form::real, {value, scale});
    return {builder.add(digits < 0 ? Op::multiply : Op::divide, Form::real,
                        {builder.math(Rounding, scaled), scale})};
}

template <Op Operation>
Operand shifted(Builder& builder, Operands in) {
    const double bits = builder.constant(real_of(builder, in[1])).value_or(-1);
    if (!in[0].is_whole() || !in[1].is_whole() || !(bits >= 0 && bits < 64)) {
        fail("A shift moves an integer by a fixed number of bits, from 0 to 63.");
    }
    return arithmetic(builder, Operation, in[0],
                      whole_operand(builder, Exact{1} << static_cast<unsigned>(bits)));
}

Operand scaled(Builder& builder, const Operand& value, double factor, std::string units) {
    return {.step = builder.add(Op::multiply, Form::real, {real_of(builder, value), builder.real(factor)}),
            .units = std::move(units)};
}

Operand is_missing(Builder& builder, Operands in) {
    return test_operand(
        builder.add(Op::is_missing, Form::truth, {builder.as_real(coded(builder, in[0]).step)}));
}

Operand is_finite(Builder& builder, Operands in) {
    constexpr double largest = std::numeric_limits<double>::max();
    return test_operand(
        builder.add(Op::is_true, Form::truth, {builder.within(real_of(builder, in[0]), -largest, largest)}));
}

Operand first_present(Builder& builder, Operands in) {
    Operand result = in[0];
    for (const Operand& next : in.subspan(1)) {
        result = chosen(builder, negated<is_missing>(builder, {&result, 1}).step, result, next);
    }
    return result;
}

template <DatePart Part>
Operand date_part(Builder& builder, Operands in) {
    const auto data = std::make_shared<StepData>(StepData{.time = time_units_of(in[0])});
    const StepId step = builder.add({.op = Op::date_part,
                                     .inputs = {builder.as_real(in[0].step)},
                                     .index = static_cast<std::size_t>(Part),
                                     .data = data});
    Operand result = Part == DatePart::midnight ? in[0].with(step) : Operand{step};
    result.type =
        Part == DatePart::midnight || Part == DatePart::second ? ValueType::float64 : ValueType::int32;
    return result;
}

Operand inside(Builder& builder, Operands in) {
    if (in.size() % 2 != 0 || in.size() / 2 - 1 > max_vertices) {
        fail("inside takes x, y and then an x and a y for each of at most {} corners.", max_vertices);
    }
    const auto coordinate = [&](std::size_t index) {
        const auto value = builder.constant(real_of(builder, in_units_of(builder, in[index], in[index % 2])));
        if (!value || !(std::abs(*value) < 1e150)) {
            fail("The corners of a polygon must be fixed, finite numbers.");
        }
        return *value;
    };
    std::vector<Polygon::Point> corners;
    for (std::size_t index = 2; index < in.size(); index += 2) {
        corners.push_back({coordinate(index), coordinate(index + 1)});
    }
    return test_operand(
        builder.add({.op = Op::inside,
                     .form = Form::truth,
                     .inputs = {real_of(builder, in[0]), real_of(builder, in[1])},
                     .data = std::make_shared<StepData>(StepData{.polygon = Polygon(std::move(corners))})}));
}

Operand matching(Builder& builder, Operands in, bool (*matches)(std::string_view, std::string_view)) {
    if (!in[1].literal) {
        fail("What to look for must be a text in 'quotes'.");
    }
    return test_operand(builder.as_truth(
        by_text(builder, in[0], [&](std::string_view text) { return matches(text, *in[1].literal); })));
}

Operand lower(Builder& builder, Operands in) {
    const auto texts = std::make_shared<Dictionary>();
    const StepId step =
        by_text(builder, in[0], [&](std::string_view text) { return texts->add(in_lower_case(text)); });
    return {.step = step, .type = ValueType::int32, .kind = Kind::category, .categories = texts};
}

Operand length(Builder& builder, Operands in) {
    const auto characters = [](std::string_view text) {
        return static_cast<double>(std::ranges::count_if(text, starts_character));
    };
    return {by_text(builder, in[0], characters), ValueType::int32};
}

struct Function {
    std::string_view name;
    std::size_t least = 1;
    std::size_t most = 1;
    Operand (*make)(Builder&, Operands) = nullptr;
};

constexpr auto functions = std::to_array<Function>({
    {"+", 1, 2, folded_left<Op::add>},
    {"-", 1, 2, minus},
    {"*", 2, 2, folded_left<Op::multiply>},
    {"/", 2, 2, on_reals<Op::divide>},
    {"//", 2, 2, folded_left<Op::quotient>},
    {"<<", 2, 2, shifted<Op::multiply>},
    {">>", 2, 2, shifted<Op::quotient>},
    {"<", 2, 2, related<Relation::less>},
    {"<=", 2, 2, related<Relation::at_most>},
    {"==", 2, 2, related<Relation::equal>},
    {"!=", 2, 2, negated<related<Relation::equal>>},
    {">=", 2, 2, related<Relation::at_least>},
    {">", 2, 2, related<Relation::greater>},
    {"&", 2, 2, joined_or_bits<Op::both, Op::bit_and>},
    {"|", 2, 2, joined_or_bits<Op::either, Op::bit_or>},
    {"and", 2, 2, joined<Op::both>},
    {"or", 2, 2, joined<Op::either>},
    {"not", 1, 1, negated<as_test>},
    {"in", 1, any_number, [](Builder& builder, Operands in) { return among(builder, in[0], in.subspan(1)); }},
    {"if", 3, 3, [](Builder& builder, Operands in) { return chosen(builder, truth_of(builder, in[0]), in[1], in[2]); }},
    {"pow", 2, 2, [](Builder& builder, Operands in) { return raised(builder, in[0], in[1]); }},
    {"mod", 2, 2, folded_left<Op::modulo>},
    {"min", 2, any_number, folded_left<Op::minimum>},
    {"max", 2, any_number, folded_left<Op::maximum>},
    {"clip", 3, 3, [](Builder& builder, Operands in) { return arithmetic(builder, Op::minimum, folded_left<Op::maximum>(builder, in.first(2)), in[2]); }},
    {"abs", 1, 1, absolute},
    {"sign", 1, 1, sign},
    {"floor", 1, 1, rounded<Math::floor>},
    {"ceil", 1, 1, rounded<Math::ceil>},
    {"trunc", 1, 1, rounded<Math::trunc>},
    {"round", 1, 2, rounded<Math::round>},
    {"atan2", 2, 2, on_reals<Op::atan2>},
    {"hypot", 2, 2, on_reals<Op::hypot>},
    {"float", 1, 1, [](Builder& builder, Operands in) { return Operand{real_of(builder, in[0])}; }},
    {"radians", 1, 1, [](Builder& builder, Operands in) { return scaled(builder, in[0], std::numbers::pi / 180, "rad"); }},
    {"degrees", 1, 1, [](Builder& builder, Operands in) { return scaled(builder, in[0], 180 / std::numbers::pi, "deg"); }},
    {"ismissing", 1, 1, is_missing},
    {"notnull", 1, 1, negated<is_missing>},
    {"isfinite", 1, 1, is_finite},
    {"istrue", 1, 1, [](Builder& builder, Operands in) { return test_operand(builder.add(Op::is_true, Form::truth, {truth_of(builder, in[0])})); }},
    {"coalesce", 2, any_number, first_present},
    {"inside", 8, any_number, inside},
    {"year", 1, 1, date_part<DatePart::year>},
    {"month", 1, 1, date_part<DatePart::month>},
    {"day", 1, 1, date_part<DatePart::day>},
    {"hour", 1, 1, date_part<DatePart::hour>},
    {"minute", 1, 1, date_part<DatePart::minute>},
    {"second", 1, 1, date_part<DatePart::second>},
    {"dayofyear", 1, 1, date_part<DatePart::day_of_year>},
    {"date", 1, 1, date_part<DatePart::midnight>},
    {"contains", 2, 2, [](Builder& builder, Operands in) { return matching(builder, in, [](std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }); }},
    {"startswith", 2, 2, [](Builder& builder, Operands in) { return matching(builder, in, [](std::string_view text, std::string_view part) { return text.starts_with(part); }); }},
    {"endswith", 2, 2, [](Builder& builder, Operands in) { return matching(builder, in, [](std::string_view text, std::string_view part) { return text.ends_with(part); }); }},
    {"lower", 1, 1, lower},
    {"length", 1, 1, length},
});

/// The names that NumPy, pandas and SQL have for the same things.
std::string standard_name(const std::string& name) {
    static constexpr auto synonyms = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"^", "pow"},
        {"%", "mod"},
        {"power", "pow"},
        {"where", "if"},
        {"ln", "log"},
        {"int", "trunc"},
        {"minimum", "min"},
        {"maximum", "max"},
        {"isnan", "ismissing"},
        {"isna", "ismissing"},
        {"isnull", "ismissing"},
        {"notna", "notnull"},
        {"deg2rad", "radians"},
        {"rad2deg", "degrees"},
    });
    for (const auto& [other, standard] : synonyms) {
        if (name == other) {
            return std::string(standard);
        }
    }
    return name.starts_with("arc") ? "a" + name.substr(3) : name;
}

[[noreturn]] void no_such_function(std::string_view name) {
    std::vector<std::string_view> names;
    for (const Function& function : functions) {
        if (function.name.front() >= 'a' && function.name.front() <= 'z') {
            names.push_back(function.name);
        }
    }
    for (const MathFunction& function : math_functions) {
        names.push_back(function.name);
    }
    fail("There is no function \"{}\". The nearest is {}.", name, nearest_name(name, names));
}

void check_count(const Function& function, std::size_t count) {
    if (count < function.least || count > function.most) {
        const bool few = count < function.least;
        const std::size_t wanted = few ? function.least : function.most;
        const std::string_view limit = few ? "at least " : "at most ";
        fail("{} takes {}{} argument{}, not {}.", function.name, function.least == function.most ? "" : limit,
             wanted, wanted == 1 ? "" : "s", count);
    }
}

}  // namespace

Operand called(Builder& builder, std::string_view name, Operands arguments) {
    const std::string standard = standard_name(in_lower_case(name));
    if (const auto found = std::ranges::find(functions, standard, &Function::name);
        found != functions.end()) {
        check_count(*found, arguments.size());
        return found->make(builder, arguments);
    }
    const auto found = std::ranges::find(math_functions, standard, &MathFunction::name);
    if (found == math_functions.end()) {
        no_such_function(name);
    }
    check_count({found->name}, arguments.size());
    return {builder.math(static_cast<Math>(found - math_functions.begin()), real_of(builder, arguments[0]))};
}

}  // namespace terascope::transport::formula
