#include "viz/splat/box.hpp"

#include "viz/axes/guides.hpp"

namespace terascope::viz {
namespace {

constexpr std::array<Vector, 3> box_edges{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/// An edge of the cube that runs along an axis.
struct BoxEdge {
    Point from;
    Point to;
    Point outward;
};

/// Of the two such edges on the outline, the lower; or the left one if they stand upright.
BoxEdge outer_edge(const Projection& projection, std::size_t axis) {
    const Point along = projection(box_edges.at(axis)) - projection({});
    Point outward{-along.y, along.x};
    const bool upright = std::abs(along.x) < 1e-6 * std::abs(along.y);
    outward = outward * ((upright ? outward.x < 0 : outward.y > 0) ? 1 : -1);
    Vector start;
    for (const Vector side : {box_edges.at((axis + 1) % 3), box_edges.at((axis + 2) % 3)}) {
        const Point shift = projection(side) - projection({});
        start = start + side * (shift.x * outward.x + shift.y * outward.y > 0 ? 1 : 0);
    }
    return {projection(start), projection(start) + along, outward};
}

}  // namespace

Projection AxisBox::projection(const Camera& camera, Rect room) {
    const double tall = std::clamp(1.45 * room.height / std::max(room.width, 1.0) - 0.5, 0.6, 1.0);
    std::vector<Vector> corners;
    for (const double z : {0.0, tall}) {
        corners.insert(corners.end(), {{0, 0, z}, {1, 0, z}, {0, 1, z}, {1, 1, z}});
    }
    Projection projection = Projection::of(camera, camera, room, corners);
    projection.focus.z /= tall;
    projection.up.z *= tall;
    projection.toward.z *= tall;
    return projection;
}

bool AxisBox::holds(Vector place) noexcept {
    const auto within = [](double part) { return std::abs(part - 0.5) <= 0.5 + 1e-9; };
    return within(place.x) && within(place.y) && within(place.z);
}

std::string AxisBox::text(Vector place) const {
    std::string lines;
    for (std::size_t index = 0; index < axes.size(); ++index) {
        const Axis& axis = axes.at(index);
        lines += "\n" + axis.column.name + " = " + axis.text(axis.position(place.dot(box_edges.at(index))));
    }
    return lines;
}

void AxisBox::draw_walls(Painter& painter, const Theme& theme, const Projection& projection) const {
    for (std::size_t normal = 0; normal < 3; ++normal) {
        const Vector corner =
            box_edges.at(normal) * (projection.toward.dot(box_edges.at(normal)) < 0 ? 1 : 0);
        const std::array sides{(normal + 1) % 3, (normal + 2) % 3};
        const Vector first = box_edges.at(sides[0]);
        const Vector second = box_edges.at(sides[1]);
        const std::array wall{projection(corner), projection(corner + first),
                              projection(corner + first + second), projection(corner + second)};
        painter.polygon(wall, theme.grid.faded(normal == 2 ? 0.36 : 0.18));
        painter.polyline(wall, {mix(theme.grid, theme.line, 0.35), 0.8}, true);
        for (const std::size_t side : sides) {
            const Axis& axis = axes.at(side);
            const BoxEdge edge = outer_edge(projection, side);
            const Vector across = first + second - box_edges.at(side);
            for (const Tick& tick : slanted_axis_ticks(axis, edge.to - edge.from)) {
                const Vector from = corner + box_edges.at(side) * axis.fraction(tick.position);
                if (!tick.label.empty()) {
                    painter.polyline(std::array{projection(from), projection(from + across)},
                                     {theme.grid, 0.8});
                }
            }
        }
    }
}

void AxisBox::draw_axes(Painter& painter, const Theme& theme, const Projection& projection) const {
    std::vector<Rect> taken;
    for (const std::size_t axis : {2, 0, 1}) {
        const BoxEdge edge = outer_edge(projection, axis);
        draw_slanted_axis(painter, theme, axes.at(axis), edge.from, edge.to, edge.outward, &taken);
    }
}

}  // namespace terascope::viz
