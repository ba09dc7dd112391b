#pragma once

#include "transport/text/columns/parse.hpp"

namespace terascope::transport::text {

/// Where the table lies in a delimited file, among titles, comments, units and totals.
struct Layout {
    TablePlan plan;
    char delimiter = ',';             ///< A line feed where there is one column.
    std::vector<std::string> header;  ///< Its cells as they stand, to know it if it comes again.
    /// A row may stop after this many cells: the columns past them are a trailing delimiter's.
    std::size_t needed_cells = 0;
    bool first_column_has_values = false;  ///< Numbers or dates, so that "#..." there is a comment.
};

/// Looks at the top and the foot of `text` only, and settles no column's type. Throws Fault and Error.
[[nodiscard]] Layout find_layout(std::string_view text, const ReadOptions& options);

}  // namespace terascope::transport::text
