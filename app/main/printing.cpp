#include "app/main/printing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "transport/support/words.hpp"

namespace terascope::app {

void print_json(const Json& value) {
    fmt::print("{}\n", value.dump(-1, ' ', false, Json::error_handler_t::replace));
}

Json json_of(const transport::Column& column) {
    Json json{{"name", column.name},
              {"type", column.type_name()},
              {"units", column.units},
              {"kind", name_of(column.kind)},
              {"repeats", column.repeats}};
    const auto add_if_any = [&](const char* key, std::string_view text) {
        if (!text.empty()) {
            json[key] = text;
        }
    };
    add_if_any("role", name_of(column.role));
    add_if_any("calendar", column.calendar);
    add_if_any("description", column.description);
    return json;
}

std::string printable(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char byte) { return byte < ' ' || byte == 127; }, ' ');
    return text;
}

std::string repetition_of(const transport::Column& column) {
    return column.repeats > 1 ? fmt::format("repeated {}×", transport::with_commas(column.repeats)) : "";
}

void print_aligned(std::string_view alignments, std::vector<std::vector<std::string>> rows) {
    const auto width_of = [](const std::string& text) {
        return static_cast<std::size_t>(
            std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; }));
    };
    std::vector<std::size_t> widths(alignments.size());
    for (auto& row : rows) {
        for (std::size_t cell = 0; cell < row.size(); ++cell) {
            row[cell] = printable(std::move(row[cell]));
            widths[cell] = std::max(widths[cell], width_of(row[cell]));
        }
    }
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t cell = 0; cell < row.size(); ++cell) {
            const std::string padding(widths[cell] - width_of(row[cell]), ' ');
            line += alignments[cell] == '<' ? row[cell] + padding : padding + row[cell];
            line += widths[cell] > 0 ? "  " : "";
        }
        line.erase(line.find_last_not_of(' ') + 1);
        fmt::print("{}\n", line);
    }
}

}  // namespace terascope::app
