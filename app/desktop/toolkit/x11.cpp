// Xlib's macros break other headers, so this file comes last in its folder's unit.
#include "app/desktop/toolkit/x11.hpp"

#include <algorithm>
#include <cmath>

#include "viz/axes/numbers.hpp"

#include <FL/x.H>
#include <cairo-xlib.h>

namespace terascope::app {
namespace {

cairo_surface_t* surface_of_pixels(const viz::Image& image) {
    auto* bytes = reinterpret_cast<unsigned char*>(const_cast<std::uint32_t*>(image.pixels.data()));
    return cairo_image_surface_create_for_data(bytes, CAIRO_FORMAT_RGB24, image.width, image.height,
                                               image.width * 4);
}

/// Releases both surfaces.
void copy_surface(cairo_surface_t* from, int x, int y, cairo_surface_t* to) {
    cairo_t* cairo = cairo_create(to);
    cairo_set_source_surface(cairo, from, -x, -y);
    cairo_set_operator(cairo, CAIRO_OPERATOR_SOURCE);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(to);
    cairo_surface_destroy(from);
}

}  // namespace

double display_scale() {
    fl_open_display();
    const char* dots_per_inch = XGetDefault(fl_display, "Xft", "dpi");
    return std::clamp(
        std::round(viz::parse_number(dots_per_inch != nullptr ? dots_per_inch : "").value_or(96) / 24) / 4,
        1.0, 4.0);
}

void put_image(const viz::Image& image) {
    if (!image.pixels.empty()) {
        copy_surface(
            surface_of_pixels(image), 0, 0,
            cairo_xlib_surface_create(fl_display, fl_window, fl_visual->visual, image.width, image.height));
    }
}

viz::Image read_window(const Fl_Window& window, int x, int y, int width, int height) {
    viz::Image image(width, height);
    copy_surface(
        cairo_xlib_surface_create(fl_display, fl_xid(&window), fl_visual->visual, window.w(), window.h()), x,
        y, surface_of_pixels(image));
    for (std::uint32_t& pixel : image.pixels) {
        pixel |= 0xff000000U;
    }
    return image;
}

}  // namespace terascope::app
