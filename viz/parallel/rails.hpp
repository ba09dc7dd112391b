#pragma once

#include "viz/pane/pane.hpp"

namespace terascope::viz {

/// The upright axes in view, and where they stand.
class Rails {
public:
    /// How many fit in a width.
    [[nodiscard]] static std::size_t room_for(double width);

    Rails() = default;
    /// Two axes or more. Their titles and labels lie within `area` too.
    Rails(std::vector<Axis> axes, Rect area);

    [[nodiscard]] const std::vector<Axis>& axes() const noexcept { return axes_; }
    /// From the first axis to the last.
    [[nodiscard]] Rect plot() const noexcept { return plot_; }
    [[nodiscard]] double gap() const noexcept { return plot_.width / static_cast<double>(axes_.size() - 1); }
    [[nodiscard]] double x(std::size_t rail) const noexcept {
        return plot_.x + gap() * static_cast<double>(rail);
    }
    [[nodiscard]] double y(std::size_t rail, double position) const noexcept {
        return plot_.bottom() - axes_[rail].fraction(position) * plot_.height;
    }
    /// 0 at the foot and 1 at the head, and no further.
    [[nodiscard]] double fraction(double y) const noexcept {
        return std::clamp((plot_.bottom() - y) / plot_.height, 0.0, 1.0);
    }
    [[nodiscard]] std::size_t nearest(double x) const noexcept;
    /// The axis that the pointer is close to, and the one whose title it is on.
    [[nodiscard]] std::optional<std::size_t> axis_at(Point at) const noexcept;
    [[nodiscard]] std::optional<std::size_t> title_at(Point at) const noexcept;
    /// Where a range brush is drawn, if its axis is in view.
    [[nodiscard]] std::optional<Rect> box_of(const Brush& brush) const;

    void draw(Painter& painter, const Theme& theme) const;
    /// Below the band between an axis and the next.
    void draw_correlation(Painter& painter, const Theme& theme, std::size_t rail, double r) const;
    /// An axis on its way to `x`, and the place where it would land.
    void draw_carried(Painter& painter, const Theme& theme, std::size_t rail, double x) const;

private:
    void draw_title(Painter& painter, const Theme& theme, std::size_t rail) const;
    void draw_ticks(Painter& painter, const Theme& theme, std::size_t rail) const;

    std::vector<Axis> axes_;
    Rect area_;
    Rect plot_;
    TextStyle title_style_;  ///< Level and wrapped if that fits, and otherwise at a slant.
    double units_height_ = 0;
};

}  // namespace terascope::viz
