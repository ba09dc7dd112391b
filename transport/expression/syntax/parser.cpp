#include "transport/expression/syntax/parser.hpp"

#include <array>
#include <optional>

#include "transport/support/error.hpp"

namespace terascope::transport::formula {
namespace {

/// As in Python, but for & and |, which bind as in a pandas query.
enum Binding : int { none, choice, either, both, negation, comparison, shift, sum, product, sign, power };

Binding binding_of(const Token& token) {
    static constexpr auto bindings = std::to_array<std::pair<std::string_view, Binding>>({
        {"?", choice},      {"or", either},     {"|", either},       {"and", both},      {"&", both},
        {"<", comparison},  {"<=", comparison}, {">", comparison},   {">=", comparison}, {"==", comparison},
        {"!=", comparison}, {"in", comparison}, {"not", comparison}, {"<<", shift},      {">>", shift},
        {"+", sum},         {"-", sum},         {"*", product},      {"/", product},     {"//", product},
        {"%", product},     {"^", power},
    });
    for (const auto& [symbol, binding] : bindings) {
        if (token.sort == Token::Sort::symbol && token.text == symbol) {
            return binding;
        }
    }
    return none;
}

class Parser {
public:
    Parser(std::string_view formula, std::span<const Token> tokens) : formula_(formula), tokens_(tokens) {}

    std::vector<Term> whole() && {
        if (tokens_.back().sort == Token::Sort::mistake) {
            fail_at(formula_, tokens_.back().at, tokens_.back().text);
        }
        expression(choice);
        if (peek().sort == Token::Sort::symbol) {
            stop(fmt::format("This \"{}\" is out of place.", peek().text));
        }
        if (peek().sort != Token::Sort::end) {
            stop("An operator is missing here. A name with spaces goes in `backticks`.");
        }
        return std::move(terms_);
    }

private:
    [[nodiscard]] const Token& peek() const { return tokens_[next_]; }
    [[noreturn]] void stop(std::string_view message) const { fail_at(formula_, peek().at, message); }

    bool take(std::string_view symbol) {
        const bool found = peek().sort == Token::Sort::symbol && peek().text == symbol;
        next_ += found ? 1 : 0;
        return found;
    }
    void expect(std::string_view symbol) {
        if (!take(symbol)) {
            stop(fmt::format("Expected \"{}\" here.", symbol));
        }
    }
    std::size_t call(std::string name, const Token& place, std::vector<std::size_t> arguments) {
        terms_.push_back({{place.sort, std::move(name), place.at}, true, std::move(arguments)});
        return terms_.size() - 1;
    }

    std::size_t expression(int weakest) {
        if (++depth_ > max_depth) {
            stop(fmt::format("The expression is nested deeper than the limit of {} levels.", max_depth));
        }
        std::size_t left = operand();
        for (Binding binding = none; (binding = binding_of(peek())) >= weakest;) {
            if (binding == comparison) {
                left = comparisons(left);
                continue;
            }
            const Token& symbol = tokens_[next_++];
            if (binding == choice) {
                const std::size_t chosen = expression(choice);
                expect(":");
                left = call("if", symbol, {left, chosen, expression(choice)});
            } else {
                left = call(symbol.text, symbol, {left, expression(binding == power ? sign : binding + 1)});
            }
        }
        --depth_;
        return left;
    }

    /// `a < b <= c` is `a < b and b <= c`.
    std::size_t comparisons(std::size_t left) {
        std::optional<std::size_t> all;
        while (binding_of(peek()) == comparison) {
            const Token& symbol = tokens_[next_++];
            std::size_t test = 0;
            if (symbol.text == "not") {
                expect("in");
                test = call("not", symbol, {membership(symbol, left)});
            } else if (symbol.text == "in") {
                test = membership(symbol, left);
            } else {
                const std::size_t right = expression(shift);
                test = call(symbol.text, symbol, {left, right});
                left = right;
            }
            all = all ? call("and", symbol, {*all, test}) : test;
        }
        return *all;
    }

    std::size_t membership(const Token& symbol, std::size_t value) {
        const bool square = take("[");
        if (!square) {
            expect("(");
        }
        return call("in", symbol, list({value}, square ? "]" : ")"));
    }

    std::vector<std::size_t> list(std::vector<std::size_t> items, std::string_view close) {
        while (!take(close)) {
            items.push_back(expression(choice));
            if (!take(",")) {
                expect(close);
                break;
            }
        }
        return items;
    }

    std::size_t operand() {
        const Token& token = peek();
        if (take("(")) {
            const std::size_t inner = expression(choice);
            expect(")");
            return inner;
        }
        if (take("-") || take("+")) {
            return call(token.text, token, {expression(sign)});
        }
        if (take("not")) {
            return call("not", token, {expression(negation)});
        }
        if (token.sort == Token::Sort::symbol || token.sort == Token::Sort::end) {
            stop("Expected a column, a number or a text here.");
        }
        ++next_;
        if (token.sort == Token::Sort::name && take("(")) {
            return call(token.text, token, list({}, ")"));
        }
        terms_.push_back({token});
        return terms_.size() - 1;
    }

    std::string_view formula_;
    std::span<const Token> tokens_;
    std::size_t next_ = 0;
    int depth_ = 0;
    std::vector<Term> terms_;
};

}  // namespace

std::vector<Term> parse(std::string_view formula, std::span<const Token> tokens) {
    return Parser(formula, tokens).whole();
}

}  // namespace terascope::transport::formula
