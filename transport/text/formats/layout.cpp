#include "transport/text/formats/layout.hpp"

#include <charconv>

#include "transport/support/error.hpp"
#include "transport/text/formats/footer.hpp"
#include "transport/text/formats/row_kinds.hpp"

namespace terascope::transport::text {
namespace {

std::optional<char> chosen_delimiter(const std::string& option) {
    if (option == "tab" || option == "\\t" || option == "space") {
        return option == "space" ? ' ' : '\t';
    }
    if (option.size() > 1 || option == "\"") {
        fail("--delimiter takes one character, tab or space rather than {}", excerpt(option));
    }
    return option.empty() ? std::nullopt : std::optional(option[0]);
}

std::string delimiter_name(char delimiter) {
    switch (delimiter) {
        case ',':
            return "commas";
        case ';':
            return "semicolons";
        case '\t':
            return "tabs";
        case ' ':
            return "spaces";
        default:
            return excerpt({&delimiter, 1});
    }
}

class LayoutFinder {
public:
    LayoutFinder(std::string_view text, const ReadOptions& options)
        : text_(text), rest_(text), options_(options), interpret_(options.missing) {}

    Layout find() {
        std::optional<char> delimiter = chosen_delimiter(options_.delimiter);
        pass_first_line(delimiter);
        const bool header_given = !options_.header.empty() && options_.header != "none";
        header_given ? go_to_header_line() : pass_comments();
        Sample sample = delimiter ? Sample(rest_, *delimiter) : best_sample(rest_, interpret_);
        if (!delimiter && !header_given && commas_may_be_decimal(sample)) {
            sample = Sample(rest_, '\n');
        }
        layout_.delimiter = sample.delimiter;
        rows_ = sample.records;
        width_ = sample.width;
        if (rows_.empty()) {
            throw sample.fault.value_or(Fault(text_.data(), " and the lines after it hold no table"));
        }
        kinds_.emplace(sample, interpret_);
        body_start_ = rest_.data();
        header_given ? take_header() : find_header();
        name_columns();
        if (!layout_.header.empty()) {
            pass_units_and_rules();
        }
        layout_.first_column_has_values = kinds_->has_values(0);
        layout_.plan.body = {body_start_, text_.end()};
        remove_footer(layout_);
        return std::move(layout_);
    }

private:
    void note(Note::Topic topic, std::string subject, std::string text) {
        layout_.plan.table.notes.push_back({topic, std::move(subject), std::move(text)});
    }

    /// Excel's "sep=;".
    void pass_first_line(std::optional<char>& delimiter) {
        std::string_view line = rest_.substr(0, line_end(rest_.substr(0, 256), 0));
        take(line, "\"");
        if (line.size() >= 5 && is_one_of(line.substr(0, 4), {"sep="})) {
            delimiter = delimiter.value_or(line[4]);
            rest_.remove_prefix(next_line(rest_, 0));
        }
    }

    void go_to_header_line() {
        const std::string& option = options_.header;
        std::size_t line = 0;
        if (std::from_chars(option.data(), option.data() + option.size(), line).ptr != &option.back() + 1 ||
            line == 0) {
            fail("--header takes a line's number, from 1, or none rather than {}", excerpt(option));
        }
        for (rest_ = text_; line > 1 && !rest_.empty(); --line) {
            rest_.remove_prefix(next_line(rest_, 0));
        }
        if (rest_.empty()) {
            fail("it has fewer lines than --header {} asks for", option);
        }
        rest_ = uncommented(rest_);
    }

    /// A header may start with "#," for a column of row numbers.
    static std::string_view uncommented(std::string_view line) {
        const bool named = line.starts_with("#,") || line.starts_with("#;");
        return named ? line : line.substr(std::min(line.find_first_not_of("#%/!"), line.size()));
    }

    void pass_comments() {
        while (!rest_.empty()) {
            const std::size_t end = line_end(rest_.substr(0, max_row_bytes + 1), 0);
            check_row_size(rest_.data(), end, 0);
            const std::string_view line = trimmed(rest_.substr(0, end));
            if (line.starts_with('#') || line.starts_with("% ") || line.starts_with("//")) {
                comments_.insert(comments_.begin(), line);
                comments_.resize(std::min<std::size_t>(comments_.size(), 4));
            } else if (!line.empty()) {
                break;
            }
            rest_.remove_prefix(next_line(rest_, end));
        }
    }

    /// "1,5" under a single heading is one number or two.
    [[nodiscard]] bool commas_may_be_decimal(const Sample& sample) const {
        if (sample.delimiter != ',' || sample.width != 2 || sample.records[0].cells.size() != 1) {
            return false;
        }
        const Record* example = nullptr;
        for (const Record& record : std::span(sample.records).subspan(1)) {
            const std::string_view line(record.start, record.end);
            const std::string_view cell = line.substr(0, line_end(line, 0));
            if (!is_in(interpret_(trimmed(cell)).form, number_forms | missing_forms)) {
                return false;
            }
            example = example == nullptr && record.cells.size() == 2 ? &record : example;
        }
        if (options_.decimal.empty()) {
            throw Fault(example->start,
                        " could be one number or two columns; add --decimal , or --delimiter , to say which");
        }
        return true;
    }

