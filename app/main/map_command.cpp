#include <fmt/core.h>

#include "app/cli/options.hpp"
#include "app/main/ask.hpp"
#include "app/main/commands.hpp"
#include "app/main/printing.hpp"
#include "mining/algorithms/teramap.hpp"
#include "transport/support/encoding.hpp"
#include "transport/support/words.hpp"
#include "transport/table/calendar.hpp"

namespace terascope::app {
namespace {

Json json_of(const mining::TeraMap& map, double seconds) {
    Json json{{"rows", map.rows},         {"seconds", seconds},       {"bins", map.bins},
              {"weighted", map.weighted}, {"columns", Json::array()}, {"pairs", Json::array()}};
    for (const mining::ColumnStatistics& column : map.columns) {
        Json& entry = json["columns"].emplace_back(app::json_of(column.column));
        entry.update({{"count", column.count},
                      {"missing", column.missing},
                      {"min", column.min},
                      {"max", column.max},
                      {"mean", column.mean},
                      {"std", column.deviation}});
        if (!column.exact_min.empty()) {
            entry.update({{"min", Json::parse(column.exact_min)},
                          {"max", Json::parse(column.exact_max)},
                          {"exact_min", column.exact_min},
                          {"exact_max", column.exact_max}});
        }
    }
    Json& pairs = json["pairs"];
    for (const mining::PairStatistics& pair : map.pairs) {
        pairs.push_back({{"x", map.columns[pair.x].column.name},
                         {"y", map.columns[pair.y].column.name},
                         {"count", pair.count},
                         {"r", pair.r},
                         {"mutual_information", pair.mutual_information}});
    }
    return json;
}

/// With enough digits to tell the column's values apart.
std::string value_text(double value, const mining::ColumnStatistics& about, const std::string& exact = {}) {
    if (!std::isfinite(value)) {
        return "-";
    }
    if (about.column.kind == transport::Kind::date) {
        if (const auto units = transport::TimeUnits::parse(about.column.units, about.column.calendar)) {
            return units->format(value).substr(0, std::string_view("2000-01-01T00:00:00").size());
        }
    }
    value =
        std::abs(value) < 1e-14 * about.max - 1e-14 * about.min && value != about.min && value != about.max
            ? 0
            : value;  // Rounding.
    const double offset = about.max > about.min ? std::abs(value) / (about.max - about.min) : 0;
    const int digits = 6 + static_cast<int>(std::log10(std::clamp(offset / 10, 1.0, 1e11)));
    return exact.empty() ? fmt::format("{:.{}g}", value, digits) : exact;
}

void print_map(const mining::TeraMap& map, double seconds, std::size_t most_pairs) {
    using transport::with_commas;
    const auto figure = [](const char* format, double value) {
        return std::isnan(value) ? "-" : fmt::format(fmt::runtime(format), value);
    };
    fmt::print("{} rows{} in {:.3f} s\n", with_commas(map.rows), map.weighted ? ", weighted," : "", seconds);
    std::vector<std::vector<std::string>> lines{
        {}, {"Column", "n", "Missing", "Min", "Max", "Mean", "Std", "Units", ""}};
    for (const mining::ColumnStatistics& column : map.columns) {
        lines.push_back({column.column.name, with_commas(column.count), with_commas(column.missing),
                         value_text(column.min, column, column.exact_min),
                         value_text(column.max, column, column.exact_max), value_text(column.mean, column),
                         figure("{:.6g}", column.deviation), column.column.units,
                         repetition_of(column.column)});
    }
    print_aligned("<>>>>>><<", std::move(lines));
    if (map.pairs.empty()) {
        return;
    }
    lines = {{}, {"Pair", "", "r", "Information (bits)", "n"}};
    const std::size_t shown = std::min(most_pairs, map.pairs.size());
    for (const mining::PairStatistics& pair : std::span(map.pairs).first(shown)) {
        lines.push_back({map.columns[pair.x].column.name, map.columns[pair.y].column.name,
                         figure("{:+.4f}", pair.r), figure("{:.3f}", pair.mutual_information),
                         with_commas(pair.count)});
    }
    print_aligned("<<>>>", std::move(lines));
    if (shown < map.pairs.size()) {
        fmt::print("and {} more; see --pairs and --json\n", with_commas(map.pairs.size() - shown));
    }
}

}  // namespace

void add_map_command(CLI::App& program) {
    struct Options : SourceOptions {
        std::vector<std::string> columns;
        mining::TeraMapOptions map;
        unsigned pairs = 30;
        unsigned repeat = 1;
        bool json = false;
    };
    const auto options = std::make_shared<Options>();
    CLI::App& command =
        *program.add_subcommand("map", "Compute the TeraMap: statistics of each column and each pair");
    add_source_options(command, *options);
    add_column_list(command, "--columns", options->columns,
                    "Columns or expressions (default: all numeric columns)");
    command.add_option("--bins", options->map.bins, "Bins on each axis; 0 gives correlations only")
        ->check(CLI::Range(0U, mining::max_teramap_bins))
        ->capture_default_str();
    command.add_option("--pairs", options->pairs, "How many pairs to list")->capture_default_str();
    add_timing_options(command, options->repeat, options->json);
    command.add_option("-o,--output", options->map.output, "Write the map as NetCDF")->type_name("FILE");
    command.callback([options] {
        mining::Reply reply = ask(
            options->launch, teramap_query(options->scope, options->columns, options->map), options->repeat);
        const auto map = transport::decode<mining::TeraMap>(std::move(reply.result));
        if (options->json) {
            print_json(json_of(map, reply.seconds));
        } else {
            print_map(map, reply.seconds, options->pairs);
        }
    });
}

}  // namespace terascope::app
