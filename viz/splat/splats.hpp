#pragma once

#include <span>
#include <vector>

#include "viz/paint/color.hpp"
#include "viz/paint/image.hpp"
#include "viz/scene/camera.hpp"

namespace terascope::viz {

/// Some rows that lie close together.
struct Splat {
    Vector place;
    double weight = 1;
    Color color;       ///< Of their categories.
    double value = 0;  ///< Their mean, as a fraction of the colour bar.
};

/// Gaussian splats, summed along each line of sight. In a parallel projection a round Gaussian looks
/// the same wherever it is, so the sum is one blur of the projected centres: it needs no sorting, and its
/// cost hardly depends on the size of a splat.
class SplatSums {
public:
    /// What is summed beside the weight.
    enum class Carry : std::uint8_t { nothing, value, color };

    SplatSums() = default;
    /// `sigma` is in the scene's units. The sums cover `area` with about `most_cells` cells at most.
    SplatSums(std::span<const Splat> splats, Carry carry, const Projection& projection, Rect area,
              double sigma, double most_cells);

    [[nodiscard]] int width() const noexcept { return width_; }
    [[nodiscard]] int height() const noexcept { return height_; }
    /// Weight to a square unit of the scene.
    [[nodiscard]] double density(std::size_t cell) const noexcept { return planes_.front()[cell]; }
    /// Weighted means, for a cell with some density.
    [[nodiscard]] double value(std::size_t cell) const noexcept { return planes_[1][cell] / density(cell); }
    [[nodiscard]] Color color(std::size_t cell) const noexcept;
    [[nodiscard]] double greatest() const noexcept;
    /// `at` must lie in the area.
    [[nodiscard]] std::size_t cell_at(Point at) const noexcept;

private:
    Rect area_;
    int width_ = 0;
    int height_ = 0;
    std::vector<std::vector<float>> planes_;
};

}  // namespace terascope::viz
