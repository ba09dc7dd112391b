#pragma once

#include <map>
#include <string>
#include <vector>

#include "transport/expression/expression.hpp"
#include "transport/open/source_spec.hpp"

namespace terascope::mining {

/// The rows that a question is about, and how much each counts.
struct Scope {
    transport::SourceSpec source;
    std::vector<transport::Definition> derived;
    std::string where;   ///< A filter; empty passes every row.
    std::string weight;  ///< An expression; empty counts each row once.

    bool operator==(const Scope&) const = default;
    void serialize(auto& archive) { archive(source, derived, where, weight); }
};

/// A question for the back end. Each algorithm's header has a function that makes its Query, and
/// the type of its result.
struct Query {
    std::string algorithm;
    Scope scope;
    std::vector<std::string> columns;  ///< Names or expressions.
    std::map<std::string, std::string> parameters;

    bool operator==(const Query&) const = default;
};

/// DDML, the Query's text form.
[[nodiscard]] std::string to_ddml(const Query& query);
/// Throws transport::Error if the text is not a Query of a version that we read.
[[nodiscard]] Query query_from_ddml(std::string_view text);

}  // namespace terascope::mining
