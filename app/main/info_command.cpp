#include <fmt/format.h>

#include "app/cli/options.hpp"
#include "app/main/ask.hpp"
#include "app/main/commands.hpp"
#include "app/main/printing.hpp"
#include "mining/algorithms/describe.hpp"
#include "transport/support/encoding.hpp"
#include "transport/support/words.hpp"

namespace terascope::app {
namespace {

Json json_of(const mining::Description& description, double seconds) {
    const transport::Table& table = description.table;
    Json json{{"rows", description.rows},     {"seconds", seconds},       {"table", table.name},
              {"tables", description.tables}, {"title", table.title},     {"files", description.files},
              {"synthetic", table.synthetic}, {"columns", Json::array()}, {"report", Json::array()}};
    for (const transport::Column& column : table.columns) {
        json["columns"].push_back(app::json_of(column));
    }
    for (const transport::Note& note : table.notes) {
        json["report"].push_back(
            {{"topic", name_of(note.topic)}, {"subject", note.subject}, {"text", note.text}});
    }
    return json;
}

void print_description(const mining::Description& description) {
    using transport::with_commas;
    const transport::Table& table = description.table;
    std::vector<std::vector<std::string>> lines;
    if (!table.title.empty()) {
        lines.push_back({"Title", table.title});
    }
    if (description.files > 1) {
        lines.push_back({"Files", with_commas(description.files)});
    }
    std::vector<std::string> dimensions;
    dimensions.reserve(table.grid.size());
    for (const transport::Dimension& dimension : table.grid) {
        dimensions.push_back(fmt::format("{} {}", dimension.name, with_commas(dimension.size)));
    }
    lines.push_back(
        {"Rows",
         fmt::format("{}{}", description.rows == table.rows ? "" : with_commas(description.rows) + " of ",
                     with_commas(table.rows))});
    if (!dimensions.empty()) {
        lines.push_back({"Grid", fmt::format("{}", fmt::join(dimensions, " × "))});
    }
    for (const std::string& name : description.tables) {
        if (description.tables.size() > 1) {
            lines.push_back({name == description.tables.front() ? "Tables" : "",
                             name + (name == table.name ? "  (open)" : "")});
        }
    }
    print_aligned("<<", std::move(lines));

    lines = {{}, {"Column", "Type", "Units", "", "", ""}};
    for (const transport::Column& column : table.columns) {
        lines.push_back({column.name, std::string(column.type_name()), column.units,
                         std::string(name_of(column.role)), repetition_of(column), column.description});
    }
    print_aligned("<<<<<<", std::move(lines));

    if (!table.notes.empty()) {
        fmt::print("\nReading report\n");
        lines.clear();
        for (const transport::Note& note : table.notes) {
            lines.push_back({std::string(name_of(note.topic)), note.subject, note.text});
        }
        print_aligned("<<<", std::move(lines));
    }
}

}  // namespace

void add_info_command(CLI::App& program) {
    struct Options : SourceOptions {
        bool json = false;
    };
    const auto options = std::make_shared<Options>();
    CLI::App& command =
        *program.add_subcommand("info", "List a source's tables and columns, and how they were read");
    add_source_options(command, *options);
    command.add_flag("--json", options->json, "Print JSON");
    command.callback([options] {
        mining::Reply reply = ask(options->launch, mining::describe_query(options->scope));
        const auto description = transport::decode<mining::Description>(std::move(reply.result));
        if (options->json) {
            print_json(json_of(description, reply.seconds));
        } else {
            print_description(description);
        }
    });
}

}  // namespace terascope::app
