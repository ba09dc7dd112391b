#include <CLI/CLI.hpp>

#include "app/desktop/program/display.hpp"
#include "app/desktop/program/plot.hpp"
#include "app/desktop/script/script.hpp"
#include "app/desktop/script/words.hpp"
#include "app/desktop/toolkit/frame.hpp"
#include "transport/support/allocator.hpp"
#include "transport/support/error.hpp"
#include "viz/display/opengl.hpp"
#include "viz/pane/kinds.hpp"

namespace terascope::app {
namespace {

void require_display() {
    if (!viz::connect_to_display()) {
        transport::fail(
            "Cannot open the window: there is no display. Use ssh -X, or draw into a file with terascope "
            "plot.");
    }
}

mining::Scope parse_source(const std::vector<std::string>& words) {
    CLI::App line;
    SourceOptions options;
    add_source_options(line, options);
    try {
        line.parse(std::vector(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& mistake) {
        transport::fail("{}.", mistake.what());
    }
    return options.scope;
}

void add_script(CLI::App& program, ScriptOptions& options) {
    CLI::App& command = *program.add_subcommand("script", "Drive the window from a text file");
    command.add_option("FILE", options.path, "The script")->required();
    command.add_flag("--renew", options.renew, "Replace the baselines that do not match")
        ->envname("TERASCOPE_RENEW");
    command.add_flag("--show", options.show, "Use this display, and not a private one");
    add_launch_options(command, options.launch);
    command.callback([&options] {
        options.lines = read_script(options.path);
        options.parse_source = parse_source;
        if (!options.show) {
            start_private_display();
        }
        require_display();
        run_script(options);
    });
}

void run_window(const SourceOptions& options, double scale) {
    require_display();
    BackEnd back_end(options.launch);
    Desk desk(back_end, Preferences::of_user(), prepare_toolkit());
    desk.open(options.scope);  // The back end works on it while the window comes up.
    Frame(desk, scale).run();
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
        if (!viz::connect_to_display()) {
            start_private_display();
        }
        plot(options);
    });
}

int run_program(int argc, char** argv) {
    CLI::App program("Visual data mining of very large scientific data", "terascope");
    PlotOptions plot_options;
    ScriptOptions script_options;
    SourceOptions source;
    double scale = 0;
    const std::string_view first = argc > 1 ? argv[1] : "";
    if (first == "plot") {
        add_plot(program, plot_options);
    } else if (first == "script") {
        add_script(program, script_options);
    } else {
        add_source_options(program, source, false);
        program.add_option("--scale", scale, "Pixels to a point; by default from Xft.dpi")
            ->check(CLI::Range(1.0, 4.0))
            ->envname("TERASCOPE_SCALE");
        program.callback([&] { run_window(source, scale); });
    }
    return run_command_line(program, argc, argv);
}

}  // namespace
}  // namespace terascope::app

// NOLINTNEXTLINE(bugprone-exception-escape): only a mistake in declaring the options throws.
int main(int argc, char** argv) {
    terascope::transport::keep_freed_memory();
    return terascope::app::run_program(argc, argv);
}
