#include <fmt/core.h>
#include <unistd.h>

#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cstring>

#include "app/cli/options.hpp"
#include "app/client/process.hpp"
#include "app/main/commands.hpp"

namespace {

/// Whatever draws is another program, so that the text commands load neither VTK nor FLTK.
int hand_over_to_the_window(char** argv) {
    const auto window = terascope::app::sibling_program("terascope-window");
    ::execv(window.c_str(), argv);
    fmt::print(
        stderr,
        "Cannot start {}: {}.\nA build without the window has only the commands in terascope --help.\n",
        window.string(), std::strerror(errno));
    return 1;
}

}  // namespace

int main(int argc, char** argv) try {
    namespace app = terascope::app;
    CLI::App program("TeraScope: visual data mining of very large scientific tables.", "terascope");
    program.set_version_flag("--version", "TeraScope " TERASCOPE_VERSION);
    program.footer(
        "Pictures:\n"
        "  terascope [SOURCE... | SESSION]      Open the window; with nothing, on a synthetic demo\n"
        "  terascope plot PANE SOURCE... -o F   Draw one pane into a file\n"
        "  terascope script FILE                Drive the window from a text file");
    app::add_info_command(program);
    app::add_map_command(program);
    app::add_grid_command(program);
    app::add_snap_command(program);

    const std::string first = argc > 1 ? argv[1] : "";
    const auto commands = program.get_subcommands([&](CLI::App* command) {
        command->footer("");
        return command->get_name() == first;
    });
    if (commands.empty() && first != "--help" && first != "-h" && first != "--version") {
        return hand_over_to_the_window(argv);
    }
    return app::run_command_line(program, argc, argv);
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
