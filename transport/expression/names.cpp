#include "transport/expression/names.hpp"

#include <unordered_set>

#include "transport/expression/syntax/vocabulary.hpp"

namespace terascope::transport {
namespace {

std::string between_quotes(std::string_view text, char quote) {
    std::string quoted(1, quote);
    for (const char letter : text) {
        quoted.append(letter == quote ? 2 : 1, letter);
    }
    return quoted + quote;
}

}  // namespace

std::vector<std::string> columns_named(std::string_view text, std::span<const Table> tables,
                                       std::span<const Definition> definitions) {
    const formula::Vocabulary vocabulary(tables, definitions);
    const auto formulas = vocabulary.tokens(text);
    std::vector<std::string> names;
    std::unordered_set<std::string_view> seen;
    for (std::size_t index = 0; index < formulas.size(); ++index) {
        for (const formula::Token& token : formulas[index]) {
            if (!may_be_name(token)) {
                continue;
            }
            const formula::Token& next = (&token)[1];
            const bool called = next.sort == formula::Token::Sort::symbol && next.text == "(";
            if (!called && !vocabulary.definition(token.text, index) && vocabulary.column(token.text) &&
                seen.insert(token.text).second) {
                names.push_back(token.text);
            }
        }
    }
    return names;
}

std::string quoted_name(std::string_view name) {
    const auto tokens = formula::tokens_of(name, [](std::string_view) { return false; });
    const bool plain = tokens.front().sort == formula::Token::Sort::name && tokens.front().text == name;
    return plain ? std::string(name) : between_quotes(name, '`');
}

std::string quoted_text(std::string_view text) {
    return between_quotes(text, '\'');
}

std::vector<std::string> split_list(std::string_view list) {
    std::vector<std::string> parts;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t at = 0; at <= list.size(); ++at) {
        const char letter = at < list.size() ? list[at] : ',';
        if (letter == '(' || letter == '[') {
            ++depth;
        } else if (letter == ')' || letter == ']') {
            --depth;
        } else if (letter == '`' || letter == '\'' || letter == '"') {
            // An apostrophe in a name opens nothing.
            const bool in_word = at > 0 && std::isalnum(static_cast<unsigned char>(list[at - 1])) != 0;
            const std::size_t close = in_word ? at : list.find(letter, at + 1);
            at = close == std::string_view::npos ? at : close;
        } else if (letter == ',' && (depth <= 0 || at == list.size())) {
            if (const auto part = without_margins(list.substr(start, at - start)); !part.empty()) {
                parts.emplace_back(part);
            }
            start = at + 1;
        }
    }
    return parts;
}

}  // namespace terascope::transport
