#include <fmt/core.h>

#include "app/cli/options.hpp"
#include "app/main/ask.hpp"
#include "app/main/commands.hpp"
#include "app/main/printing.hpp"
#include "mining/snap/snap.hpp"
#include "transport/support/encoding.hpp"
#include "transport/support/error.hpp"
#include "transport/support/words.hpp"
#include "transport/writers/table_writer.hpp"

namespace terascope::app {
namespace {

std::string table_ending_problem(const std::string& path) {
    try {
        std::ignore = transport::table_format_of(path);
        return {};
    } catch (const transport::Error& error) {
        return error.what();
    }
}

void print_snap(const mining::Snap& snap, const mining::SnapOptions& options, double seconds) {
    using transport::with_commas;
    const std::string sample =
        fmt::format(", a sample of {} with seed {},", with_commas(snap.rows), options.seed);
    fmt::print("Wrote {} row{}{} to {} in {:.3f} s\n", with_commas(snap.written),
               snap.written == 1 ? "" : "s", snap.written < snap.rows ? sample : "", options.output, seconds);
}

}  // namespace

void add_snap_command(CLI::App& program) {
    struct Options : SourceOptions {
        std::vector<std::string> columns;
        mining::SnapOptions snap;
        bool json = false;
    };
    const auto options = std::make_shared<Options>();
    CLI::App& command =
        *program.add_subcommand("snap", "Write the selected rows, or a sample of them, to a file");
    add_source_options(command, *options);
    add_column_list(command, "--columns", options->columns, "Columns or expressions (default: all)");
    command.add_option("--sample", options->snap.sample, "Write N rows, drawn uniformly")
        ->type_name("N")
        ->check(CLI::Range(std::int64_t{1}, std::numeric_limits<std::int64_t>::max()).description(""));
    command.add_option("--seed", options->snap.seed, "The same seed draws the same sample")
        ->capture_default_str();
    command.add_option("-o,--output", options->snap.output, "The file to write: .csv, .h5 or .fits")
        ->type_name("FILE")
        ->required()
        ->check(table_ending_problem);
    command.add_flag("--units", options->snap.units_in_header,
                     "Put units in a CSV's header, as in \"SST [K]\"");
    command.add_flag("--json", options->json, "Print JSON");
    command.callback([options] {
        mining::Reply reply =
            ask(options->launch, snap_query(options->scope, options->columns, options->snap));
        const auto snap = transport::decode<mining::Snap>(std::move(reply.result));
        if (options->json) {
            print_json({{"rows", snap.rows},
                        {"written", snap.written},
                        {"columns", snap.columns},
                        {"seconds", reply.seconds}});
        } else {
            print_snap(snap, options->snap, reply.seconds);
        }
    });
}

}  // namespace terascope::app
