#pragma once

#include "viz/paint/image.hpp"

namespace terascope::app {

/// Throws transport::Error if more than a few pixels differ clearly, and then leaves NAME.actual.png
/// and NAME.difference.png in the current folder. With `renew` it replaces such a baseline instead.
void compare_with_baseline(const viz::Image& actual, const std::filesystem::path& baseline, bool renew);

}  // namespace terascope::app
