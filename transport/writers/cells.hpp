#pragma once

#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include "transport/table/calendar.hpp"
#include "transport/table/categories.hpp"
#include "transport/table/table.hpp"

namespace terascope::transport {

/// Some values of one column, in the column's own type.
struct Cells {
    std::string bytes;
    std::vector<std::uint8_t> gaps;  ///< 1 where an integer is missing. Empty if none is, and for floats.

    template <typename Value>
    [[nodiscard]] Value at(std::size_t row) const noexcept {
        Value value;
        std::memcpy(&value, bytes.data() + row * sizeof value, sizeof value);
        return value;
    }
    [[nodiscard]] bool gap(std::size_t row) const noexcept { return !gaps.empty() && gaps[row] != 0; }
    void serialize(auto& archive) { archive(bytes, gaps); }
};

/// Some rows of every column.
struct Batch {
    std::uint64_t rows = 0;
    std::vector<Cells> columns;

    void serialize(auto& archive) { archive(rows, columns); }
};

enum class DateDetail : std::uint8_t { day, second, fraction };

/// What must be known of all of a column's cells before the first is written.
struct Extent {
    bool gaps = false;
    /// Bit i is set if the integer i steps from the type's edge occurs: from the least value if
    /// the type is signed, and otherwise from the greatest.
    std::uint64_t edge_values = 0;
    std::uint64_t text_bytes = 2;  ///< Of the longest text. Readers take a width of 1 for loose characters.
    DateDetail detail = DateDetail::day;

    void merge(const Extent& other) noexcept;
    void serialize(auto& archive) { archive(gaps, edge_values, text_bytes, detail); }
};

/// A column that is to be written or shown.
struct Field {
    Field(Column described, std::shared_ptr<const Categories> texts);

    /// Takes `rows` cells into the extent.
    void measure(const Cells& cells, std::size_t rows);
    /// The text of a category's cell; empty if it is missing.
    [[nodiscard]] std::string_view label(const Cells& cells, std::size_t row) const;

    Column column;
    std::shared_ptr<const Categories> categories;
    std::optional<TimeUnits> time;
    Extent extent;
};

/// Writes the cells of one Field as text: integers in full, floats in the fewest digits that read
/// back the same, dates as in ISO 8601 and to the extent's detail at least, and nothing for missing.
class CellPrinter {
public:
    /// `field` must outlive this.
    explicit CellPrinter(const Field& field);

    /// Valid until the next call.
    [[nodiscard]] std::string_view text(const Cells& cells, std::size_t row) {
        return print_(*this, cells, row);
    }

private:
    template <typename Value>
    static std::string_view print(CellPrinter& printer, const Cells& cells, std::size_t row);
    [[nodiscard]] std::string date_text(double value) const;

    const Field* field_;
    std::string_view (*print_)(CellPrinter&, const Cells&, std::size_t);
    std::string room_;
    std::size_t last_size_ = 0;  ///< A grid shows each coordinate in many rows running.
    std::uint64_t last_bits_ = 0;
};

}  // namespace terascope::transport
