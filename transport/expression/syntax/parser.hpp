#pragma once

#include <span>

#include "transport/expression/syntax/tokens.hpp"

namespace terascope::transport::formula {

inline constexpr int max_depth = 256;  ///< Brackets, calls and signs inside one another.

/// A value, or an operator or function with its arguments.
struct Term {
    Token token;
    bool call = false;
    std::vector<std::size_t> arguments;  ///< Earlier terms.
};

/// The terms of a formula, each after its arguments, so that nothing need recurse along a chain of
/// thousands. The last is the whole. Throws Error, with a caret.
[[nodiscard]] std::vector<Term> parse(std::string_view formula, std::span<const Token> tokens);

}  // namespace terascope::transport::formula
