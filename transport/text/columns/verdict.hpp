#pragma once

#include <functional>

#include "transport/table/catalogue.hpp"
#include "transport/text/columns/page_builder.hpp"

namespace terascope::transport::text {

/// What a column is, given every one of its cells.
struct Verdict {
    Reading reading = Reading::point;
    std::string units;
    std::vector<Note> notes;  ///< Without their subject.
};

/// The text of a column's cell in the row that starts at a place.
using CellFinder = std::function<std::string(const char* row, std::size_t column)>;

/// Throws Fault for a stray cell among numbers or dates, and for what only an option can settle.
/// A column's unsure numbers and dates follow its own sure ones, or else those of the other columns.
[[nodiscard]] std::vector<Verdict> judge_columns(std::span<const ColumnPlan> plans,
                                                 std::span<const Tally> tallies, const ReadOptions& options,
                                                 const CellFinder& find_cell);

}  // namespace terascope::transport::text
