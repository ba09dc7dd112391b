#pragma once

namespace terascope::viz {

/// Connects to $DISPLAY, and says whether that worked.
[[nodiscard]] bool connect_to_display();

/// Throws transport::Error unless the display offers OpenGL. Without it VTK would end the program.
void require_opengl();

}  // namespace terascope::viz
