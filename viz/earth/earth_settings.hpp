#pragma once

#include "viz/earth/sphere/map_view.hpp"
#include "viz/pane/pane.hpp"

namespace terascope::viz {

[[nodiscard]] Settings earth_settings();

/// As Pane::choose. The columns asked for are the colour; or longitude and latitude; or all three.
void choose_earth_columns(Pane& pane, const Suggestion& suggestion);

[[nodiscard]] MapShape shape_for(const Region& shown, const Settings& settings);

/// `region`, with those of its sides that the user has given limits for.
[[nodiscard]] Region within_limits(Region region, const Settings& settings);

}  // namespace terascope::viz
