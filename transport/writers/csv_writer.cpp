#include <algorithm>

#include "transport/writers/table_writer.hpp"

namespace terascope::transport {
namespace {

/// A spreadsheet would run such a text as a formula, in quotes or not.
bool looks_like_formula(std::string_view text) {
    const std::size_t first = text.find_first_not_of(' ');
    return first != std::string_view::npos &&
           std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
}

void append_quoted(std::string& out, std::string_view text) {
    out += looks_like_formula(text) ? "\"'" : "\"";
    for (std::size_t quote = 0; (quote = text.find('"')) != std::string_view::npos;
         text.remove_prefix(quote + 1)) {
        out.append(text.substr(0, quote)).append("\"\"");
    }
    out.append(text).push_back('"');
}

class CsvWriter final : public TableWriter {
public:
    CsvWriter(OutputFile& output, TablePlan table) : TableWriter(output, std::move(table)) {
        std::string line;
        for (const Field& field : plan().fields) {
            const bool with_units = plan().units_in_header && !field.time && !field.column.units.empty();
            const std::string title = field.column.name + (with_units ? " [" + field.column.units + "]" : "");
            const auto plain = [](unsigned char letter) {
                return std::isalnum(letter) != 0 || letter == '_';
            };
            if (std::ranges::all_of(title, plain)) {
                line += title;
            } else {
                append_quoted(line, title);
            }
            line += ',';
        }
        line.back() = '\n';
        write_next(line);
    }

private:
    [[nodiscard]] std::string put(const Batch& batch, std::uint64_t /*first_row*/) const override {
        constexpr std::size_t usual_cell_bytes = 12;
        const std::vector<Field>& fields = plan().fields;
        std::vector<CellPrinter> printers(fields.begin(), fields.end());
        std::string text;
        text.reserve(batch.rows * fields.size() * usual_cell_bytes);
        for (std::size_t row = 0; row < batch.rows; ++row) {
            for (std::size_t column = 0; column < fields.size(); ++column) {
                const Cells& cells = batch.columns[column];
                const std::string_view cell = printers[column].text(cells, row);
                // Readers pass over an empty line.
                if ((fields[column].categories && !cells.gap(row)) || (fields.size() == 1 && cell.empty())) {
                    append_quoted(text, cell);
                } else {
                    text += cell;
                }
                text += ',';
            }
            text.back() = '\n';
        }
        return text;
    }
};

}  // namespace

std::unique_ptr<TableWriter> csv_writer(OutputFile& output, TablePlan plan) {
    return std::make_unique<CsvWriter>(output, std::move(plan));
}

}  // namespace terascope::transport
