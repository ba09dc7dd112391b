#include <fmt/core.h>

#include "app/cli/options.hpp"
#include "app/main/ask.hpp"
#include "app/main/commands.hpp"
#include "app/main/printing.hpp"
#include "mining/grid/grid.hpp"
#include "transport/support/encoding.hpp"
#include "transport/support/words.hpp"

namespace terascope::app {
namespace {

struct GridOptions : SourceOptions {
    std::vector<std::string> by;
    std::vector<std::string> bins;
    std::vector<std::string> ranges;
    std::string mean;
    std::string output;
    unsigned repeat = 1;
    bool json = false;
};

/// "0:1", where a side that is left out comes from the data.
void set_range(mining::GridAxis& axis, const std::string& text) {
    const std::size_t colon = text.find(':');
    const auto read = [](const std::string& side, double& edge) {
        return side.empty() || (CLI::detail::lexical_cast(side, edge) && std::isfinite(edge));
    };
    if (colon == std::string::npos || !read(text.substr(0, colon), axis.low) ||
        !read(text.substr(colon + 1), axis.high) || axis.low >= axis.high) {
        throw CLI::ValidationError("--range",
                                   fmt::format(R"(write LOW:HIGH with LOW below HIGH, not "{}")", text));
    }
}

std::vector<mining::GridAxis> axes_of(const GridOptions& options) {
    const std::size_t count = options.by.size();
    if (count == 0 || count > 3) {
        throw CLI::ValidationError("--by", "name one, two or three columns");
    }
    if (options.bins.size() > 1 && options.bins.size() != count) {
        throw CLI::ValidationError("--bins", "give one number, or one for each column of --by");
    }
    if (!options.ranges.empty() && options.ranges.size() != count) {
        throw CLI::ValidationError("--range",
                                   R"(give one for each column of --by; ":" takes a column's own)");
    }
    std::vector<mining::GridAxis> axes;
    for (std::size_t index = 0; index < count; ++index) {
        mining::GridAxis& axis =
            axes.emplace_back(mining::GridAxis{options.by[index], count == 3 ? 128U : 1024U});
        if (!options.bins.empty()) {
            const std::string& text = options.bins[std::min(index, options.bins.size() - 1)];
            if (!CLI::detail::lexical_cast(text, axis.bins) || axis.bins == 0) {
                throw CLI::ValidationError("--bins", fmt::format(R"("{}" is not a number of bins)", text));
            }
        }
        if (!options.ranges.empty()) {
            set_range(axis, options.ranges[index]);
        }
    }
    return axes;
}

void run_grid(const GridOptions& options) {
    const auto axes = axes_of(options);
    mining::GridView view{{0, 1, 2}, options.mean};
    view.axes.resize(axes.size());
    mining::Reply reply =
        ask(options.launch, grid_query(options.scope, axes, {view}, options.output, false), options.repeat);
    const auto grids = transport::decode<mining::Grids>(std::move(reply.result));
    const mining::Grid& grid = grids.views.front();

    Json json{
        {"rows", grids.rows}, {"binned", grid.binned}, {"outside", grid.outside}, {"seconds", reply.seconds}};
    std::vector<std::vector<std::string>> lines{{}, {"Axis", "Bins", "From", "To"}};
    for (const mining::GridAxis& axis : grid.axes) {
        json["axes"].push_back(
            {{"name", axis.column}, {"bins", axis.bins}, {"low", axis.low}, {"high", axis.high}});
        lines.push_back({axis.column, std::to_string(axis.bins), fmt::format("{:.9g}", axis.low),
                         fmt::format("{:.9g}", axis.high)});
    }
    if (options.json) {
        print_json(json);
        return;
    }
    using transport::with_commas;
    fmt::print("{} of {} rows binned in {:.3f} s; {} lie outside\n", with_commas(grid.binned),
               with_commas(grids.rows), reply.seconds, with_commas(grid.outside));
    print_aligned("<>>>", std::move(lines));
}

}  // namespace

void add_grid_command(CLI::App& program) {
    const auto options = std::make_shared<GridOptions>();
    CLI::App& command = *program.add_subcommand(
        "grid", "Count rows, or average a column, in equal bins of up to three columns");
    add_source_options(command, *options);
    add_column_list(command, "--by", options->by, "The axes: columns or expressions");
    command.get_option("--by")->required();
    add_column_list(command, "--bins", options->bins,
                    "Bins on each axis (default: 1024, or 128 for three axes)");
    add_column_list(command, "--range", options->ranges,
                    "LOW:HIGH for each axis (default: its minimum and maximum)");
    command.add_option("--mean", options->mean, "A column to average in each bin")->type_name("COLUMN");
    add_timing_options(command, options->repeat, options->json);
    command.add_option("-o,--output", options->output, "Write the grid as NetCDF")->type_name("FILE");
    command.callback([options] { run_grid(*options); });
}

}  // namespace terascope::app
