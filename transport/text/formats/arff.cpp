#include <charconv>

#include "transport/support/error.hpp"
#include "transport/text/columns/parse.hpp"
#include "transport/text/formats/formats.hpp"
#include "transport/text/formats/lines.hpp"

namespace terascope::transport::text {
namespace {

/// Takes a name or a value, quoted or up to one of `stops`. A bare "?" gives an empty one.
std::string_view take_token(std::string_view& line, std::string_view stops,
                            std::deque<std::string>& unescaped) {
    line = trimmed(line);
    const char* start = line.data();
    const bool quoted = line.starts_with('\'') || line.starts_with('"');
    line.remove_prefix(quoted ? 1 : 0);
    const std::string_view token =
        trimmed(take_until(line, quoted ? std::string_view(start, 1) : stops, unescaped));
    if (quoted && !take(line, {start, 1})) {
        throw Fault(start, " has a quote that is never closed");
    }
    line = trimmed(line);
    return !quoted && token == "?" ? std::string_view() : token;
}

std::vector<std::string> nominal_values(std::string_view list) {
    std::vector<std::string> values;
    std::deque<std::string> unescaped;
    const char* start = list.data();
    const std::string_view stops = list.find(',') != npos ? ",}" : " \t}";
    while (!take(list, "}")) {
        if (list.empty()) {
            throw Fault(start, " has a list of values that is never closed");
        }
        values.emplace_back(take_token(list, stops, unescaped));
        take(list, ",");
    }
    return values;
}

ColumnPlan attribute_in(std::string_view line) {
    const char* start = line.data();
    std::deque<std::string> unescaped;
    ColumnPlan plan{std::string(take_token(line, " \t{", unescaped))};
    if (take(line, "{")) {
        plan.reading = Reading::text;
        plan.categories = nominal_values(line);
        if (!std::ranges::all_of(plan.categories, is_utf8)) {
            throw Fault(start, " is not UTF-8; name the file's encoding, such as --encoding windows-1252");
        }
        return plan;
    }
    const std::string_view type = take_token(line, " \t%[", unescaped);
    if (is_one_of(type, {"numeric", "real", "integer"})) {
        plan.reading = Reading::point;
    } else if (is_one_of(type, {"string"})) {
        plan.reading = Reading::text;
    } else if (!is_one_of(type, {"date"})) {
        throw Fault(start, fmt::format(" declares {} as {}, but only numeric, nominal, string and date "
                                       "attributes can be read",
                                       excerpt(plan.name), excerpt(type)));
    } else if (line.find("yyyy") != npos && line.find('d') != npos && line.find('M') != npos &&
               line.find("Md") == npos && line.find("dM") == npos && line.find('E') == npos) {
        plan.reading = line.find('d') < line.find('M') ? Reading::day_first : Reading::month_first;
    }
    return plan;
}

class ArffRows {
public:
    explicit ArffRows(std::span<const ColumnPlan> columns) {
        for (const ColumnPlan& column : columns) {
            const bool number = column.reading == Reading::point;
            zeros_.push_back(!column.categories.empty() ? column.categories[0] : number ? "0" : "");
        }
    }

    void split(std::string_view line, Batch& batch) const {
        const char* start = line.data();
        take(line, "{") ? split_sparse(line, batch) : split_dense(line, batch);
        take(line, ",");
        line = trimmed(line);
        if (line.starts_with('{') && !line.starts_with("{1}") && !line.starts_with("{1.0}")) {
            throw Fault(start,
                        " gives its row a weight in braces; make the weights an attribute, and name "
                        "that with --weight");
        }
    }

private:
    void split_dense(std::string_view& line, Batch& batch) const {
        const char* start = line.data();
        const bool commas = zeros_.size() == 1 || line.find(',') != npos;
        for (std::size_t cells = 1; !line.empty() && line[0] != '%' && line[0] != '{'; ++cells) {
            check_row_size(start, 0, cells);
            batch.cells.push_back(take_token(line, commas ? ",\t%{" : " \t%{", batch.unescaped));
            line = take(line, ",") ? trimmed(line) : line;
        }
    }

    /// {1 X, 3 Y}: what is left out is zero, or an attribute's first value.
    void split_sparse(std::string_view& line, Batch& batch) const {
        const char* start = line.data();
        const std::size_t first = batch.cells.size();
        batch.cells.insert(batch.cells.end(), zeros_.begin(), zeros_.end());
        while (line = trimmed(line), !take(line, "}")) {
            const std::string_view digits = take_digits(line);
            std::size_t index = zeros_.size();
            std::from_chars(digits.data(), digits.data() + digits.size(), index);
            if (index >= zeros_.size()) {
                throw Fault(start, fmt::format(" is a sparse row, but not of the form {{INDEX VALUE, ...}} "
                                               "with indices below {}",
                                               zeros_.size()));
            }
            batch.cells[first + index] = take_token(line, ",}", batch.unescaped);
            take(line, ",");
        }
    }

    std::vector<std::string> zeros_;
};

/// Takes the first word of the next line that is not blank or a comment; `line` is the rest of it.
std::string_view take_keyword(std::string_view& text, std::string_view& line) {
    do {
        line = take_line(text);
    } while ((line.empty() || line[0] == '%') && !text.empty());
    const std::string_view keyword = line.substr(0, line.find_first_of(" \t%'\""));
    line.remove_prefix(keyword.size());
    return keyword;
}

}  // namespace

bool is_arff(std::string_view text) try {
    std::string_view line;
    return is_one_of(take_keyword(text, line), {"@relation", "@attribute"});
} catch (const Fault&) {
    return false;
}

std::shared_ptr<const Source> read_arff(const Input& input, std::string name, const ReadOptions& options,
                                        const OpenContext& context) try {
    TablePlan plan{.table = {.name = std::move(name)}, .body = input.text};
    for (std::string_view line;;) {
        const std::string_view keyword = take_keyword(plan.body, line);
        if (is_one_of(keyword, {"@relation"})) {
            std::deque<std::string> unescaped;
            plan.table.title = as_utf8(take_token(line, "%", unescaped));
        } else if (is_one_of(keyword, {"@attribute"})) {
            check_row_size(keyword.data(), 0, plan.columns.size() + 1);
            plan.columns.push_back(attribute_in(line));
        } else if (is_one_of(keyword, {"@data"}) && !plan.columns.empty()) {
            break;
        } else if (keyword.empty() && plan.body.empty()) {
            fail("its ARFF header ends without @data");
        } else if (!is_one_of(keyword, {"@inputs", "@outputs", "@output"})) {
            throw Fault(keyword.data(),
                        " starts with " + excerpt(keyword) + " where @attribute or @data belongs");
        }
    }
    const ArffRows rows(plan.columns);
    const LineSyntax syntax(plan.columns.size(), '%',
                            [&](std::string_view line, Batch& batch) { rows.split(line, batch); });
    return parse_table(input, std::move(plan), syntax, options, context);
} catch (const Fault& fault) {
    fault.report(input.text);
}

}  // namespace terascope::transport::text
