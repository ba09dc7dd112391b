#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/client/back_end.hpp"
#include "mining/query/query.hpp"

namespace CLI {
class App;
}

namespace terascope::app {

/// What every command that reads a source takes.
struct SourceOptions {
    mining::Scope scope;
    LaunchOptions launch;
};

/// Adds SOURCE..., --table, --where, --ranks and the rest. `options` must outlive `command`.
void add_source_options(CLI::App& command, SourceOptions& options, bool source_required = true);

/// Adds --ranks, --threads and --memory alone.
void add_launch_options(CLI::App& command, LaunchOptions& options);

/// Adds an option that takes "a,b,atan2(y, x)".
void add_column_list(CLI::App& command, const std::string& flag, std::vector<std::string>& columns,
                     const std::string& help);

/// Parses the arguments, which runs the chosen command's callback, and returns the exit status: 0
/// done, 1 failed, 2 wrong usage. An exception becomes a message on standard error.
[[nodiscard]] int run_command_line(CLI::App& program, int argc, char** argv);

}  // namespace terascope::app
