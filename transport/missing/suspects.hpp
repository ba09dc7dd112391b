#pragma once

#include <vector>

#include "transport/table/source.hpp"

namespace terascope::transport {

/// A note for each value that looks like an undeclared marker of missing data: one of the usual
/// markers, far from the rest of its column. It reads a bounded sample of the number columns.
[[nodiscard]] std::vector<Note> suspect_markers(const Source& source);

}  // namespace terascope::transport
