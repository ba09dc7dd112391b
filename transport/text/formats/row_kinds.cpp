#include "transport/text/formats/row_kinds.hpp"

namespace terascope::transport::text {
namespace {

/// ",0,1": how pandas heads an index and columns that have no names.
bool is_numbered_after_index(const Record& record) {
    for (std::size_t column = 1; column < record.cells.size(); ++column) {
        if (record.cells[column] != std::to_string(column - 1)) {
            return false;
        }
    }
    return record.cells[0].empty();
}

}  // namespace

bool is_rule(const Record& record) {
    return std::ranges::all_of(
               record.cells,
               [](const std::string& cell) { return cell.find_first_not_of("-=:+ ") == npos; }) &&
           std::ranges::any_of(record.cells, [](const std::string& cell) { return cell.size() >= 3; });
}

std::string_view without_brackets(std::string_view text) {
    const bool bracketed = text.size() >= 2 && ((text.front() == '[' && text.back() == ']') ||
                                                (text.front() == '(' && text.back() == ')'));
    return bracketed ? trimmed(text.substr(1, text.size() - 2)) : text;
}

Form RowKinds::form_at(const Record& record, std::size_t column) const {
    // A declared marker such as -999 still shows a row to be data.
    const Form form = column < record.cells.size() ? plain_(record.cells[column]).form : Form::empty;
    return form == Form::word && interpret_.is_empty(record.cells[column]) ? Form::gap : form;
}

RowKinds::RowKinds(const Sample& sample, const Interpreter& interpret)
    : rows_(sample.records), width_(sample.width), interpret_(interpret) {
    std::vector<std::ptrdiff_t> lead(width_);
    std::size_t looked_at = 0;
    for (std::size_t row = rows_.size(); row-- > 0 && looked_at < 16;) {
        if (rows_[row].cells.size() == width_) {
            const std::ptrdiff_t weight = row > 0 ? 32 - static_cast<std::ptrdiff_t>(looked_at++) : 1;
            for (std::size_t column = 0; column < width_; ++column) {
                const Form form = form_at(rows_[row], column);
                lead[column] += is_in(form, value_forms) ? 3 * weight : form == Form::word ? -weight : 0;
            }
        }
    }
    for (const std::ptrdiff_t margin : lead) {
        has_values_.push_back(margin > 0);
    }
}

std::size_t RowKinds::count_in_value_columns(const Record& record, Forms set) const {
    std::size_t count = 0;
    for (std::size_t column = 0; column < width_; ++column) {
        count += has_values_[column] && is_in(form_at(record, column), set) ? 1 : 0;
    }
    return count;
}

bool RowKinds::counts_up(const Record& record) const {
    std::vector<double> steps;
    bool whole = true;
    for (std::size_t column = 0; column < std::min(width_, record.cells.size()); ++column) {
        const Cell cell = plain_(record.cells[column]);
        if (is_in(cell.form, value_forms)) {
            steps.push_back(cell.value);
            whole = whole && cell.form == Form::integer;
        }
    }
    if (steps.size() < 2 || std::ranges::adjacent_find(steps, std::greater_equal()) != steps.end()) {
        return false;
    }
    const double step = steps[1] - steps[0];
    const bool even = std::ranges::adjacent_find(steps, [&](double left, double right) {
                          return right - left != step;
                      }) == steps.end();
    const bool years = whole && steps.front() >= 1500 && steps.back() <= 2300;
    const bool dates =
        is_in(form_at(record, width_ - 1), date_forms) && is_in(form_at(record, width_ - 2), date_forms);
    return years || steps.size() >= 10 ||
           (steps.size() > 2 && (dates || (even && (steps[0] == 0 || steps[0] >= 100))));
}

bool RowKinds::is_data(std::size_t row) const {
    const Record& record = rows_[row];
    if (row == 0 && rows_.size() > 1 && !rows_[1].cells[0].empty() && is_numbered_after_index(record)) {
        return false;
    }
    if (count_in_value_columns(record, value_forms) == 0) {
        const bool any_values = std::ranges::count(has_values_, true) != 0;
        return any_values && count_in_value_columns(record, forms(Form::word)) == 0 &&
               count_in_value_columns(record, forms(Form::gap)) != 0;
    }
    return count_in_value_columns(record, forms(Form::word)) == 0 &&
           (!counts_up(record) || row + 1 == rows_.size() || counts_up(rows_[row + 1]));
}

bool RowKinds::is_all_headings(const Record& record) const {
    return count_in_value_columns(record, value_forms) == 0 && !is_rule(record) &&
           count_in_value_columns(record, forms(Form::word)) != 0;
}

bool RowKinds::fits(const Record& record) const {
    const std::size_t size = record.cells.size();
    return size == width_ || (size + 1 == width_ && size > 1) ||
           (size > width_ && record.cells[width_].empty() && record.filled() <= width_);
}

bool RowKinds::is_title(std::size_t row) const {
    const Record& record = rows_[row];
    if (row + 1 == rows_.size() || !fits(record) || is_rule(record)) {
        return row + 1 != rows_.size();
    }
    const Record& next = rows_[row + 1];
    if (record.cells[0].ends_with(':') || record.cells[0].starts_with("```") ||
        (next.filled() > record.filled() && is_all_headings(next) && !is_data(row))) {
        return true;
    }
    if (record.filled() == 1 && next.filled() > 2 && !record.cells[0].empty() && !is_data(row)) {
        return true;
    }
    // Keys with their values, and then a fuller header.
    const auto near = rows_.subspan(row, std::min<std::size_t>(rows_.size() - row - 1, 40));
    const auto fuller = std::ranges::find_if(near, [](const Record& each) { return each.filled() > 2; });
    if (fuller != near.begin() && fuller != near.end() && fits(*fuller) && is_all_headings(*fuller) &&
        count_in_value_columns(*fuller, forms(Form::word)) > 1 &&
        is_data(row + (fuller - near.begin()) + 1)) {
        return true;
    }
    // A block of details, a blank line, and then the header.
    for (std::size_t later = row + 1; later + 1 < rows_.size() && later < 40; ++later) {
        if (rows_[later].after_blank) {
            // One row alone above the blank line may be a header, with its units below.
            const bool in_block =
                later > row + 1 ? !is_data(row + 1) : row > 0 && rows_[row - 1].filled() > 1;
            return (record.filled() <= 2 || record.filled() < rows_[later].filled()) && fits(rows_[later]) &&
                   rows_[later].filled() >= record.filled() && is_all_headings(rows_[later]) &&
                   rows_[later].cells != record.cells && (in_block || !is_units(rows_[later])) &&
                   (width_ > 2 || later == row + 1 || !is_data(later - 1) || !is_data(row + 1));
        }
    }
    return false;
}

bool RowKinds::is_units(const Record& record) const {
    for (std::size_t column = 0; column < std::min(width_, record.cells.size()); ++column) {
        const std::string& cell = record.cells[column];
        const bool bare = without_brackets(cell) == cell && !is_in(form_at(record, column), missing_forms);
        const std::size_t digit = cell.find_first_of("0123456789");
        const bool number =
            digit != npos && cell != "1" && cell.find("since") == npos &&
            (digit == 0 ? !cell.starts_with("1/") && !cell.starts_with("10^") && !cell.starts_with("1e")
                        : std::string_view(" <>~$").find(cell[digit - 1]) != npos);
        if (has_values_[column] ? number : bare && !is_one_of(cell, {"text", "string", "unitless"})) {
            return false;
        }
    }
    const auto dashes = static_cast<std::size_t>(std::ranges::count(record.cells, std::string_view("-")));
    return dashes == record.filled() ||
           count_in_value_columns(record, forms(Form::word)) > count_in_value_columns(record, value_forms);
}

}  // namespace terascope::transport::text
