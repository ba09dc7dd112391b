#pragma once

#include "viz/axes/axis.hpp"
#include "viz/paint/geometry.hpp"

namespace terascope::viz {

/// An axis of the scatter plot, and where along it the rows can lie.
struct Ruler {
    /// `binned` and `stored` are the profiles of `choice.binned()` and of the column itself. A side
    /// without a limit gets room for the marks at its end: `margin` of the length, or half a step.
    [[nodiscard]] static Ruler of(const AxisChoice& choice, const mining::Profile& binned,
                                  const mining::Profile& stored, const transport::Table& table,
                                  double margin);

    /// The bin whose rows are drawn at a position. Each of the `levels` reaches to its neighbours,
    /// so an uneven grid has no gaps.
    [[nodiscard]] std::optional<std::uint32_t> bin_shown(const mining::GridAxis& bins, double position) const;
    /// The middle of what that bin holds, for reading.
    [[nodiscard]] double nearest_value(const mining::GridAxis& bins, double position) const;
    /// About `bins` bins, of a round width if the user has set no limits.
    [[nodiscard]] mining::GridAxis histogram_bins(std::uint32_t bins) const;
    /// How many places in view can hold rows; infinite for a continuous column.
    [[nodiscard]] double places() const;

    Axis axis;
    std::vector<double> levels;  ///< Rising positions of the only values, if they are known and uneven.
};

/// Where the parts of the scatter pane lie. A histogram has no `y`, and its positions have y = 0.5.
struct Frame {
    [[nodiscard]] Point place(Point position) const noexcept;
    [[nodiscard]] Point position(Point place) const noexcept;
    /// 0 to 1, to the right and upwards.
    [[nodiscard]] Point fraction(Point place) const noexcept;

    /// Whether both axes are a grid's coordinates, whose histograms and correlation say nothing.
    [[nodiscard]] bool gridded() const noexcept {
        return y && x.axis.column.coordinate && y->axis.column.coordinate;
    }

    Ruler x;
    std::optional<Ruler> y;
    Rect plot;
    Rect top;   ///< The marginal histogram of x; may be empty.
    Rect side;  ///< That of y.
    Rect key;
};

}  // namespace terascope::viz
