#pragma once

#include "transport/table/catalogue.hpp"
#include "transport/text/cells/input.hpp"
#include "transport/text/columns/page_builder.hpp"

namespace terascope::transport::text {

/// What a format has found out from the top of its file.
struct TablePlan {
    Table table;  ///< Its name, title and first notes.
    std::vector<ColumnPlan> columns;
    std::string_view body;  ///< The rows: a part of the input's text.
};

/// Parses all rows on all threads, and settles each column's type from all its cells. A block is a
/// chunk of text whose bounds depend on the text alone. The Source does not use the input again.
/// Throws Error, naming the line.
[[nodiscard]] std::shared_ptr<const Source> parse_table(const Input& input, TablePlan plan,
                                                        const RowSyntax& syntax, const ReadOptions& options,
                                                        const OpenContext& context);

}  // namespace terascope::transport::text
