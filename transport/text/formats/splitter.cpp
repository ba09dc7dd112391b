#include "transport/text/formats/splitter.hpp"

#include "transport/table/table.hpp"

namespace terascope::transport::text {
namespace {

bool ends_cell(char letter, char delimiter) {
    return letter == delimiter || is_line_end(letter) || (delimiter == ' ' && letter == '\t');
}

bool opens_cell(std::string_view text, std::size_t quote, char delimiter) {
    for (; quote > 0 && !ends_cell(text[quote - 1], delimiter); --quote) {
        if (!is_blank(text[quote - 1])) {
            return false;
        }
    }
    return true;
}

/// The first quote after `open` that is not doubled, or npos.
std::size_t closing_quote(std::string_view text, std::size_t open) {
    std::size_t quote = text.find('"', open + 1);
    while (quote != npos && quote + 1 < text.size() && text[quote + 1] == '"') {
        quote = text.find('"', quote + 2);
    }
    return quote;
}

}  // namespace

std::size_t Splitter::first_mark_of_next_window() {
    for (next_ = found_ = 0; found_ == 0;) {
        if (scanned_ == text_.size()) {
            return text_.size();
        }
        check_row_size(place(), scanned_ - std::min(scanned_, place_), batch_->cells.size() - first_cell_);
        const std::string_view window = text_.substr(scanned_, window_bytes);
        window_ = scanned_;
        scanned_ += window.size();
        found_ = static_cast<std::uint32_t>(find_marks(window, delimiter_, marks_.data()));
    }
    return window_ + marks_[next_++];
}

/// Returns the mark that ends the cell.
std::size_t Splitter::add_quoted(std::size_t open, Batch& batch) {
    const std::size_t close = closing_quote(text_.substr(0, place_ + max_row_bytes), open);
    std::size_t end = open;
    std::size_t quotes = 0;
    bool broken = false;
    while (close != npos && (end = next_mark()) < text_.size() && (end < close || text_[end] == '"')) {
        quotes += text_[end] == '"' ? 1 : 0;
        broken = broken || is_line_end(text_[end]);
    }
    const std::string_view after = close != npos ? trimmed(text_.substr(close + 1, end - close - 1)) : "";
    // Where a closing quote is missing, the next opening one would take its place and swallow rows.
    if (close == npos || (broken && !after.empty())) {
        throw Fault(&text_[open], " has a quote that is never closed");
    }
    std::string_view cell = text_.substr(open + 1, close - open - 1);
    if (quotes > 1 || broken || !after.empty()) {
        std::string& plain = batch.unescaped.emplace_back();
        for (std::size_t index = 0; index < cell.size(); ++index) {
            index += cell[index] == '"' || cell.substr(index, 2) == "\r\n" ? 1 : 0;
            plain += cell[index];
        }
        cell = plain.append(text_.substr(close + 1, end - close - 1));
    }
    batch.cells.push_back(trimmed(cell));
    return end;
}

void Splitter::split_row(Batch& batch) {
    const std::string_view text = text_;
    const char delimiter = delimiter_;
    batch_ = &batch;
    first_cell_ = batch.cells.size();
    std::size_t start = place_;
    for (bool more = true; more;) {
        std::size_t mark = next_mark();
        if (mark < text.size() && text[mark] == '"') [[unlikely]] {
            if (!opens_cell(text, mark, delimiter)) {
                continue;
            }
            mark = add_quoted(mark, batch);
        } else if (delimiter != ' ' || mark != start) {
            const std::string_view cell = trimmed({text.data() + start, mark - start});
            batch.cells.emplace_back(cell.data(), cell.size());
        }
        more = mark < text.size() && !is_line_end(text[mark]);
        start = mark + 1;
    }
    if (start < text.size() && text[start - 1] == '\r' && text[start] == '\n') {
        start = next_mark() + 1;
    }
    if (start - place_ > max_columns) {
        check_row_size(place(), start - place_, batch.cells.size() - first_cell_);
    }
    place_ = start;
}

std::size_t Splitter::cut(std::string_view text, char delimiter, std::size_t wanted) {
    text = text.substr(0, wanted + 2 * max_row_bytes);  // A row that goes past this will be refused.
    std::size_t end = line_end(text, wanted);
    for (std::size_t quote = 0; (quote = text.substr(0, end).find('"', quote)) != npos; ++quote) {
        if (opens_cell(text, quote, delimiter) && (quote = closing_quote(text, quote)) > end) {
            if (quote == npos) {
                return text.size();
            }
            end = line_end(text, quote);
        }
    }
    return next_line(text, end);
}

}  // namespace terascope::transport::text
