#pragma once

#include "viz/paint/color.hpp"

namespace terascope::viz {

struct Theme {
    bool dark = false;
    Color background;  ///< Of a pane.
    Color surface;     ///< Of the window around the panes.
    Color text;
    Color muted;      ///< Tick labels, units and notes.
    Color line;       ///< Axes and coastlines.
    Color grid;       ///< Grid lines and borders.
    Color accent;     ///< Data in one colour, and what is active.
    Color selection;  ///< Brushes.
    Color whole;      ///< All rows, behind a selection.
    Color error;

    bool operator==(const Theme&) const = default;
};

inline constexpr Theme light_theme{.background = Color::hex(0xffffff),
                                   .surface = Color::hex(0xf2f4f7),
                                   .text = Color::hex(0x1b2230),
                                   .muted = Color::hex(0x5d6778),
                                   .line = Color::hex(0x8791a1),
                                   .grid = Color::hex(0xe0e4ea),
                                   .accent = Color::hex(0x2563d6),
                                   .selection = Color::hex(0xe8710a),
                                   .whole = Color::hex(0xb9c0cb),
                                   .error = Color::hex(0xc4281f)};

inline constexpr Theme dark_theme{.dark = true,
                                  .background = Color::hex(0x1a1e26),
                                  .surface = Color::hex(0x101319),
                                  .text = Color::hex(0xe6e9ef),
                                  .muted = Color::hex(0x9aa4b5),
                                  .line = Color::hex(0x6b7587),
                                  .grid = Color::hex(0x2d333f),
                                  .accent = Color::hex(0x6aa1ff),
                                  .selection = Color::hex(0xffa040),
                                  .whole = Color::hex(0x515a6a),
                                  .error = Color::hex(0xff7b72)};

}  // namespace terascope::viz
