#include "transport/text/formats/lines.hpp"

#include <fmt/core.h>

namespace terascope::transport::text {

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, line_end(text.substr(0, max_row_bytes + 1), 0));
    check_row_size(line.data(), line.size(), 0);
    text.remove_prefix(next_line(text, line.size()));
    return trimmed(line);
}

std::string_view take_until(std::string_view& text, std::string_view stops,
                            std::deque<std::string>& unescaped) {
    std::string* plain = nullptr;
    std::size_t size = 0;
    for (; size < text.size() && std::ranges::find(stops, text[size]) == stops.end(); ++size) {
        if (text[size] == '\\' && size + 1 < text.size()) {
            plain = plain != nullptr ? plain : &unescaped.emplace_back(text.substr(0, size));
            const std::size_t named = std::string_view("nrt").find(text[++size]);
            *plain += named != npos ? "\n\r\t"[named] : text[size];
        } else if (plain != nullptr) {
            *plain += text[size];
        }
    }
    const std::string_view part = plain != nullptr ? *plain : text.substr(0, size);
    text.remove_prefix(size);
    return part;
}

class LineSyntax::Reader final : public RowReader {
public:
    Reader(std::string_view chunk, const LineSyntax& syntax) : rest_(chunk), syntax_(syntax) {}

    void read(Batch& batch, std::size_t rows) override {
        while (batch.starts.size() < rows && !rest_.empty()) {
            const std::string_view line = take_line(rest_);
            if (line.empty() || line[0] == syntax_.comment_) {
                continue;
            }
            const std::size_t first = batch.cells.size();
            syntax_.split_(line, batch);
            if (const std::size_t cells = batch.cells.size() - first; cells != syntax_.columns_) {
                throw Fault(line.data(), fmt::format(" has {}, but {} are declared", counted(cells, "value"),
                                                     syntax_.columns_));
            }
            batch.starts.push_back(line.data());
        }
    }

private:
    std::string_view rest_;
    const LineSyntax& syntax_;
};

std::size_t LineSyntax::cut(std::string_view text, std::size_t wanted) const {
    // A sparse row stands for far more cells than it has bytes.
    constexpr std::size_t most_cells = 1U << 22U;
    text = text.substr(0, wanted + 2 * max_row_bytes);
    std::size_t end = 0;
    for (std::size_t cells = 0; end < std::min(wanted, text.size()) && cells < most_cells;
         cells += columns_) {
        end = next_line(text, end);
    }
    return end;
}

std::unique_ptr<RowReader> LineSyntax::reader(std::string_view chunk) const {
    return std::make_unique<Reader>(chunk, *this);
}

}  // namespace terascope::transport::text
