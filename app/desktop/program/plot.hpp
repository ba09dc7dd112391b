#pragma once

#include "app/cli/options.hpp"

namespace terascope::app {

struct PlotOptions {
    std::string kind;
    SourceOptions source;
    std::vector<std::string> columns;
    std::string color;
    std::string selection;
    std::vector<std::string> settings;  ///< NAME=VALUE.
    std::string size = "1600x1000";
    double scale = 0;
    bool dark = false;
    std::string output;
};

/// Draws one pane into a file. Throws transport::Error.
void plot(const PlotOptions& options);

}  // namespace terascope::app
