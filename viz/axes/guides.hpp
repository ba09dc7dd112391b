#pragma once

#include "viz/axes/axis.hpp"
#include "viz/paint/color_map.hpp"
#include "viz/paint/painter.hpp"

namespace terascope::viz {

inline constexpr double tick_text_size = 11;
inline constexpr double title_text_size = 12;

enum class Side : std::uint8_t { left, bottom, right };

/// The most ticks whose labels fit along `length` points.
[[nodiscard]] std::vector<Tick> fitting_ticks(const Axis& axis, double length, bool upright);

/// The room that `draw_axis` takes beside a plot whose side is about `length` long.
[[nodiscard]] double axis_margin(const Axis& axis, Side side, double length);

/// Draws the line, ticks, labels and title along one side of `plot`, rising to the right or upwards.
void draw_axis(Painter& painter, const Theme& theme, const Axis& axis, Rect plot, Side side);
void draw_grid_lines(Painter& painter, const Theme& theme, const Axis& axis, Rect plot, Side side);

/// The same along any line in a picture, such as the edge of a 3-D box. Labels go towards `outward`.
/// A label that would touch one in `taken` is left out, and the others are added to it.
void draw_slanted_axis(Painter& painter, const Theme& theme, const Axis& axis, Point from, Point to,
                       Point outward, std::vector<Rect>* taken = nullptr);
/// The ticks that it draws on a line of that length and direction.
[[nodiscard]] std::vector<Tick> slanted_axis_ticks(const Axis& axis, Point along);
/// Adds `box` to `taken` unless it touches one of them, and says whether it did.
bool claim_room(std::vector<Rect>& taken, Rect box);

/// Takes its room off the right of `area`, and draws an upright numbered bar there.
void draw_color_bar(Painter& painter, const Theme& theme, const ColorMap& map, const Axis& axis, Rect& area);
/// The room that it takes off an area of that height.
[[nodiscard]] double color_bar_width(const Axis& axis, double height);

/// Text that runs away from `at` in the direction `outward`, and stays level.
void draw_label_towards(Painter& painter, Point at, Point outward, std::string_view text, TextStyle style);

}  // namespace terascope::viz
