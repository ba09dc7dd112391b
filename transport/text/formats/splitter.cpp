#include "transport/text/formats/splitter.hpp"

#include <cstring>
#include <span>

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

/// A late place in `text` that is outside quotes, or where its first quote is. An odd run of quotes
/// right after a letter either closes a quoted cell or is plain text, so nothing before it matters.
std::size_t late_unquoted_place(std::string_view text, char delimiter) {
    std::size_t first = text.size();
    while (const void* found = ::memrchr(text.data(), '"', first)) {
        const std::size_t end = static_cast<const char*>(found) - text.data() + 1;
        first = text.find_last_not_of('"', end - 1) + 1;
        if ((end - first) % 2 == 1 && !opens_cell(text, first, delimiter)) {
            return end;
        }
    }
    return first;
}

/// Halves doubled quotes, and makes each CR LF a line feed.
std::string& unescape(std::string_view cell, std::string& plain) {
    plain = cell;
    char* out = plain.data();
    for (const char* in = cell.data(); in != cell.data() + cell.size(); ++in) {
        in += *in == '"' || (*in == '\r' && in[1] == '\n') ? 1 : 0;
        *out++ = *in;
    }
    plain.resize(out - plain.data());
    return plain;
}

/// Exports write ="007" so that a spreadsheet keeps the zeros.
std::string_view without_formula(std::string_view cell) {
    const bool wrapped = cell.starts_with("=\"") && cell.find('"', 2) == cell.size() - 1;
    return wrapped ? trimmed(cell.substr(2, cell.size() - 3)) : cell;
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
    const auto unclosed = [&] { return Fault(&text_[open], " has a quote that is never closed"); };
    const auto quote_at = [&](std::size_t place) { return place < text_.size() && text_[place] == '"'; };
    bool doubled = false;
    bool broken = false;
    std::size_t close = next_mark();
    for (; !quote_at(close) || quote_at(close + 1); close = next_mark()) {
        if (close == text_.size() || close - place_ > max_row_bytes - 2 * window_bytes) {
            throw unclosed();
        }
        broken = broken || is_line_end(text_[close]);
        if (quote_at(close)) {
            doubled = true;
            next_mark();
        }
    }
    std::size_t end = next_mark();
    while (quote_at(end)) {
        end = next_mark();
    }
    std::string_view cell(&text_[open] + 1, close - open - 1);
    const std::string_view after(&text_[close] + 1, end - close - 1);
    const bool goes_on = !trimmed(after).empty();
    // Where a closing quote is missing, the next opening one would take its place and swallow rows.
    if (broken && goes_on) {
        throw unclosed();
    }
    if (goes_on && cell.ends_with('\\')) {
        throw Fault(&text_[open],
                    R"( has \" inside quotes, where CSV has ""; save the file with doubled quotes)");
    }
    if (doubled || goes_on || (broken && cell.find('\r') != npos)) {
        cell = without_formula(unescape(cell, batch.unescaped.emplace_back()).append(after));
    }
    cell = trimmed(cell);
    batch.cells.emplace_back(cell.data(), cell.size());
    return end;
}

void Splitter::split_row(Batch& batch) {
    const std::string_view text = text_;
    const char delimiter = delimiter_;
    batch_ = &batch;
    first_cell_ = batch.cells.size();
    std::size_t start = place_;
    bool inner_quotes = false;
    for (bool more = true; more;) {
        std::size_t mark = next_mark();
        if (mark < text.size() && text[mark] == '"') [[unlikely]] {
            if (!opens_cell(text, mark, delimiter)) {
                inner_quotes = true;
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
    if (inner_quotes) {
        const auto cells = std::span(batch.cells).subspan(first_cell_);
        std::ranges::transform(cells, cells.begin(), without_formula);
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
    std::size_t quote = late_unquoted_place(text.substr(0, end), delimiter);
    for (; (quote = text.substr(0, end).find('"', quote)) != npos; ++quote) {
        quote = opens_cell(text, quote, delimiter) ? closing_quote(text, quote) : quote;
        if (quote > end) {
            if (quote == npos) {
                return text.size();
            }
            end = line_end(text, quote);
        }
    }
    return next_line(text, end);
}

}  // namespace terascope::transport::text
