#pragma once

#include <span>
#include <vector>

#include "viz/paint/theme.hpp"
#include "viz/scene/scene.hpp"

namespace terascope::viz {

/// One pair's histogram, on a unit square of the floor.
struct Terrain {
    Vector corner;
    unsigned bins = 0;
    std::vector<float> heights;  ///< From 0 to 1, at [x_bin * bins + y_bin].
    /// Where all rows lie, if `heights` is of a selection; otherwise empty.
    std::vector<float> footprint;
    Color color;

    /// At a place on the square, from 0 to 1 each way.
    [[nodiscard]] float height_at(double x, double y) const;
};

enum class Height : std::uint8_t { root, linear, log };

/// From 0 for an empty bin to 1 for the fullest.
[[nodiscard]] std::vector<float> heights_of(std::span<const double> counts, Height scale);

/// Replaces what the scene holds. A height of 1 stands `relief` high; with 0 all is flat and unlit.
void build_terrains(Scene& scene, std::span<const Terrain> terrains, double relief, const Theme& theme);

}  // namespace terascope::viz
