#pragma once

#include <tuple>

#include "transport/array/field.hpp"
#include "transport/array/lazy.hpp"
#include "transport/table/table.hpp"

namespace terascope::transport {

/// `difference` follows a colon.
[[noreturn]] void fail_to_join(std::string_view first, std::string_view second, std::string_view difference);

/// Orders the values of time columns, whatever their units: by date, or else as plain numbers.
using Moment = std::tuple<int, int, int, double>;

struct TimeSpan {
    Moment first{std::numeric_limits<int>::max(), 0, 0, 0};  ///< So a span without values sorts last.
    Moment last{std::numeric_limits<int>::min(), 0, 0, 0};

    TimeSpan() = default;
    TimeSpan(const Column& column, const Values& values);
};

/// One file's share of a column.
struct ColumnPiece {
    std::string file;
    Column column;
    std::function<std::shared_ptr<const Categories>()> categories;
    bool blank = false;  ///< It has no value, so that its kind and units say nothing.
};

/// One column from the pieces of several files: in a type that holds them all, with dates in the
/// first piece's units, and categories merged by their text.
class JoinedColumn {
public:
    /// Throws Error if the pieces differ in kind, units or calendar.
    explicit JoinedColumn(std::vector<ColumnPiece> pieces);

    [[nodiscard]] const Column& column() const noexcept { return column_; }
    [[nodiscard]] std::shared_ptr<const Categories> categories() const;
    /// A piece's values, as those of the joined column. Throws Error if its type cannot hold them.
    [[nodiscard]] Values adapt(std::size_t piece, const Values& values) const;
    /// Whether any dates are converted.
    [[nodiscard]] bool converts() const noexcept { return converts_; }

private:
    struct Codes {
        std::shared_ptr<const Categories> categories;
        std::vector<std::vector<std::int32_t>> by_piece;
    };

    Column column_;
    std::vector<std::function<double(double)>> conversions_;
    std::vector<bool> blank_;
    std::vector<std::string> files_;  ///< Of a uint64 column, to name those whose values it cannot hold.
    std::size_t unsigned_piece_ = 0;
    bool converts_ = false;
    Lazy<Codes> codes_;
};

/// Adds those of `notes` that `all` lacks. Of notes on one subject and topic, such as each file's
/// packing, it keeps a few.
void merge_notes(std::vector<Note>& all, const std::vector<Note>& notes);

}  // namespace terascope::transport
