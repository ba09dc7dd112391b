#pragma once

#include "viz/parallel/rails.hpp"

namespace terascope::viz {

/// Turns the pointer's events into the brushes, moves, flips and zooms of parallel axes.
class RailGestures {
public:
    /// `all` are the axes in order, of which `rails` shows a stretch. Both must outlive this.
    RailGestures(Pane& pane, const Rails& rails, const std::vector<Axis>& all)
        : pane_(pane), rails_(rails), all_(all) {}

    /// Says whether the picture must be drawn again.
    bool handle(const Event& event);
    /// Takes away the brush of the axis at `at`, and says whether there was one.
    [[nodiscard]] bool clear_brush(Point at) const;
    /// Draws the brushes, and an axis that is being moved.
    void draw(Painter& painter) const;

private:
    void press(const Event& event);
    void drag(const Event& event);
    void brush(const Event& event, std::size_t rail) const;
    void move_axis(std::size_t from, std::size_t to);
    void flip(std::size_t rail);

    Pane& pane_;
    const Rails& rails_;
    const std::vector<Axis>& all_;
    std::optional<mining::BrushIndex::Interval> grabbed_;    ///< The range being moved, as it was at first.
    std::optional<std::pair<std::size_t, double>> carried_;  ///< An axis, and where it is held.
};

}  // namespace terascope::viz
