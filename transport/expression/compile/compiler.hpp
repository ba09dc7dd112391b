#pragma once

#include "transport/expression/expression.hpp"
#include "transport/expression/run/program.hpp"

namespace terascope::transport::formula {

/// All of an Expression that its copies share.
struct Compiled {
    Program program;
    Column column;
    std::shared_ptr<const Categories> categories;
    std::optional<std::size_t> plain_column;
    /// The program's loads, with those that are cheapest to bound first.
    std::vector<StepId> loads;
};

/// Throws Error, with a caret. A filter's result has the form of a truth.
[[nodiscard]] Compiled compile(std::string_view text, const Source& source,
                               std::span<const Definition> definitions, bool filter);

}  // namespace terascope::transport::formula
