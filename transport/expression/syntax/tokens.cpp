#include "transport/expression/syntax/tokens.hpp"

#include <algorithm>
#include <array>

#include "transport/support/error.hpp"
#include "transport/table/calendar.hpp"

namespace terascope::transport::formula {
namespace {

constexpr std::string_view blanks = " \t\r\n";

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool starts_name(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
           static_cast<unsigned char>(letter) >= 0x80;
}

bool continues_name(char letter) {
    return starts_name(letter) || is_digit(letter) || letter == '.';
}

struct Spelling {
    std::string_view typed;
    std::string_view standard;
};
/// Longest first.
constexpr auto symbols = std::to_array<Spelling>({
    {"**", "^"},
    {"//", "//"},
    {"<=", "<="},
    {">=", ">="},
    {"==", "=="},
    {"!=", "!="},
    {"<>", "!="},
    {"<<", "<<"},
    {">>", ">>"},
    {"&&", "and"},
    {"||", "or"},
    {"=", "=="},
    {"!", "not"},
    {"~", "not"},
});
constexpr std::string_view plain_symbols = "+-*/%^<>&|()[],?:";

class Lexer {
public:
    Lexer(std::string_view formula, const NameTest& is_name) : formula_(formula), is_name_(is_name) {}

    Token next() {
        start_ = std::min(formula_.find_first_not_of(blanks, end_), formula_.size());
        const char first = letter(start_);
        if (start_ == formula_.size()) {
            return {Token::Sort::end, "", start_};
        }
        if (is_digit(first) || (first == '.' && is_digit(letter(start_ + 1)))) {
            return at_date() ? date() : number();
        }
        if (starts_name(first)) {
            return name();
        }
        return first == '\'' || first == '"' || first == '`' ? quoted(first) : symbol();
    }

private:
    [[nodiscard]] char letter(std::size_t at) const { return at < formula_.size() ? formula_[at] : '\0'; }
    [[nodiscard]] std::string_view between(std::size_t start, std::size_t end) const {
        return formula_.substr(start, end - start);
    }
    [[nodiscard]] std::size_t skip(std::size_t at, bool (*test)(char)) const {
        while (test(letter(at))) {
            ++at;
        }
        return at;
    }

    /// Past a word and any subscripts: `p[0]`, `m[1][2]`, `m[1,2]`.
    [[nodiscard]] std::size_t word_end(std::size_t at) const {
        at = skip(at, continues_name);
        while (letter(at) == '[' && is_digit(letter(at + 1))) {
            const std::size_t close = skip(at + 1, [](char next) { return is_digit(next) || next == ','; });
            if (letter(close) != ']') {
                break;
            }
            at = skip(close + 1, continues_name);
        }
        return at;
    }

    [[nodiscard]] std::size_t day_end() const {
        std::size_t end = skip(start_, is_digit);
        for (int part = 0; part < 2 && letter(end) == '-'; ++part) {
            end = skip(end + 1, is_digit);
        }
        return end;
    }

    /// 2001-02-28 without its quotes, which as a subtraction would quietly pick the wrong rows.
    [[nodiscard]] bool at_date() const {
        constexpr std::size_t year_digits = 4;
        return skip(start_, is_digit) == start_ + year_digits && Date::parse(between(start_, day_end())) &&
               letter(day_end()) != '.';
    }

    Token date() {
        end_ = day_end();
        if (letter(end_) == 'T') {
            end_ = skip(end_, [](char next) {
                return continues_name(next) || next == ':' || next == '+' || next == '-';
            });
        }
        return {Token::Sort::text, std::string(between(start_, end_)), start_};
    }

