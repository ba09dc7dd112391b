#include <fmt/core.h>

#include "transport/text/formats/formats.hpp"
#include "transport/text/formats/layout.hpp"
#include "transport/text/formats/splitter.hpp"

namespace terascope::transport::text {
namespace {

class CsvReader final : public RowReader {
public:
    CsvReader(std::string_view chunk, const Layout& layout)
        : splitter_(chunk, layout.delimiter), layout_(layout), columns_(layout.plan.columns.size()) {}

    void read(Batch& batch, std::size_t rows) override {
        while (batch.starts.size() < rows && !splitter_.done()) {
            const char* start = splitter_.place();
            const std::size_t first = batch.cells.size();
            splitter_.split_row(batch);
            const auto cells = std::span(batch.cells).subspan(first);
            if (skip(start, cells, batch.skipped)) {
                batch.cells.resize(first);
                continue;
            }
            if (cells.size() != columns_) {
                check_width(start, cells);
                batch.cells.resize(first + columns_);
            }
            batch.starts.push_back(start);
        }
    }

private:
    bool skip(const char* start, std::span<const std::string_view> cells, Skipped& skipped) const {
        if (std::ranges::all_of(cells, &std::string_view::empty)) {
            // In a file of one column, "" is how a missing value is written.
            const bool blank = *start != '"' || columns_ > 1;
            skipped.blank += blank && cells.size() >= columns_ ? 1 : 0;
            return blank;
        }
        if (*start == '#' && (cells.size() != columns_ || (layout_.first_column_has_values &&
                                                           Interpreter({})(cells[0]).form == Form::word))) {
            ++skipped.comments;
            return true;
        }
        // Files that were joined end to end.
        const bool header = columns_ > 1 && std::ranges::equal(cells, layout_.header);
        skipped.headers += header ? 1 : 0;
        return header;
    }

    void check_width(const char* start, std::span<const std::string_view> cells) const {
        if (cells.size() < layout_.needed_cells ||
            !std::ranges::all_of(cells.subspan(std::min(columns_, cells.size())), &std::string_view::empty)) {
            throw Fault(start,
                        fmt::format(" has {}, but the table has {}. Mend the line, or name the right "
                                    "--delimiter or --header",
                                    counted(cells.size(), "cell"), counted(layout_.needed_cells, "column")));
        }
    }

    Splitter splitter_;
    const Layout& layout_;
    std::size_t columns_;
};

class CsvSyntax final : public RowSyntax {
public:
    explicit CsvSyntax(const Layout& layout) : layout_(layout) {}

    [[nodiscard]] std::size_t cut(std::string_view text, std::size_t wanted) const override {
        return Splitter::cut(text, layout_.delimiter, wanted);
    }
    [[nodiscard]] std::unique_ptr<RowReader> reader(std::string_view chunk) const override {
        return std::make_unique<CsvReader>(chunk, layout_);
    }

private:
    const Layout& layout_;
};

}  // namespace

std::shared_ptr<const Source> read_csv(const Input& input, std::string name, const ReadOptions& options,
                                       const OpenContext& context) try {
    Layout layout = find_layout(input.text, options);
    layout.plan.table.name = std::move(name);
    return parse_table(input, layout.plan, CsvSyntax(layout), options, context);
} catch (const Fault& fault) {
    fault.report(input.text);
}

}  // namespace terascope::transport::text
