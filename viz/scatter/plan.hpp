#pragma once

#include "viz/scatter/picture.hpp"

namespace terascope::viz {

[[nodiscard]] Settings scatter_settings();

/// Lays the pane out, from nothing that a grid's answer could change. `choices` are x and y, and
/// `profiles` has two for each: of what is binned, and of the column itself.
[[nodiscard]] Frame plan_frame(const Pane& pane, Rect area, std::span<const AxisChoice> choices,
                               std::span<const mining::Profile> profiles, const Coloring& coloring);

/// A bin for each pixel, or a histogram's bins for so many rows. `depth` is Coloring::depth.
[[nodiscard]] std::vector<mining::GridAxis> plan_bins(const Pane& pane, const Frame& frame,
                                                      std::uint64_t rows, std::size_t depth);

/// The rows within the first two axes that have a value on any third.
[[nodiscard]] mining::Query points_in_view(const Context& context, std::span<const Axis> axes,
                                           std::uint64_t limit);

/// The colours of counts: the density map, or shades of the colour of `r`. The share `palest`
/// is left out, for marks that need more contrast.
[[nodiscard]] ColorMap count_colors(const Settings& settings, const Theme& theme, double r, double palest);

/// `whole_r` is NaN unless `r` is that of a selection.
void draw_correlation(Painter& painter, const Theme& theme, const Frame& frame, double r, double whole_r);

/// What the cell or bar under the pointer holds.
[[nodiscard]] std::string cell_text(const Frame& frame, const Layers& layers, const Coloring& coloring,
                                    Point at, bool weighted);

}  // namespace terascope::viz
