#pragma once

#include <CLI/App.hpp>

namespace terascope::app {

void add_info_command(CLI::App& program);
void add_map_command(CLI::App& program);
void add_snap_command(CLI::App& program);
void add_grid_command(CLI::App& program);

/// --repeat, and --json, which prints the time taken.
inline void add_timing_options(CLI::App& command, unsigned& repeat, bool& json) {
    command.add_option("--repeat", repeat, "Compute it N times and report the best time")
        ->check(CLI::Range(1, 1000));
    command.add_flag("--json", json, "Print JSON");
}

}  // namespace terascope::app
