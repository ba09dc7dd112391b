#include "transport/expression/syntax/vocabulary.hpp"

#include <algorithm>
#include <numeric>

namespace terascope::transport::formula {
namespace {

/// Levenshtein's distance, over as much of each name as anyone would compare.
std::size_t edit_distance(std::string_view typed, std::string_view candidate) {
    constexpr std::size_t compared = 48;
    const std::string from = in_lower_case(typed.substr(0, compared));
    const std::string to = in_lower_case(candidate.substr(0, compared));
    std::vector<std::size_t> costs(to.size() + 1);
    std::iota(costs.begin(), costs.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = costs[0]++;
        for (std::size_t index = 1; index <= to.size(); ++index) {
            const std::size_t replace = diagonal + (letter == to[index - 1] ? 0 : 1);
            diagonal = costs[index];
            costs[index] = std::min({replace, costs[index] + 1, costs[index - 1] + 1});
        }
    }
    // "temp" is nearer to "temperature" than to "time".
    return from.size() >= 3 && to.find(from) != std::string::npos ? std::min<std::size_t>(costs.back(), 1)
                                                                  : costs.back();
}

}  // namespace

Vocabulary::Vocabulary(std::span<const Table> tables, std::span<const Definition> definitions)
    : definitions_(definitions) {
    for (const Table& table : tables) {
        for (std::size_t index = 0; index < table.columns.size(); ++index) {
            columns_.emplace(table.columns[index].name, index);
        }
    }
    for (std::size_t index = 0; index < definitions.size(); ++index) {
        defined_[definitions[index].name].push_back(index);
    }
}

std::optional<std::size_t> Vocabulary::column(std::string_view name) const {
    const auto found = columns_.find(name);
    return found == columns_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::size_t> Vocabulary::definition(std::string_view name, std::size_t formula) const {
    const auto found = defined_.find(name);
    if (found == defined_.end() || found->second.front() >= formula) {
        return std::nullopt;
    }
    return *(std::ranges::lower_bound(found->second, formula) - 1);
}

bool Vocabulary::knows(std::string_view name, std::size_t formula) const {
    return column(name) || definition(name, formula);
}

std::vector<std::string_view> Vocabulary::names(std::size_t formula) const {
    std::vector<std::string_view> all;
    all.reserve(columns_.size());
    for (const auto& [name, index] : columns_) {
        all.push_back(name);
    }
    for (const Definition& earlier : definitions_.first(formula)) {
        all.emplace_back(earlier.name);
    }
    std::ranges::sort(all);
    return all;
}

std::vector<std::vector<Token>> Vocabulary::tokens(std::string_view text) const {
    std::vector<std::vector<Token>> all(definitions_.size() + 1);
    std::vector<bool> needed(all.size());
    needed.back() = true;
    for (std::size_t formula = all.size(); formula-- > 0;) {
        if (!needed[formula]) {
            continue;
        }
        const std::string_view own = formula < definitions_.size() ? definitions_[formula].text : text;
        const std::string_view whole = knows(own, formula) ? own : without_margins(own);
        if (knows(whole, formula)) {
            all[formula] = {{Token::Sort::quoted_name, std::string(whole), 0},
                            {Token::Sort::end, "", own.size()}};
        } else {
            all[formula] = tokens_of(own, [&](std::string_view name) { return knows(name, formula); });
        }
        for (const Token& token : all[formula]) {
            if (const auto used = definition(token.text, formula); used && may_be_name(token)) {
                needed[*used] = true;
            }
        }
    }
    return all;
}

bool may_be_name(const Token& token) {
    return token.sort == Token::Sort::name || token.sort == Token::Sort::quoted_name ||
           token.sort == Token::Sort::text_or_name;
}

std::string_view nearest_name(std::string_view typed, std::span<const std::string_view> candidates) {
    std::string_view nearest;
    std::size_t least = std::string_view::npos;
    for (const std::string_view candidate : candidates) {
        if (const std::size_t distance = edit_distance(typed, candidate); distance < least) {
            nearest = candidate;
            least = distance;
        }
    }
    return nearest;
}

}  // namespace terascope::transport::formula
