#pragma once

#include "viz/paint/image.hpp"

class Fl_Window;

namespace terascope::app {

/// Pixels to a point, from Xft.dpi, in quarters.
[[nodiscard]] double display_scale();

/// Copies an opaque image to the corner of what FLTK is drawing.
void put_image(const viz::Image& image);

[[nodiscard]] viz::Image read_window(const Fl_Window& window, int x, int y, int width, int height);

}  // namespace terascope::app
