#include "viz/display/opengl.hpp"

#include <GL/glx.h>

#include "transport/support/error.hpp"

namespace terascope::viz {

namespace {

/// It stays open: a server may reset when its last client leaves, and the driver is loaded only once.
Display* open_display() {
    static Display* display = nullptr;
    display = display != nullptr ? display : XOpenDisplay(nullptr);
    return display;
}

}  // namespace

bool connect_to_display() {
    return open_display() != nullptr;
}

void require_opengl() {
    Display* const display = open_display();
    const char* extensions = display != nullptr && glXQueryExtension(display, nullptr, nullptr) != 0
                                 ? glXQueryExtensionsString(display, XDefaultScreen(display))
                                 : nullptr;
    if (extensions == nullptr ||
        std::string_view(extensions).find("GLX_ARB_create_context") == std::string_view::npos) {
        transport::fail(
            "This pane needs OpenGL 3.2, which the display does not offer. Mesa (libgl1-mesa-dri) provides "
            "it.");
    }
}

}  // namespace terascope::viz
