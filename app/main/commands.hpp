#pragma once

#include <CLI/App.hpp>

namespace terascope::app {

void add_info_command(CLI::App& program);
void add_map_command(CLI::App& program);

}  // namespace terascope::app
