#pragma once

#include "viz/density/coloring.hpp"

namespace terascope::viz {

/// How many rows' lines pass through each pixel between the axes, as Cells whose `x` counts pixels
/// from the left and whose `y` counts them from the foot. The unit is rows per hundredth of the height.
/// Each of `pairs` is the histogram of an axis and the next, and a cell's rows spread evenly over it.
[[nodiscard]] Cells band_density(std::span<const Axis> axes, std::span<const Cells> pairs, int width,
                                 int height);

/// The scale of that density.
[[nodiscard]] Axis band_scale(const Settings& settings, const Cells& density, bool weighted);

/// A map for counts, drawn out at its foot and fading there, so that sparse bands show as sparse.
[[nodiscard]] ColorMap band_colors(const ColorMap& map, double faintest = 0.4);

/// Clear where no line passes, and never quite clear where one does.
[[nodiscard]] Image band_image(const Cells& density, const Shading& shading);

}  // namespace terascope::viz
