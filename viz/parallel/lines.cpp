#include "viz/parallel/lines.hpp"

#include "viz/paint/marks.hpp"

namespace terascope::viz {
namespace {

/// A selected row has selected rows in its cell of every pair.
bool seems_selected(const mining::Points& points, std::size_t line, std::span<const Layers> preview) {
    bool seen = false;
    for (std::size_t pair = 0; pair < preview.size(); ++pair) {
        const Layers& layers = preview[pair];
        if (const auto cell = layers.whole.index_at(points.columns[pair].values[line],
                                                    points.columns[pair + 1].values[line])) {
            if (layers.front().counts[*cell] <= 0.02 * layers.whole.counts[*cell]) {
                return false;
            }
            seen = true;
        }
    }
    return seen;
}

}  // namespace

Lines::Lines(const mining::Points& points, const Rails& rails, std::span<const Layers> preview)
    : plot_(rails.plot()), rails_(rails.axes().size()), values_(points.columns.back().values) {
    for (std::size_t line = 0; line < points.size(); ++line) {
        for (std::size_t rail = 0; rail < rails_; ++rail) {
            const Axis& axis = rails.axes()[rail];
            const double spread =
                axis.categorical() ? (axis.choice.reversed ? -0.6 : 0.6) * jitter(points.row_numbers[line], 0)
                                   : 0;
            const double y = rails.y(rail, points.columns[rail].values[line] + spread);
            corners_.push_back(
                {rails.x(rail), plot_.inset(-1, -0.01).contains({plot_.x, y}) ? y : mining::undefined});
        }
        selected_.push_back(preview.empty() ? points.selected.empty() || points.selected[line] != 0
                                            : seems_selected(points, line, preview));
        order_.push_back(line);
    }
    std::ranges::sort(order_, {}, [&](std::size_t line) {
        return std::pair<bool, double>(selected_[line], jitter(points.row_numbers[line], 1));
    });
}

std::optional<std::size_t> Lines::hit(Point at) const {
    if (!plot_.inset(0, -4).contains(at)) {
        return std::nullopt;
    }
    const double across = (at.x - plot_.x) / plot_.width * static_cast<double>(rails_ - 1);
    const auto pair = static_cast<std::size_t>(across);
    std::pair nearest(true, 4.0);
    std::optional<std::size_t> found;
    for (const std::size_t line : order_) {
        const Point from = corners_of(line)[pair];
        const Point along = corners_of(line)[pair + 1] - from;
        const double distance =
            std::abs(along.x * (at.y - from.y) - along.y * (at.x - from.x)) / along.length();
        if (distance <= 4 && std::pair(!selected_[line], distance) <= nearest) {
            nearest = {!selected_[line], distance};
            found = line;
        }
    }
    return found;
}

void Lines::draw(Painter& painter, const Shading& shading, std::optional<std::size_t> marked) const {
    const auto opacity = [](double lines) { return std::clamp(5.5 / std::sqrt(lines + 1), 0.15, 0.85); };
    const bool by_count = shading.coloring.by() == Coloring::By::count;
    const double front = std::min(
        1.0, opacity(static_cast<double>(std::ranges::count(selected_, true))) * (by_count ? 1 : 1.5));
    const Color behind = backdrop_map(shading.theme)(0.8).faded(opacity(static_cast<double>(size())));
    std::vector<Segment> segments;
    for (const std::size_t line : order_) {
        Color color = behind;
        if (selected_[line] && by_count) {
            color = shading.map(0.6).faded(front);
        } else if (selected_[line] && std::isfinite(values_[line])) {
            color = shading.coloring.of_row(values_[line]).faded(front);
        }
        for (std::size_t rail = 1; rail < rails_; ++rail) {
            segments.push_back({corners_of(line)[rail - 1], corners_of(line)[rail], color});
        }
    }
    draw_segments(painter, plot_.inset(0, -1), segments, 1);
    if (marked && *marked < size()) {
        painter.polyline(corners_of(*marked), {shading.theme.background, 4});
        painter.polyline(corners_of(*marked), {shading.theme.text, 1.8});
    }
}

}  // namespace terascope::viz
