#pragma once

#include "viz/pane/pane.hpp"

namespace terascope::viz {

/// The TeraSnap: a sortable table of the selected rows, fetched a page at a time.
[[nodiscard]] std::unique_ptr<Pane> make_rows_pane();

}  // namespace terascope::viz
