#pragma once

#include "viz/earth/data/layer.hpp"
#include "viz/earth/sphere/map_view.hpp"

namespace terascope::viz {

/// The point that is drawn at `at`, or very near it; or null.
[[nodiscard]] const Layer::Row* row_at(const Layer::Picture& picture, const MapView& view, Point at);
/// The cell with rows that is drawn there.
[[nodiscard]] std::optional<std::uint32_t> cell_at(const Layer::Picture& picture, const MapView& view,
                                                   Point at);

/// What Pane::read_out and Pane::note say of a map.
[[nodiscard]] std::string map_read_out(const Layer::Picture& picture, const MapView& view, Point at, bool sky,
                                       bool weighted);
[[nodiscard]] std::string map_note(const Layer::Picture& picture, const mining::Scope& scope, bool windowed);

}  // namespace terascope::viz