    /// The parser judges whether it is well formed. `2m_temperature` may be a name.
    Token number() {
        end_ = skip(start_, continues_name);
        const bool exponent = letter(end_ - 1) == 'e' || letter(end_ - 1) == 'E';
        if (exponent && letter(start_ + 1) != 'x' && (letter(end_) == '-' || letter(end_) == '+')) {
            end_ = skip(end_ + 1, continues_name);
        }
        const std::string_view text = between(start_, end_);
        const bool named =
            text.find_first_not_of("0123456789.eE+-") != std::string_view::npos && is_name_(text);
        return {named ? Token::Sort::name : Token::Sort::number, std::string(text), start_};
    }

    Token name() {
        constexpr int most_parts = 12;
        end_ = in_lower_case(formula_.substr(start_, 3)) == "in[" ? start_ + 2 : word_end(start_);
        bool arithmetic = is_name_(between(start_, end_));
        std::size_t end = end_;
        for (int parts = 1; parts < most_parts && (letter(end) == '/' || letter(end) == '-'); ++parts) {
            const std::size_t part = end + 1;
            end = word_end(part);
            arithmetic = arithmetic && (is_digit(letter(part)) || is_name_(between(part, end)));
            if (!arithmetic && is_name_(between(start_, end))) {
                end_ = end;
            }
        }
        const std::string word = in_lower_case(between(start_, end_));
        if (word == "and" || word == "or" || word == "not" || word == "in") {
            return {Token::Sort::symbol, word, start_};
        }
        return {Token::Sort::name, std::string(between(start_, end_)), start_};
    }

    Token quoted(char quote) {
        std::string text;
        for (end_ = start_ + 1; end_ < formula_.size(); ++end_) {
            // A quote stands for itself when doubled.
            if (formula_[end_] == quote && letter(++end_) != quote) {
                const auto sort = quote == '"' ? Token::Sort::text_or_name : Token::Sort::text;
                return {quote == '`' ? Token::Sort::quoted_name : sort, text, start_};
            }
            text += formula_[end_];
        }
        return {Token::Sort::mistake, fmt::format("This {} is never closed.", quote), start_};
    }

    Token symbol() {
        for (const auto& [typed, standard] : symbols) {
            if (formula_.substr(start_).starts_with(typed)) {
                end_ = start_ + typed.size();
                return {Token::Sort::symbol, std::string(standard), start_};
            }
        }
        end_ = start_ + 1;
        if (plain_symbols.find(formula_[start_]) == std::string_view::npos) {
            return {
                Token::Sort::mistake,
                "This character has no meaning here. If it is part of a name, put the name in `backticks`.",
                start_};
        }
        return {Token::Sort::symbol, std::string(1, formula_[start_]), start_};
    }

    std::string_view formula_;
    const NameTest& is_name_;
    std::size_t start_ = 0;
    std::size_t end_ = 0;
};

}  // namespace

std::vector<Token> tokens_of(std::string_view formula, const NameTest& is_name) {
    if (formula.size() > max_length) {
        return {{Token::Sort::mistake, "The expression is longer than the limit of 1 MiB.", 0}};
    }
    Lexer lexer(formula, is_name);
    std::vector<Token> tokens;
    do {
        tokens.push_back(lexer.next());
    } while (tokens.back().sort < Token::Sort::mistake);
    return tokens;
}

void fail_at(std::string_view formula, std::size_t at, std::string_view message) {
    constexpr std::size_t reach = 50;
    std::size_t start = at - std::min(at, reach);
    std::size_t end = std::min(formula.size(), at + reach);
    while (start > 0 && start < at && !starts_character(formula[start])) {
        ++start;
    }
    while (end > at && end < formula.size() && !starts_character(formula[end])) {
        --end;
    }
    const std::string before = (start > 0 ? "..." : "") + std::string(formula.substr(start, at - start));
    std::string line =
        before + std::string(formula.substr(at, end - at)) + (end < formula.size() ? "..." : "");
    std::ranges::replace_if(
        line, [](unsigned char byte) { return byte < ' '; }, ' ');
    fail("{}\n  {}\n  {}^", message, line, std::string(std::ranges::count_if(before, starts_character), ' '));
}

}  // namespace terascope::transport::formula
