#pragma once

namespace terascope::app {

/// Starts an Xvfb that admits only this process and ends with it, however that ends, and makes it
/// $DISPLAY. Call it on the main thread, before any other starts. Throws transport::Error.
void start_private_display();

}  // namespace terascope::app
