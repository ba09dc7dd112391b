#pragma once

#include "viz/density/coloring.hpp"
#include "viz/scatter/frame.hpp"

namespace terascope::viz {

/// By how much to join cells along x and y, so that sparse rows make a density and not a dust.
[[nodiscard]] std::pair<std::uint32_t, std::uint32_t> smoothing(const Cells& cells, std::uint64_t rows,
                                                                Size plot);

/// The histogram of the rows in view along one axis.
[[nodiscard]] Layers marginal_of(const Layers& layers, const Frame& frame, bool along_x);

void draw_density(Painter& painter, const Frame& frame, const Layers& layers, const Shading& shading,
                  double scale);
void draw_marginals(Painter& painter, const Frame& frame, const Layers& layers, Color color,
                    const Theme& theme);
void draw_histogram(Painter& painter, const Frame& frame, const Layers& layers, const Shading& shading);

}  // namespace terascope::viz
