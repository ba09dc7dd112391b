#include "viz/splat/splats.hpp"

#include <array>
#include <numeric>

namespace terascope::viz {
namespace {

std::vector<float> bell(double sigma) {
    const int reach = static_cast<int>(std::ceil(3.5 * sigma));
    std::vector<float> taps;
    for (int step = -reach; step <= reach; ++step) {
        taps.push_back(static_cast<float>(std::exp(-step * step / (2 * sigma * sigma))));
    }
    const float sum = std::reduce(taps.begin(), taps.end());
    std::ranges::transform(taps, taps.begin(), [sum](float tap) { return tap / sum; });
    return taps;
}

/// Blurs down the columns of a plane, drops the margin above and below, and swaps rows with columns.
std::vector<float> blur_and_turn(const std::vector<float>& plane, std::size_t width,
                                 std::span<const float> taps) {
    const std::size_t height = plane.size() / width - (taps.size() - 1);
    std::vector<float> turned(width * height);
    std::vector<float> row(width);
    for (std::size_t y = 0; y < height; ++y) {
        std::ranges::fill(row, 0.0F);
        for (std::size_t tap = 0; tap < taps.size(); ++tap) {
            const float* from = &plane[(y + tap) * width];
            std::transform(row.begin(), row.end(), from, row.begin(),
                           [share = taps[tap]](float sum, float value) { return sum + share * value; });
        }
        for (std::size_t x = 0; x < width; ++x) {
            turned[x * height + y] = row[x];
        }
    }
    return turned;
}

}  // namespace

SplatSums::SplatSums(std::span<const Splat> splats, Carry carry, const Projection& projection, Rect area,
                     double sigma, double most_cells)
    : area_(area) {
    // Four cells to a sigma draw a smooth bell, however large it is.
    const double side =
        std::max(sigma * projection.points_per_unit / 4, std::sqrt(area.width * area.height / most_cells));
    width_ = std::max(1, static_cast<int>(std::ceil(area.width / side)));
    height_ = std::max(1, static_cast<int>(std::ceil(area.height / side)));
    const Point cells_per_point{width_ / area.width, height_ / area.height};
    const std::vector<float> taps = bell(std::max(sigma * projection.points_per_unit / side, 0.3));
    const std::size_t margin = taps.size() / 2;
    const std::size_t columns = width_ + 2 * margin;
    const std::size_t rows = height_ + 2 * margin;
    const std::size_t planes = carry == Carry::color ? 4 : carry == Carry::value ? 2 : 1;
    planes_.assign(planes, std::vector<float>(columns * rows));

    const double cells_per_unit =
        std::pow(projection.points_per_unit, 2) * cells_per_point.x * cells_per_point.y;
    for (const Splat& splat : splats) {
        const Point at = projection(splat.place) - area.origin();
        const double x = at.x * cells_per_point.x + static_cast<double>(margin) - 0.5;
        const double y = at.y * cells_per_point.y + static_cast<double>(margin) - 0.5;
        if (!(x >= 0 && y >= 0 && x < static_cast<double>(columns - 1) &&
              y < static_cast<double>(rows - 1))) {
            continue;
        }
        const auto column = static_cast<std::size_t>(x);
        const auto row = static_cast<std::size_t>(y);
        const double right = x - static_cast<double>(column);
        const double down = y - static_cast<double>(row);
        const std::array carried{1.0, carry == Carry::value ? splat.value : splat.color.red,
                                 splat.color.green, splat.color.blue};
        for (std::size_t plane = 0; plane < planes; ++plane) {
            const double amount = carried[plane] * splat.weight * cells_per_unit;
            float* cell = &planes_[plane][row * columns + column];
            cell[0] += static_cast<float>(amount * (1 - right) * (1 - down));
            cell[1] += static_cast<float>(amount * right * (1 - down));
            cell[columns] += static_cast<float>(amount * (1 - right) * down);
            cell[columns + 1] += static_cast<float>(amount * right * down);
        }
    }
    for (std::vector<float>& plane : planes_) {
        plane = blur_and_turn(blur_and_turn(plane, columns, taps), height_, taps);
    }
}

Color SplatSums::color(std::size_t cell) const noexcept {
    const auto part = [&](std::size_t plane) {
        return std::clamp(planes_[plane][cell] / density(cell), 0.0, 1.0);
    };
    return {part(1), part(2), part(3)};
}

double SplatSums::greatest() const noexcept {
    return planes_.empty() ? 0 : std::ranges::max(planes_.front());
}

std::size_t SplatSums::cell_at(Point at) const noexcept {
    const auto step = [](double share, int steps) {
        return std::clamp(static_cast<int>(share * steps), 0, steps - 1);
    };
    return step((at.y - area_.y) / area_.height, height_) * width_ +
           step((at.x - area_.x) / area_.width, width_);
}

}  // namespace terascope::viz
