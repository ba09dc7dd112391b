#include "transport/expression/compile/compiler.hpp"

#include <algorithm>
#include <charconv>
#include <numbers>

#include "transport/expression/compile/operand.hpp"
#include "transport/expression/names.hpp"
#include "transport/expression/syntax/parser.hpp"
#include "transport/expression/syntax/vocabulary.hpp"
#include "transport/support/error.hpp"
#include "transport/support/words.hpp"

namespace terascope::transport::formula {
namespace {

Operand column_operand(Builder& builder, const Source& source, std::size_t index) {
    const Column& column = source.table().columns[index];
    return {builder.load(index, column.type),
            column.type,
            column.kind,
            column.units,
            column.calendar,
            column.numeric() ? nullptr : source.categories(index)};
}

Operand number_operand(Builder& builder, std::string_view text) {
    const bool hexadecimal = text.starts_with("0x");
    const char* end = text.data() + text.size();
    std::uint64_t whole = 0;
    if (const auto read =
            std::from_chars(text.data() + (hexadecimal ? 2 : 0), end, whole, hexadecimal ? 16 : 10);
        read.ec == std::errc() && read.ptr == end) {
        return whole_operand(builder, whole);
    }
    double value = 0;
    if (const auto read = std::from_chars(text.data(), end, value);
        read.ec != std::errc() || read.ptr != end) {
        fail("\"{}\" is not a number that a float64 holds, nor a column.", text);
    }
    return {builder.real(value)};
}

std::optional<Operand> named_constant(Builder& builder, std::string_view name) {
    const std::string word = in_lower_case(name);
    if (word == "true" || word == "false") {
        return test_operand(builder.truth(word == "true" ? yes : no));
    }
    if (word == "missing" || word == "nan" || word == "null") {
        return Operand{builder.real(missing_real)};
    }
    if (word == "pi" || word == "inf") {
        return Operand{builder.real(word == "pi" ? std::numbers::pi : infinity)};
    }
    return std::nullopt;
}

/// Compiles a text and the definitions that it needs, each once.
class Compiler {
public:
    Compiler(Builder& builder, const Source& source, std::span<const Definition> definitions)
        : builder_(builder),
          source_(source),
          definitions_(definitions),
          vocabulary_({&source.table(), 1}, definitions) {}

    /// Also gives the name that the text consists of, if it does.
    std::pair<Operand, std::optional<std::string>> whole(std::string_view text) {
        const auto tokens = vocabulary_.tokens(text);
        defined_.resize(definitions_.size());
        for (formula_ = 0; formula_ < definitions_.size(); ++formula_) {
            try {
                if (!tokens[formula_].empty()) {
                    defined_[formula_] = one(definitions_[formula_].text, tokens[formula_]);
                }
            } catch (const Error& error) {
                fail("In the definition of {}: {}", quoted_name(definitions_[formula_].name), error.what());
            }
        }
        const std::vector<Token>& own = tokens.back();
        return {one(text, own),
                own.size() == 2 && may_be_name(own[0]) ? std::optional(own[0].text) : std::nullopt};
    }

private:
    Operand one(std::string_view text, std::span<const Token> tokens) {
        const std::vector<Term> terms = parse(text, tokens);
        std::vector<Operand> values;
        values.reserve(terms.size());
        for (const Term& term : terms) {
            try {
                values.push_back(term.call ? call(term, terms, values) : leaf(term.token));
            } catch (const Error& error) {
                fail_at(text, term.token.at, error.what());
            }
        }
        return values.back();
    }

    Operand call(const Term& term, std::span<const Term> terms, Operands values) {
        const std::string name = in_lower_case(term.token.text);
        std::vector<Operand> arguments;
        for (const std::size_t index : term.arguments) {
            // In name == "x" and in if(test, "x", "y"), "x" is a text even if a column is called x.
            const bool text_expected =
                !arguments.empty() && (arguments[0].is_text() || name == "if" || name == "where");
            const bool as_text = text_expected && terms[index].token.sort == Token::Sort::text_or_name;
            arguments.push_back(as_text ? text_operand(terms[index].token) : values[index]);
            if ((name == "==" || name == "!=") && !terms[index].call &&
                is_missing_constant(builder_, values[index])) {
                fail("Nothing is equal or unequal to a missing value. Use ismissing(x).");
            }
        }
        return called(builder_, term.token.text, arguments);
    }

    static Operand text_operand(const Token& token) {
        return {.type = ValueType::int32, .kind = Kind::category, .literal = token.text};
    }

    Operand leaf(const Token& token) {
        if (token.sort == Token::Sort::number) {
            return number_operand(builder_, token.text);
        }
        if (may_be_name(token)) {
            if (const auto definition = vocabulary_.definition(token.text, formula_)) {
                return defined_[*definition];
            }
            if (const auto column = vocabulary_.column(token.text)) {
                return column_operand(builder_, source_, *column);
            }
        }
        if (token.sort == Token::Sort::text || token.sort == Token::Sort::text_or_name) {
            return text_operand(token);
        }
        if (const auto constant = named_constant(builder_, token.text);
            constant && token.sort == Token::Sort::name) {
            return *constant;
        }
        fail("There is no column \"{}\". The nearest is {}.", token.text,
             quoted_name(nearest_name(token.text, vocabulary_.names(formula_))));
    }

    Builder& builder_;
    const Source& source_;
    std::span<const Definition> definitions_;
    Vocabulary vocabulary_;
    std::vector<Operand> defined_;
    std::size_t formula_ = 0;
};

}  // namespace

Compiled compile(std::string_view text, const Source& source, std::span<const Definition> definitions,
                 bool filter) {
    if (definitions.size() > max_definitions) {
        fail("There are more derived columns than the limit of {}.", with_commas(max_definitions));
    }
    const std::vector<Column>& columns = source.table().columns;
    Builder builder;
    Operand result;
    std::string name(text);
    const bool defined = std::ranges::find(definitions, text, &Definition::name) != definitions.end();
    if (const auto column = defined ? std::nullopt : source.table().find(text)) {
        result = column_operand(builder, source, *column);
    } else {
        const auto [operand, sole_name] = Compiler(builder, source, definitions).whole(text);
        result = coded(builder, operand);
        name = sole_name.value_or(std::string(without_margins(text)));
    }
    if (filter) {
        try {
            result.step = truth_of(builder, result);
        } catch (const Error& error) {
            fail_at(text, 0, error.what());
        }
    }

    Compiled compiled{{builder.steps(), result.step}, {}, result.categories};
    const std::vector<Step>& steps = compiled.program.steps;
    for (StepId id = 0; id < steps.size(); ++id) {
        if (steps[id].op == Op::load) {
            compiled.loads.push_back(id);
        }
    }
    const auto repeats = [&](StepId load) { return columns[steps[load].index].repeats; };
    std::ranges::stable_sort(compiled.loads, std::greater(), repeats);

    Column& column = compiled.column;
    if (steps.back().op == Op::load && columns[steps.back().index].type == result.type &&
        columns[steps.back().index].kind == result.kind) {
        compiled.plain_column = steps.back().index;
        column = columns[steps.back().index];
    } else {
        column = {
            .type = result.type, .kind = result.kind, .units = result.units, .calendar = result.calendar};
        if (compiled.loads.size() == 1) {
            column.repeats = repeats(compiled.loads[0]);
        }
    }
    column.name = name;
    return compiled;
}

}  // namespace terascope::transport::formula
