#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "transport/text/cells/strings.hpp"

namespace terascope::transport::text {

/// The longest row, with any line breaks in its quoted cells.
inline constexpr std::size_t max_row_bytes = 16U << 20U;

/// Bad input at a known place in the text. Whoever has the whole text turns it into an Error.
struct Fault : std::exception {
    Fault(const char* where, std::string why) : place(where), cause(std::move(why)) {}
    [[nodiscard]] const char* what() const noexcept override { return cause.c_str(); }
    [[noreturn]] void report(std::string_view text) const;

    const char* place;
    std::string cause;  ///< Follows "line 12": " has 3 cells" or ", column ...".
};

/// Throws Fault if a row is past the limits on bytes or cells.
void check_row_size(const char* start, std::size_t bytes, std::size_t cells);

/// Rows that were passed over, for the report.
struct Skipped {
    std::size_t blank = 0;
    std::size_t comments = 0;
    std::size_t headers = 0;

    void merge(const Skipped& other) noexcept {
        blank += other.blank;
        comments += other.comments;
        headers += other.headers;
    }
};

/// Some rows, cut into cells that are unquoted and trimmed.
struct Batch {
    std::vector<std::string_view> cells;  ///< Row by row.
    std::vector<const char*> starts;      ///< Of each row, in the text.
    std::deque<std::string> unescaped;    ///< Holds the cells that are not in the text as they are.
    Skipped skipped;

    void clear() {
        cells.clear();
        starts.clear();
        unescaped.clear();
        skipped = {};
    }
};

/// Reads the rows of one chunk of text.
class RowReader {
public:
    virtual ~RowReader() = default;
    /// Adds rows, each with a cell for every column, until the batch has `rows` or the chunk ends.
    /// Throws Fault.
    virtual void read(Batch& batch, std::size_t rows) = 0;
};

/// How a format writes rows.
class RowSyntax {
public:
    virtual ~RowSyntax() = default;
    /// The size of the whole rows at the start of `text` that fill about `wanted` bytes; never 0.
    [[nodiscard]] virtual std::size_t cut(std::string_view text, std::size_t wanted) const = 0;
    [[nodiscard]] virtual std::unique_ptr<RowReader> reader(std::string_view chunk) const = 0;
};

}  // namespace terascope::transport::text
