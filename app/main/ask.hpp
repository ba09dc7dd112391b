#pragma once

#include "app/client/back_end.hpp"

namespace terascope::app {

/// Starts a back end and waits for its answer, with a progress bar if standard error is a terminal.
/// With `repeat` above 1 the query is computed that many times, and `seconds` is the best.
/// Throws transport::Error if the query fails.
[[nodiscard]] mining::Reply ask(const LaunchOptions& launch, const mining::Query& query, unsigned repeat = 1);

}  // namespace terascope::app
