#pragma once

#include "viz/pane/pane.hpp"
#include "viz/scatter/frame.hpp"

namespace terascope::viz {

/// Turns the pointer's events into the scatter pane's brushes, zooms and pans, and draws the brushes.
class ScatterGestures {
public:
    /// `frame` must outlive this.
    ScatterGestures(Pane& pane, const Frame& frame) : pane_(pane), frame_(frame) {}

    void handle(const Event& event);
    /// Takes this pane's brush away, if it has one.
    void clear_brush() const;
    [[nodiscard]] std::vector<mining::GridAxis> brush_axes(Point at) const;
    void draw_brushes(Painter& painter) const;

private:
    /// Which axes a gesture works on.
    struct Reach {
        bool x = false;
        bool y = false;
        bool operator==(const Reach&) const = default;
    };

    [[nodiscard]] Reach brush_reach(Point at) const;
    [[nodiscard]] Reach view_reach(Point at) const;
    [[nodiscard]] Reach reach_of(const Brush& brush) const;
    [[nodiscard]] Rect box_of(const Brush& brush) const;
    [[nodiscard]] bool lassoing(Point at) const;
    [[nodiscard]] Brush dragged(const Event& event);
    void press(const Event& event);
    void drag(const Event& event);
    void zoom(Point at, double notches);
    void key(const std::string& name);

    Pane& pane_;
    const Frame& frame_;
    std::optional<Rect> grabbed_;  ///< The box being moved, where it was at first.
    std::vector<Point> trail_;     ///< The lasso's corners, as positions.
};

}  // namespace terascope::viz
