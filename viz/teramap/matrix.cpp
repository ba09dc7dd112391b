#include "viz/teramap/matrix.hpp"

#include <numbers>

#include "viz/axes/guides.hpp"
#include "viz/axes/numbers.hpp"

namespace terascope::viz {
namespace {

constexpr double tile_pitch = 1.12;
constexpr double name_size = 11.5;
constexpr double name_gap = 6;

/// With its units, if there is room for them.
std::string name_within(const transport::Column& column, double room) {
    const std::string title = title_of(column);
    return measure(title, {.size = name_size}).width <= room ? title : column.name;
}

}  // namespace

Vector Matrix::corner(std::size_t x, std::size_t y) const noexcept {
    return {static_cast<double>(x) * tile_pitch, static_cast<double>(columns_ - 1 - y) * tile_pitch, 0};
}

std::vector<Vector> Matrix::outline(double relief) const {
    std::vector<Vector> points{{}};
    for (std::size_t x = 0; x + 1 < columns_; ++x) {
        for (const Vector offset : {Vector{0, 1, relief}, Vector{1, 1, relief}, Vector{1, 0, 0}}) {
            points.push_back(corner(x, x + 1) + offset);
        }
    }
    return points;
}

std::optional<Matrix::Hit> Matrix::hit(const Projection& projection, Point at,
                                       std::span<const Terrain> terrains, double relief) {
    if (projection.toward.z < 0.01) {
        return {};
    }
    const Vector through = projection.place(at);
    constexpr int steps = 60;
    for (int step = steps; step >= 0; --step) {
        const double z = relief * step / steps;
        const Vector place = through + projection.toward * ((z - through.z) / projection.toward.z);
        for (std::size_t index = 0; index < terrains.size(); ++index) {
            const Point within{place.x - terrains[index].corner.x, place.y - terrains[index].corner.y};
            if (Rect{0, 0, 1, 1}.contains(within) &&
                terrains[index].height_at(within.x, within.y) * relief >= z) {
                return Hit{index, within};
            }
        }
    }
    return {};
}

Size Matrix::label_room(std::span<const transport::Column> columns, Size area) {
    const double most = std::clamp(area.width / 5, 78.0, 150.0);
    double widest = 0;
    for (const transport::Column& column : columns) {
        widest = std::max(widest, measure(name_within(column, most), {.size = name_size}).width);
    }
    widest = std::min(widest + 4, most);
    return {widest + name_gap, widest * 0.55 + 2 * name_gap};
}

void Matrix::draw_labels(Painter& painter, const Theme& theme, const Projection& projection,
                         std::span<const transport::Column> columns, Size room,
                         std::pair<std::size_t, std::size_t> marked) const {
    const auto label = [&](std::size_t column, Vector edge, Vector out, bool bold) {
        const Point at = projection(edge);
        const Point along = projection(edge + Vector{out.y, out.x, 0} * tile_pitch) - at;
        Point outward = projection(edge + out) - at;
        if (outward.length() < 1e-6) {
            return;
        }
        outward = outward * (1 / outward.length());
        TextStyle style{.color = bold ? theme.accent : theme.text,
                        .size = std::clamp(along.length() * 0.7, 8.0, name_size),
                        .bold = bold,
                        .width = room.width - (bold ? -name_gap : name_gap),
                        .keep_end = true,
                        .halo = theme.background.faded(0.85)};
        const std::string name = name_within(columns[column], room.width - name_gap);
        if (std::abs(along.y) >= style.size || std::abs(along.x) >= room.width) {
            const bool beside = std::abs(along.x) < room.width || std::abs(outward.x) > 0.7;
            draw_label_towards(painter, at + outward * name_gap,
                               beside ? Point{outward.x, outward.y * 0.3} : outward, name, style);
            return;
        }
        const bool leftwards = outward.x < 0.5;
        style.angle = (leftwards == (outward.y > 0) ? 1 : -1) * (std::abs(along.x) > 26 ? 32 : 42);
        style.across = leftwards ? Align::end : Align::start;
        painter.text(at + outward * (name_gap + 2), name, style);
    };
    for (std::size_t index = 0; index + 1 < columns_; ++index) {
        label(index, corner(index, columns_ - 1) + Vector{0.5, 0, 0}, {0, -1, 0},
              index == marked.first && marked.second > 0);
        label(index + 1, corner(0, index + 1) + Vector{0, 0.5, 0}, {-1, 0, 0}, index + 1 == marked.second);
    }
}

}  // namespace terascope::viz
