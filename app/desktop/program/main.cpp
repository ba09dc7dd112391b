#include <CLI/CLI.hpp>

#include "app/desktop/program/display.hpp"
#include "app/desktop/program/plot.hpp"
#include "viz/display/opengl.hpp"
#include "viz/pane/kinds.hpp"

namespace terascope::app {
namespace {

void ensure_display() {
    if (!viz::connect_to_display()) {
        start_private_display();
    }
}

void add_plot(CLI::App& program, PlotOptions& options) {
    std::vector<std::string> kinds;
    for (const viz::PaneKind& kind : viz::pane_kinds()) {
        kinds.push_back(kind.name);
    }
    CLI::App& command = *program.add_subcommand("plot", "Draw one pane into a PNG, PDF or SVG file");
    command.add_option("PANE", options.kind, "What to draw")->required()->check(CLI::IsMember(kinds));
    add_source_options(command, options.source);
    add_column_list(command, "--columns", options.columns,
                    "The columns to draw; by default the most telling");
    command.add_option("--color", options.color, "The column whose mean gives the colour");
    command.add_option("--select", options.selection,
                       "Show the rows that pass this filter against the whole");
    command.add_option("--set", options.settings, "A setting of the pane, as NAME=VALUE")
        ->allow_extra_args(false);
    command.add_option("--size", options.size, "In pixels")->capture_default_str();
    command.add_option("--scale", options.scale, "Pixels to a point of text")->check(CLI::Range(0.5, 40.0));
    command.add_flag("--dark", options.dark, "Use the dark theme");
    command.add_option("-o,--output", options.output, "A .png, .pdf or .svg file")->required();
    command.callback([&options] {
        ensure_display();
        plot(options);
    });
}

}  // namespace
}  // namespace terascope::app

int main(int argc,
         char** argv) {  // NOLINT(bugprone-exception-escape): only a mistake in the options above throws.
    CLI::App program("Visual data mining of very large scientific data", "terascope");
    terascope::app::PlotOptions plot_options;
    terascope::app::add_plot(program, plot_options);
    return terascope::app::run_command_line(program, argc, argv);
}
