#pragma once

#include "app/cli/options.hpp"

namespace terascope::app {

struct ScriptOptions {
    std::vector<std::string> lines;
    std::string path;
    LaunchOptions launch;
    bool renew = false;  ///< Replace the baselines that do not match.
    bool show = false;   ///< On $DISPLAY as it is, and not on a private one.
    /// Reads the words after `open` as the command line would.
    std::function<mining::Scope(const std::vector<std::string>&)> parse_source;
};

/// Runs the script in a window on $DISPLAY. Throws transport::Error, naming the line, at the first failure.
void run_script(const ScriptOptions& options);

}  // namespace terascope::app
