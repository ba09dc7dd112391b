#pragma once

#include <memory>
#include <string_view>

#include "transport/table/source.hpp"

namespace terascope::transport {

/// A seeded, climate-like grid that is generated as it is read: "demo:" has 35 million rows, and
/// "demo:ROWS" about that many. Throws Error for any other text after the colon.
[[nodiscard]] std::shared_ptr<const Source> open_demo(std::string_view location);

}  // namespace terascope::transport
