#include "transport/expression/run/polygon.hpp"

#include <algorithm>
#include <cmath>

#include "transport/expression/run/kernels.hpp"

namespace terascope::transport::formula {
namespace {

constexpr std::size_t grid_side = Polygon::Grid::side;

double cells_per_unit(double low, double high) {
    const double scale = (grid_side - 2 * Polygon::Grid::margin) / (high - low);
    return std::isfinite(scale) ? scale : 1;
}

}  // namespace

Polygon::Polygon(std::vector<Point> vertices)
    : vertices_(std::move(vertices)),
      low_(vertices_.front()),
      high_(low_),
      cells_(grid_side * grid_side, no),
      edges_(grid_side) {
    vertices_.push_back(low_);
    for (const Point& vertex : vertices_) {
        low_ = {std::min(low_.x, vertex.x), std::min(low_.y, vertex.y)};
        high_ = {std::max(high_.x, vertex.x), std::max(high_.y, vertex.y)};
    }
    grid_ = {low_, {cells_per_unit(low_.x, high_.x), cells_per_unit(low_.y, high_.y)}};
    cells_.push_back(unknown);
    for (std::uint32_t edge = 0; edge + 1 < vertices_.size(); ++edge) {
        mark_edge(edge);
    }
    // Along the middle of a row, each edge that is crossed turns outside to inside or back.
    for (std::size_t row = 0; row < grid_side; ++row) {
        const double middle = static_cast<double>(row) + 0.5;
        std::array<bool, grid_side> turns{};
        for (const std::uint32_t edge : edges_[row]) {
            const Point from = grid_.place_of(vertices_[edge]);
            const Point to = grid_.place_of(vertices_[edge + 1]);
            if ((from.y > middle) != (to.y > middle)) {
                turns[Grid::line_at(from.x + (to.x - from.x) * (middle - from.y) / (to.y - from.y))] ^= true;
            }
        }
        bool inside = false;
        for (std::size_t column = 0; column < grid_side; ++column) {
            inside ^= turns[column];
            std::uint8_t& cell = cells_[row * grid_side + column];
            cell = cell == no && inside ? yes : cell;
        }
    }
}

void Polygon::mark_edge(std::uint32_t edge) {
    constexpr double slack = 0.05;  // Of a cell, for rounding.
    const Point from = grid_.place_of(vertices_[edge]);
    const Point to = grid_.place_of(vertices_[edge + 1]);
    const auto x_at = [&](double y, double if_level) {
        const double share = from.y == to.y ? if_level : std::clamp((y - from.y) / (to.y - from.y), 0.0, 1.0);
        return from.x + (to.x - from.x) * share;
    };
    const std::size_t last_row = Grid::line_at(std::max(from.y, to.y) + slack);
    for (std::size_t row = Grid::line_at(std::min(from.y, to.y) - slack); row <= last_row; ++row) {
        edges_[row].push_back(edge);
        const double below = x_at(static_cast<double>(row) - slack, 0);
        const double above = x_at(static_cast<double>(row) + 1 + slack, 1);
        const std::size_t last = Grid::line_at(std::max(below, above) + slack);
        for (std::size_t column = Grid::line_at(std::min(below, above) - slack); column <= last; ++column) {
            cells_[row * grid_side + column] = unknown;
        }
    }
}

bool Polygon::crosses_oddly(Point point, std::size_t row) const noexcept {
    bool odd = false;
    for (const std::uint32_t edge : edges_[row]) {
        const Point from = vertices_[edge];
        const Point to = vertices_[edge + 1];
        odd ^= (from.y > point.y) != (to.y > point.y) &&
               point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y);
    }
    return odd;
}

void Polygon::test(std::span<const double> x, const double* y, std::uint8_t* out) const {
    std::array<std::int32_t, 512> found;
    const Truth* cells = cells_.data();
    for (std::size_t start = 0; start < x.size(); start += found.size()) {
        const std::size_t count = std::min(found.size(), x.size() - start);
        find_cells(grid_, &x[start], y + start, found.data(), count);
        for (std::size_t index = 0; index < count; ++index) {
            const std::size_t cell = found[index];
            Truth truth = cells[cell];
            if (truth == unknown && cell < grid_side * grid_side) {
                truth = crosses_oddly({x[start + index], y[start + index]}, cell / grid_side) ? yes : no;
            }
            out[start + index] = truth;
        }
    }
}

}  // namespace terascope::transport::formula
