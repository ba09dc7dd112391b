#pragma once

#include <cstdint>
#include <string>

#include "viz/paint/geometry.hpp"

namespace terascope::viz {

/// A `press` is followed either by `drag`s and a `release`, or, if the pointer stayed put, by a
/// `click` or `double_click`.
struct Event {
    enum class Type : std::uint8_t { move, leave, press, drag, release, click, double_click, wheel, key };
    enum class Button : std::uint8_t { left, middle, right };

    Type type = Type::move;
    Point at;    ///< In the pane's points.
    Point from;  ///< Where the button went down.
    Point step;  ///< How far a drag went since its last event.
    Button button = Button::left;
    double wheel = 0;  ///< Notches; above 0 is away from the user, which zooms in.
    std::string key;   ///< "a", "+", "left", "page-down", "home".
    bool shift = false;
    bool control = false;
};

}  // namespace terascope::viz
