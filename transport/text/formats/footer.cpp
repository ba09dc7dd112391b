#include "transport/text/formats/footer.hpp"

#include "transport/text/formats/sample.hpp"

namespace terascope::transport::text {
namespace {

constexpr std::size_t foot_bytes = 1U << 16U;

/// Words alone on a line, where a row would have more cells or start with a value.
bool is_remark(const Layout& layout, const Record& record, bool ends_file) {
    const std::string& first = record.cells[0];
    if (first == "```" || first == "\x1a") {
        return true;
    }
    if (record.filled() != 1 || layout.needed_cells < 2 || Interpreter({})(first).form != Form::word) {
        return false;
    }
    // One word with no line end may be all that is left of a row in a file that was cut short.
    const bool prose = first.find_first_of(" :") != npos && !is_digit(first[0]);
    return record.cells.size() == 1 ? prose || !ends_file : prose && layout.first_column_has_values;
}

/// A label that the rows above have too is a category, as in "Female, Male, Total".
bool is_total(const Record& record, std::string_view above) {
    const auto label = std::ranges::find_if_not(record.cells, &std::string::empty);
    const std::string_view word = std::string_view(*label).substr(0, label->find(':'));
    return record.filled() > 1 && is_one_of(word, {"total", "totals", "grand total", "sum"}) &&
           !above.empty() && above.substr(0, foot_bytes).find(word) == npos &&
           above.substr(above.size() - std::min(above.size(), foot_bytes)).find(word) == npos;
}

}  // namespace

void remove_footer(Layout& layout) {
    std::string_view& body = layout.plan.body;
    const std::size_t limit = body.size() - std::min(body.size(), foot_bytes);
    for (std::size_t end = body.size(); end > limit;) {
        const std::size_t before = body.substr(limit, end - limit).find_last_of("\r\n");
        if (before == npos) {
            return;
        }
        const std::size_t start = limit + before + 1;
        const std::string_view line = body.substr(start, end - start);
        const bool ends_file = end == body.size();
        end = start - 1;
        if (std::ranges::count(line, '"') % 2 != 0) {
            return;  // It may be the end of a quoted cell.
        }
        const Record record = record_of(line, layout.delimiter);
        if (record.filled() == 0 || line.starts_with("# ")) {
            continue;
        }
        const bool total = is_total(record, body.substr(0, start));
        if (!total && !is_remark(layout, record, ends_file)) {
            return;
        }
        layout.plan.table.notes.push_back(
            {Note::Topic::left_out, "1 line",
             (total ? "totals below the table: " : "below the table: ") + excerpt(line)});
        body = body.substr(0, start);
    }
}

}  // namespace terascope::transport::text
