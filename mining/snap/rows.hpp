#pragma once

#include "mining/query/query.hpp"

namespace terascope::mining {

inline constexpr std::uint64_t max_page_rows = 100'000;
inline constexpr std::uint64_t max_page_cells = 5'000'000;

struct RowsOptions {
    std::uint64_t offset = 0;
    std::uint64_t count = 100;
    /// A column or an expression; empty keeps table order. Texts sort by their bytes. Either way,
    /// missing values come last and equal ones stay in table order.
    std::string sort;
    bool descending = false;
    /// If there are any, the page is those of these rows that pass the filter, in table order. A
    /// row's number holds in one table, so name that in the Scope.
    std::vector<std::uint64_t> row_numbers;
};

struct RowPage {
    std::string table;
    std::vector<transport::Column> columns;
    std::uint64_t total = 0;  ///< Rows that pass the filter; with `row_numbers`, of those.
    std::uint64_t offset = 0;
    std::vector<std::uint64_t> row_numbers;       ///< Places in the table, from 0.
    std::vector<std::vector<std::string>> cells;  ///< By row, then column. Empty where missing.

    void serialize(auto& archive) { archive(table, columns, total, offset, row_numbers, cells); }
};

/// A page of the rows that pass the filter, as text. No columns stands for all, the derived ones
/// too. The weight plays no part. Its result is a RowPage.
[[nodiscard]] Query rows_query(Scope scope, std::vector<std::string> columns,
                               const RowsOptions& options = {});

}  // namespace terascope::mining
