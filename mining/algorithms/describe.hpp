#pragma once

#include "mining/query/query.hpp"

namespace terascope::mining {

struct Description {
    /// The table that opened, with its reading report, and the derived columns after its own.
    transport::Table table;
    std::vector<std::string> tables;  ///< All that the source offers, the default first.
    std::uint64_t files = 0;
    std::uint64_t rows = 0;  ///< That pass the filter.

    void serialize(auto& archive) { archive(table, tables, files, rows); }
};

/// Opens the source and says what it holds. Its result is a Description.
[[nodiscard]] inline Query describe_query(Scope scope) {
    return {.algorithm = "describe", .scope = std::move(scope)};
}

}  // namespace terascope::mining
