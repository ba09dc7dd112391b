#include "app/cli/options.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "transport/expression/names.hpp"

namespace terascope::app {
namespace {

transport::Definition definition_from(const std::string& text) {
    const std::size_t sign = text.find('=');
    transport::Definition definition{text.substr(0, sign),
                                     sign == std::string::npos ? "" : text.substr(sign + 1)};
    if (CLI::detail::trim(definition.name).empty() || CLI::detail::trim(definition.text).empty()) {
        throw CLI::ValidationError("--define", fmt::format(R"(write NAME=EXPRESSION, not "{}")", text));
    }
    return definition;
}

/// An option with one value, which may be given many times.
CLI::Option* add_repeatable(CLI::App& command, const std::string& flag, const std::string& help,
                            std::function<void(const std::string&)> take) {
    const auto take_all = [take = std::move(take)](const CLI::results_t& values) {
        std::for_each(values.begin(), values.end(), take);
        return true;
    };
    return command.add_option(flag, take_all, help)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void add_read_options(CLI::App& command, transport::ReadOptions& options) {
    const std::string group = "Reading";
    add_repeatable(command, "--missing", "A value that means missing; may be repeated",
                   [&options](const std::string& value) { options.missing.push_back(value); })
        ->type_name("VALUE")
        ->group(group);
    command.add_option("--delimiter", options.delimiter, "Between cells: one character, tab or space")
        ->group(group);
    command.add_option("--decimal", options.decimal, "The decimal mark")
        ->check(CLI::IsMember({".", ","}))
        ->group(group);
    command.add_option("--header", options.header, "The line that names the columns, or none")
        ->type_name("LINE")
        ->group(group);
    command.add_option("--date-order", options.date_order, "The order in dates like 01/02/2024")
        ->check(CLI::IsMember({"dmy", "mdy"}))
        ->group(group);
    command.add_option("--encoding", options.encoding, "The text's encoding, if it is not UTF-8")
        ->group(group);
    add_column_list(command, "--text", options.text, "Columns to read as text");
    command.get_option("--text")->group(group);
}

}  // namespace

void add_launch_options(CLI::App& command, LaunchOptions& options) {
    const std::string group = "Back end";
    command.add_option("--ranks", options.ranks, "MPI ranks on this machine")
        ->check(CLI::Range(1, 1024))
        ->group(group);
    command.add_option("--threads", options.threads, "Threads on each rank (default: all cores)")
        ->check(CLI::Range(1, 1024))
        ->group(group);
    command
        .add_option("--memory", options.memory,
                    "Memory on each rank, such as 4G (default: half of what is free)")
        ->transform(CLI::AsSizeValue(false).description(""))
        ->type_name("SIZE")
        ->group(group);
}

void add_source_options(CLI::App& command, SourceOptions& options, bool source_required) {
    mining::Scope& scope = options.scope;
    // Not bound to a vector, for which CLI11 would read "[ab].nc" as a list.
    add_repeatable(command, "SOURCE", "Files, folders or globs that make one table; demo: is a generated one",
                   [&scope](const std::string& location) { scope.source.locations.push_back(location); })
        ->expected(1, CLI::detail::expected_max_vector_size)
        ->allow_extra_args()
        ->required(source_required);
    command.add_option("--table", scope.source.table, "Which of the file's tables")->type_name("NAME");
    command.add_option("--where", scope.where, "Use only the rows that pass this test")->type_name("EXPR");
    command.add_option("--weight", scope.weight, "Weight each row by this")->type_name("EXPR");
    add_repeatable(command, "--define", "Add a derived column; may be repeated",
                   [&scope](const std::string& text) { scope.derived.push_back(definition_from(text)); })
        ->type_name("NAME=EXPR");
    add_read_options(command, scope.source.options);
    add_launch_options(command, options.launch);
}

void add_column_list(CLI::App& command, const std::string& flag, std::vector<std::string>& columns,
                     const std::string& help) {
    add_repeatable(command, flag, help, [&columns](const std::string& list) {
        for (std::string& column : transport::split_list(list)) {
            columns.push_back(std::move(column));
        }
    })->type_name("A,B,...");
}

int run_command_line(CLI::App& program, int argc, char** argv) {
    try {
        program.parse(argc, argv);
    } catch (const CLI::ParseError& usage) {
        return program.exit(usage) == 0 ? 0 : 2;
    } catch (const std::exception& failure) {
        fmt::print(stderr, "{}\n", failure.what());
        return 1;
    }
    if (std::fflush(stdout) != 0) {
        std::perror("Cannot write the result");
        return 1;
    }
    return 0;
}

}  // namespace terascope::app
