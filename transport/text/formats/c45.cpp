#include "transport/support/error.hpp"
#include "transport/text/columns/parse.hpp"
#include "transport/text/formats/formats.hpp"
#include "transport/text/formats/lines.hpp"

namespace terascope::transport::text {
namespace {

/// Cuts at commas, up to a comment, and drops a final full stop. "?" gives an empty cell.
void split_case(std::string_view line, Batch& batch) {
    const char* start = line.data();
    const std::size_t first = batch.cells.size();
    for (bool more = true; more;) {
        check_row_size(start, 0, batch.cells.size() - first);
        const char* cell_start = line.data();
        std::string_view cell = trimmed(take_until(line, ",|", batch.unescaped));
        const std::string_view written = trimmed({cell_start, line.data()});
        more = take(line, ",");
        if (!more && cell.ends_with('.') && !written.ends_with("\\.")) {
            cell = trimmed(cell.substr(0, cell.size() - 1));
        }
        batch.cells.push_back(cell == "?" ? std::string_view() : cell);
    }
}

/// An entry of a .names file, without comments. It goes on over lines that end in a comma or a colon.
struct Declaration {
    const char* start = nullptr;
    std::string text;
};

Declaration take_declaration(std::string_view& names) {
    Declaration entry;
    std::deque<std::string> unescaped;
    while (!names.empty() && (entry.text.empty() || entry.text.back() == ',' || entry.text.back() == ':')) {
        std::string_view line = take_line(names);
        const char* start = line.data();
        take_until(line, "|", unescaped);
        entry.start = entry.text.empty() ? start : entry.start;
        entry.text += trimmed({start, line.data()});
    }
    return entry;
}

std::vector<std::string> values_in(std::string_view list, const char* place) try {
    Batch batch;
    split_case(list, batch);
    return {batch.cells.begin(), batch.cells.end()};
} catch (const Fault&) {
    throw Fault(place, " lists too many values");
}

ColumnPlan declared_column(const Declaration& entry) {
    std::deque<std::string> unescaped;
    std::string_view rest = entry.text;
    ColumnPlan plan{std::string(trimmed(take_until(rest, ":", unescaped)))};
    if (!take(rest, ":") || rest.starts_with('=')) {
        throw Fault(entry.start, " is not of the form \"name: continuous.\" or \"name: value, value.\"");
    }
    std::vector<std::string> values = values_in(rest, entry.start);
    const std::string_view type = values.size() == 1 ? std::string_view(values[0]) : "";
    if (is_one_of(type, {"continuous"})) {
        plan.reading = Reading::point;
    } else if (!is_one_of(type, {"date", "timestamp", "time"})) {
        plan.reading = Reading::text;
        plan.ignored = is_one_of(type, {"ignore"});
        if (!is_one_of(type, {"ignore", "label"}) && !type.starts_with("discrete")) {
            values[0].erase(0, values[0].starts_with("[ordered]") ? values[0].find_first_not_of(' ', 9) : 0);
            plan.categories = std::move(values);
        }
    }
    return plan;
}

/// The first entry lists the classes, which come last in each case; or, in C5.0, it names an attribute.
std::vector<ColumnPlan> declared_columns(std::string_view names) {
    const Declaration first = take_declaration(names);
    std::vector<std::string> classes = values_in(first.text, first.start);
    std::vector<ColumnPlan> columns;
    for (Declaration entry; !(entry = take_declaration(names)).text.empty();) {
        check_row_size(entry.start, 0, columns.size() + 2);
        columns.push_back(declared_column(entry));
    }
    if (classes.size() > 1 || std::ranges::find(columns, classes[0], &ColumnPlan::name) == columns.end()) {
        columns.push_back({.name = "class", .reading = Reading::text, .categories = std::move(classes)});
    }
    return columns;
}

}  // namespace

bool is_c45_names(std::string_view names) try {
    const Declaration classes = take_declaration(names);
    const Declaration first = take_declaration(names);
    if (classes.text.find(':') != npos || first.text.empty() || classes.text.starts_with("1. ")) {
        return false;
    }
    return declared_column(first).categories.size() != 1;
} catch (const Fault&) {
    return false;
}

std::shared_ptr<const Source> read_c45(std::string_view names, const Input& input, std::string name,
                                       const ReadOptions& options, const OpenContext& context) {
    TablePlan plan{.body = input.text};
    try {
        plan.columns = declared_columns(names);
    } catch (const Fault& fault) {
        fail("in {}.names, {}{}", name, line_name(names, fault.place), fault.cause);
    }
    for (const ColumnPlan& column : plan.columns) {
        if (!std::ranges::all_of(column.categories, is_utf8)) {
            fail("{}.names is not UTF-8; name its encoding, such as --encoding windows-1252", name);
        }
    }
    plan.table.notes.push_back({Note::Topic::read, {}, fmt::format("{}.names declares the columns", name)});
    plan.table.name = std::move(name);
    const LineSyntax syntax(plan.columns.size(), '|', split_case);
    return parse_table(input, std::move(plan), syntax, options, context);
}

}  // namespace terascope::transport::text
