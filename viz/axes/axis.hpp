#pragma once

#include "mining/algorithms/profile.hpp"
#include "mining/grid/grid.hpp"
#include "transport/table/calendar.hpp"

namespace terascope::viz {

/// A column as it must be written inside a formula: a quoted name, or an expression in brackets.
[[nodiscard]] std::string operand(const std::string& column, const transport::Table& table);

/// What the user chose for an axis or a colour bar.
struct AxisChoice {
    std::string column;   ///< A name or an expression.
    std::string operand;  ///< The same, to go inside a formula.
    bool log = false;
    bool reversed = false;
    std::string limits;  ///< "low .. high", in numbers or dates. An empty side follows the data.

    /// The expression to profile and to bin.
    [[nodiscard]] std::string binned() const { return log ? "log10(" + operand + ")" : column; }
    bool operator==(const AxisChoice&) const = default;
};

/// The two sides of "low .. high" or "low:high". Throws transport::Error unless each is empty, a
/// number or a date, and they rise.
[[nodiscard]] std::pair<std::string, std::string> split_limits(std::string_view limits);

struct Tick {
    double position = 0;
    std::string label;  ///< Empty for a minor tick.
};

/// A stretch of a column laid along a line. A *position* is what is binned: the value, its log10 on
/// a log axis, or a category's code. A *fraction* runs from 0 at the line's start to 1 at its end.
struct Axis {
    /// `profile` is that of `choice.binned()`. Throws transport::Error if the limits do not suit it.
    [[nodiscard]] static Axis of(const AxisChoice& choice, const mining::Profile& profile,
                                 const transport::Table& table);
    /// For what is not a column, such as r or a count.
    [[nodiscard]] static Axis plain(std::string title, double low, double high, bool log = false);

    [[nodiscard]] double fraction(double position) const noexcept {
        const double share = (position - low) / (high - low);
        return choice.reversed ? 1 - share : share;
    }
    [[nodiscard]] double position(double fraction) const noexcept {
        return low + (choice.reversed ? 1 - fraction : fraction) * (high - low);
    }
    /// The column's value at a position.
    [[nodiscard]] double value(double position) const noexcept;

    /// At most `bins` bins. Categories, whole numbers and columns with a `step` get bins of whole
    /// steps, so their edges may lie a little beyond the axis: draw a Grid by its own edges.
    [[nodiscard]] mining::GridAxis grid_axis(std::uint32_t bins) const;

    /// For a limits setting, such as after a zoom.
    [[nodiscard]] std::string limits_text(double from, double to) const;
    /// The limits after stretching by `factor` about a fraction, and after moving by a fraction.
    [[nodiscard]] std::string zoomed(double fraction, double factor) const;
    [[nodiscard]] std::string panned(double fraction) const;

    /// For reading: a number with units, a date or a category's text.
    [[nodiscard]] std::string text(double position) const;
    /// The position of a number, date or category as the user writes it.
    [[nodiscard]] std::optional<double> parse(std::string_view text) const;
    /// No more than about `most` of them have labels.
    [[nodiscard]] std::vector<Tick> ticks(int most) const;

    [[nodiscard]] bool categorical() const noexcept { return column.kind == transport::Kind::category; }
    /// Whether its values can lie anywhere, at any scale that a picture of it shows.
    [[nodiscard]] bool continuous() const noexcept {
        return std::max(step, categorical() || whole_numbers ? 1.0 : 0.0) * 4000 < high - low;
    }
    [[nodiscard]] std::optional<transport::TimeUnits> time_units() const;

    AxisChoice choice;
    transport::Column column;
    double low = 0;  ///< Positions; low < high.
    double high = 1;
    bool whole_numbers = false;
    double step = 0;  ///< If above 0, the rows lie whole multiples of it from `origin`.
    double origin = 0;
    std::vector<std::string> labels;  ///< A category's texts by code.
};

}  // namespace terascope::viz
