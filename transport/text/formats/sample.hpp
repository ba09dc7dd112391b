#pragma once

#include "transport/text/cells/cell.hpp"
#include "transport/text/columns/rows.hpp"

namespace terascope::transport::text {

/// A row near the top or the foot of a file, where it may be a title, a header or a total.
struct Record {
    const char* start = nullptr;
    const char* end = nullptr;
    std::vector<std::string> cells;
    bool after_blank = false;

    [[nodiscard]] std::size_t filled() const noexcept;
};

/// The first rows of a text that are neither blank nor comments, as one delimiter cuts them.
struct Sample {
    Sample(std::string_view text, char separator);

    char delimiter;
    std::vector<Record> records;
    std::size_t width = 1;       ///< The commonest number of cells.
    std::optional<Fault> fault;  ///< What ended the sample early.
};

/// The sample by the delimiter that cuts the most rows into equally many cells. Its width is 1 if
/// none does.
[[nodiscard]] Sample best_sample(std::string_view text, const Interpreter& interpret);

/// The cells of a line; none if it is malformed.
[[nodiscard]] Record record_of(std::string_view line, char delimiter);

}  // namespace terascope::transport::text
