#pragma once

#include <optional>
#include <span>
#include <unordered_map>

#include "transport/expression/expression.hpp"
#include "transport/expression/syntax/tokens.hpp"

namespace terascope::transport::formula {

inline constexpr std::size_t max_definitions = 10'000;

/// The names that formulas may use. Formulas are numbered: first the definitions, then the one
/// that was asked for. Each sees the definitions before it, which hide columns of the same name.
class Vocabulary {
public:
    /// Keeps references to its arguments.
    Vocabulary(std::span<const Table> tables, std::span<const Definition> definitions);

    /// The column's place in the first table that has it.
    [[nodiscard]] std::optional<std::size_t> column(std::string_view name) const;
    [[nodiscard]] std::optional<std::size_t> definition(std::string_view name, std::size_t formula) const;
    [[nodiscard]] bool knows(std::string_view name, std::size_t formula) const;
    [[nodiscard]] std::vector<std::string_view> names(std::size_t formula) const;

    /// The tokens of every formula; none for the definitions that `text` does not need.
    [[nodiscard]] std::vector<std::vector<Token>> tokens(std::string_view text) const;

private:
    std::span<const Definition> definitions_;
    std::unordered_map<std::string_view, std::size_t> columns_;
    std::unordered_map<std::string_view, std::vector<std::size_t>> defined_;
};

[[nodiscard]] bool may_be_name(const Token& token);

/// The candidate that takes the fewest edits to reach, whatever its case; the first of equals.
[[nodiscard]] std::string_view nearest_name(std::string_view typed,
                                            std::span<const std::string_view> candidates);

}  // namespace terascope::transport::formula
