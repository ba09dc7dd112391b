#pragma once

#include "mining/snap/points.hpp"
#include "viz/density/coloring.hpp"
#include "viz/parallel/rails.hpp"

namespace terascope::viz {

/// Single rows, as lines across the axes. The columns of the Points are the axes and, if there is
/// one, the colour.
class Lines {
public:
    /// With a `preview` of each pair, its cells say which rows are selected.
    Lines(const mining::Points& points, const Rails& rails, std::span<const Layers> preview);

    [[nodiscard]] std::size_t size() const noexcept { return selected_.size(); }
    /// The place in the Points of the nearest within reach; a selected one if there is any.
    [[nodiscard]] std::optional<std::size_t> hit(Point at) const;
    void draw(Painter& painter, const Shading& shading, std::optional<std::size_t> marked) const;

private:
    [[nodiscard]] std::span<const Point> corners_of(std::size_t line) const {
        return std::span(corners_).subspan(line * rails_, rails_);
    }

    Rect plot_;
    std::size_t rails_;
    std::vector<Point> corners_;  ///< Not finite where a value is missing or beyond its axis.
    std::vector<bool> selected_;
    std::vector<double> values_;
    std::vector<std::size_t> order_;  ///< Of drawing.
};

}  // namespace terascope::viz
