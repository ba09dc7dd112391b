#pragma once

#include <array>

#include "transport/text/columns/rows.hpp"
#include "transport/text/formats/marks.hpp"

namespace terascope::transport::text {

/// Cuts delimited text into rows of cells. A quote counts only at the start of a cell, so 5" is
/// plain text. A space as the delimiter stands for any run of spaces and tabs.
class Splitter {
public:
    Splitter(std::string_view text, char delimiter) : text_(text), delimiter_(delimiter) {}

    [[nodiscard]] bool done() const noexcept { return place_ >= text_.size(); }
    /// Where the next row starts.
    [[nodiscard]] const char* place() const noexcept { return text_.data() + std::min(place_, text_.size()); }

    /// Adds the next row's cells to the batch, but not its start. Throws Fault.
    void split_row(Batch& batch);

    /// RowSyntax::cut. It looks at quotes alone, by the same rule as `split_row`.
    [[nodiscard]] static std::size_t cut(std::string_view text, char delimiter, std::size_t wanted);

private:
    static constexpr std::size_t window_bytes = 4096;

    std::size_t next_mark() {
        return next_ < found_ ? window_ + marks_[next_++] : first_mark_of_next_window();
    }
    std::size_t first_mark_of_next_window();
    std::size_t add_quoted(std::size_t open, Batch& batch);

    std::string_view text_;
    char delimiter_;
    std::size_t place_ = 0;
    std::size_t first_cell_ = 0;  ///< Of this row, in the batch.
    const Batch* batch_ = nullptr;
    std::size_t window_ = 0;
    std::size_t scanned_ = 0;
    std::uint32_t next_ = 0;
    std::uint32_t found_ = 0;
    std::array<std::uint16_t, window_bytes + marks_overrun> marks_;
};

}  // namespace terascope::transport::text
