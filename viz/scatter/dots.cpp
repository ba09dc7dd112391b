#include "viz/scatter/dots.hpp"

#include "viz/paint/marks.hpp"

namespace terascope::viz {

Dots::Dots(const mining::Points& points, const Frame& frame, const Layers* preview) {
    for (std::size_t index = 0; index < points.size(); ++index) {
        Point position{points.columns[0].values[index], points.columns[1].values[index]};
        bool selected = points.selected.empty() || points.selected[index] != 0;
        if (preview != nullptr) {
            const auto cell = preview->whole.index_at(position.x, position.y);
            selected = cell && preview->front().counts[*cell] > preview->whole.counts[*cell] / 2;
        }
        position.x += frame.x.axis.categorical() ? 0.7 * jitter(points.row_numbers[index], 0) : 0;
        position.y += frame.y->axis.categorical() ? 0.7 * jitter(points.row_numbers[index], 1) : 0;
        if (const Point at = frame.place(position); frame.plot.inset(-1, -1).contains(at)) {
            dots_.push_back({at, index, points.columns.back().values[index], selected ? 1.0 : 0.0});
        }
    }
    count_neighbours(frame.plot);
    // The selection lies on top. A file's order must not decide which colour covers which.
    std::ranges::sort(dots_, {}, [&](const Placed& dot) {
        return std::pair(points.columns.size() > 2 ? std::min(dot.neighbours, 1.0) : dot.neighbours,
                         jitter(points.row_numbers[dot.index], 2));
    });
}

void Dots::count_neighbours(Rect plot) {
    constexpr double bucket = 3;  // Points. Near is within a disc of `reach` buckets.
    constexpr int reach = 3;
    const int width = static_cast<int>(plot.width / bucket) + 2 * reach + 4;
    std::vector<int> buckets(static_cast<std::size_t>(width * (plot.height / bucket + 2 * reach + 4)));
    const auto bucket_of = [&](const Placed& dot) {
        const Point at = (dot.at - plot.origin()) * (1 / bucket) + Point{reach + 1, reach + 1};
        return static_cast<int>(at.y) * width + static_cast<int>(at.x);
    };
    for (const Placed& dot : dots_) {
        buckets[bucket_of(dot)] += static_cast<int>(dot.neighbours);
    }
    for (Placed& dot : dots_) {
        int near = 0;
        for (int down = -reach; down <= reach; ++down) {
            const int half = std::min(reach, reach + 1 - std::abs(down));
            for (int across = -half; across <= half; ++across) {
                near += buckets[bucket_of(dot) + down * width + across];
            }
        }
        dot.neighbours *= near;
        most_neighbours_ = std::max(most_neighbours_, dot.neighbours);
    }
}

std::optional<std::size_t> Dots::hit(Point at) const {
    double nearest = 7;
    std::optional<std::size_t> found;
    for (const Placed& dot : dots_) {
        if (const double distance = (dot.at - at).length(); distance <= nearest) {
            nearest = distance;
            found = dot.index;
        }
    }
    return found;
}

void Dots::draw(Painter& painter, Rect plot, const Shading& shading,
                std::optional<std::size_t> marked) const {
    const double room = std::sqrt(plot.width * plot.height / static_cast<double>(dots_.size() + 1));
    const double radius = std::clamp(0.6 * std::pow(room, 0.42), 1.0, 3.4);
    std::vector<Dot> marks;
    for (const Placed& dot : dots_) {
        Color color = backdrop_map(shading.theme)(0.65);
        if (dot.neighbours > 0 && shading.coloring.by() == Coloring::By::count) {
            color = shading.map(count_fraction(shading.counts, dot.neighbours));
        } else if (dot.neighbours > 0) {
            color = shading.coloring.of_row(dot.value);
        }
        marks.push_back({dot.at, color});
    }
    draw_dots(painter, plot, marks, radius);
    if (const auto dot = std::ranges::find(dots_, marked, &Placed::index); dot != dots_.end()) {
        painter.circle(dot->at, radius + 2.5, {shading.theme.text, 1.3});
    }
}

}  // namespace terascope::viz