    void take_header() {
        layout_.header = rows_[0].cells;
        body_start_ = rows_[0].end;
        rows_ = rows_.subspan(1);
    }

    void find_header() {
        std::size_t first = 0;
        while (kinds_->is_title(first)) {
            ++first;
        }
        const bool headless = options_.header == "none" || kinds_->is_data(first);
        // Rows of another width right above the data are a header or data that is at fault, not titles.
        const std::size_t data_row = first;
        while (headless && first > 0 && !rows_[first].after_blank && rows_[first - 1].filled() > 1 &&
               (layout_.delimiter != ' ' || kinds_->is_data(first - 1))) {
            --first;
        }
        if (first > 0) {
            layout_.plan.table.title = as_utf8(rows_[0].cells[0]);
            note(Note::Topic::left_out, counted(first, "line"),
                 "above the table, starting with " + excerpt({rows_[0].start, rows_[0].end - 1}));
        }
        const bool header =
            options_.header != "none" && (!headless || (first < data_row && !kinds_->is_data(first)));
        rows_ = rows_.subspan(first);
        body_start_ = rows_[0].start;
        if (header) {
            take_header();
        } else if (options_.header == "none" || !take_commented_header()) {
            note(Note::Topic::read, {},
                 "no header: the first row is data; if a line names the columns, give its number with "
                 "--header");
        }
    }

    /// The last comment with a word for each column, unless that gives the units of the one before.
    bool take_commented_header() {
        for (const std::string_view line : comments_) {
            const Record record = record_of(trimmed(uncommented(line)), layout_.delimiter);
            if (record.cells.size() != width_ || is_rule(record) || !kinds_->is_all_headings(record) ||
                record.cells[0].ends_with(':')) {
                continue;
            }
            const bool units = std::ranges::any_of(
                record.cells, [](const std::string& cell) { return without_brackets(cell) != cell; });
            if (!layout_.header.empty()) {
                units_ = std::move(layout_.header);
            }
            layout_.header = record.cells;
            if (!units || !units_.empty()) {
                break;
            }
        }
        return !layout_.header.empty();
    }

    void name_columns() {
        std::vector<std::string> names =
            layout_.header.empty() ? std::vector<std::string>(width_) : layout_.header;
        const auto last_filled = [&](const Record& row) {
            return row.cells.size() == width_ && !row.cells.back().empty();
        };
        // R and pandas write no heading over the rows' labels.
        if (names.size() + 1 == width_ && rows_.size() > 1 && std::ranges::any_of(rows_, last_filled) &&
            std::ranges::all_of(rows_, [&](const Record& row) { return row.cells.size() == width_; })) {
            names.insert(names.begin(), "row");
            note(Note::Topic::read, "row",
                 "the header has one cell fewer than the rows, so these are labels");
        }
        layout_.needed_cells = names.size();
        while (layout_.needed_cells > 1 && names[layout_.needed_cells - 1].empty() &&
               std::ranges::none_of(rows_, [&](const Record& row) {
                   return row.cells.size() >= layout_.needed_cells &&
                          !row.cells[layout_.needed_cells - 1].empty();
               })) {
            --layout_.needed_cells;
        }
        for (std::string& name : names) {
            const std::size_t bracket = name.ends_with(']') ? name.rfind(" [") : npos;
            std::string units(bracket != npos ? without_brackets(std::string_view(name).substr(bracket + 1))
                                              : "");
            layout_.plan.columns.push_back({std::move(name), std::move(units)});
        }
        set_units(units_);
        if (names.size() > 1) {
            note(Note::Topic::read, {}, "cells are separated by " + delimiter_name(layout_.delimiter));
        }
    }

    void set_units(const std::vector<std::string>& cells) {
        for (std::size_t column = 0; column < std::min(cells.size(), layout_.plan.columns.size()); ++column) {
            const std::string_view units = without_brackets(cells[column]);
            if (!is_in(interpret_(units).form, missing_forms)) {
                layout_.plan.columns[column].units = units;
            }
        }
    }

    void pass_units_and_rules() {
        for (bool units_seen = false; rows_.size() > 1; rows_ = rows_.subspan(1)) {
            if (!is_rule(rows_[0])) {
                if (std::exchange(units_seen, true) || rows_[0].cells == layout_.header ||
                    !kinds_->is_units(rows_[0])) {
                    return;
                }
                set_units(rows_[0].cells);
                note(Note::Topic::read, {}, line_name(text_, rows_[0].start) + " gives the units");
            }
            body_start_ = rows_[0].end;
        }
    }

    std::string_view text_;
    std::string_view rest_;
    const ReadOptions& options_;
    Interpreter interpret_;
    std::vector<std::string_view> comments_;  ///< The few just above the table, nearest first.
    std::span<const Record> rows_;            ///< What is left of the sample.
    std::size_t width_ = 1;
    std::optional<RowKinds> kinds_;
    std::vector<std::string> units_;
    const char* body_start_ = nullptr;
    Layout layout_;
};

}  // namespace

Layout find_layout(std::string_view text, const ReadOptions& options) {
    return LayoutFinder(text, options).find();
}

}  // namespace terascope::transport::text
