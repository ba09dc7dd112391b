#pragma once

#include "mining/executor/query_context.hpp"

namespace terascope::mining {

/// A total order on rows: by a column, by a seeded hash, or else by row number, which also breaks ties.
struct RowOrder {
    std::string column;
    bool descending = false;
    std::optional<std::uint64_t> seed;
};

struct OrderedRows {
    std::uint64_t total = 0;  ///< Rows that pass the filter, in the blocks.
    std::vector<std::uint64_t> row_numbers;
};

/// The rows at places `offset` to `offset + count` in an order, among those of `blocks` that pass the
/// filter. Memory follows `count` alone: passes that count rows by their keys narrow down where the
/// offset lies, and the last keeps the few least keys from there on.
[[nodiscard]] OrderedRows rows_at(QueryContext& context, const RowOrder& order, std::uint64_t offset,
                                  std::uint64_t count, std::vector<std::uint32_t> blocks);

}  // namespace terascope::mining
