#pragma once

#include <map>
#include <string>
#include <vector>

#include "transport/expression/expression.hpp"
#include "transport/open/source_spec.hpp"

namespace pugi {
class xml_node;
}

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

    /// A parameter; empty if it is absent.
    [[nodiscard]] std::string text(const std::string& name) const;
    /// A parameter as a number, or as a whole one. Throws transport::Error if it is something else.
    [[nodiscard]] double number(const std::string& name, double otherwise) const;
    [[nodiscard]] std::uint64_t count(const std::string& name, std::uint64_t otherwise) const;

    bool operator==(const Query&) const = default;
};

/// DDML, the Query's text form.
[[nodiscard]] std::string to_ddml(const Query& query);
/// Throws transport::Error if the text is not a Query of a version that we read.
[[nodiscard]] Query query_from_ddml(std::string_view text);

/// A Scope as an element below `parent`, for the documents that hold one.
void write_scope(pugi::xml_node parent, const Scope& scope);
[[nodiscard]] Scope read_scope(pugi::xml_node parent);

}  // namespace terascope::mining
