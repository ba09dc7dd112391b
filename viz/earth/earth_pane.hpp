#pragma once

#include "viz/pane/pane.hpp"

namespace terascope::viz {

/// EarthView: a column on a globe or a flat map of the Earth or the sky, at one time and one level.
[[nodiscard]] std::unique_ptr<Pane> make_earth_pane();

/// Whether the table has latitude and longitude, or right ascension and declination.
[[nodiscard]] bool has_places(const transport::Table& table);

}  // namespace terascope::viz
