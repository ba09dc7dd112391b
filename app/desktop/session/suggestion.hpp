#pragma once

#include "mining/algorithms/teramap.hpp"

namespace terascope::app {

/// The columns of a table that a first look takes in: the numeric ones, up to a few hundred.
[[nodiscard]] std::vector<std::string> surveyed_columns(const transport::Table& table);

/// As viz::Suggestion::ranked, from the correlations of the surveyed columns.
[[nodiscard]] std::vector<std::string> telling_columns(const mining::TeraMap& map);

}  // namespace terascope::app
