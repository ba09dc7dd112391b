#include "transport/text/columns/parsed_source.hpp"

namespace terascope::transport::text {
namespace {

class ParsedSource final : public Source {
public:
    ParsedSource(Table table, std::vector<std::size_t> places, std::vector<Chunk> chunks,
                 std::shared_ptr<Store> store)
        : table_(std::move(table)),
          places_(std::move(places)),
          chunks_(std::move(chunks)),
          store_(std::move(store)),
          merged_(places_.size()) {
        for (const Chunk& chunk : chunks_) {
            first_rows_.push_back(table_.rows);
            table_.rows += chunk.rows;
        }
    }

    [[nodiscard]] const Table& table() const override { return table_; }
    [[nodiscard]] std::size_t blocks() const override { return chunks_.size(); }
    [[nodiscard]] std::size_t block_rows(std::size_t block) const override { return chunks_.at(block).rows; }

    [[nodiscard]] Values read(std::size_t column, std::size_t block) const override {
        const Page& page = chunks_.at(block).pages[places_.at(column)];
        const std::size_t rows = chunks_[block].rows;
        if (page.reading == Reading::text) {
            static_cast<void>(categories(column));
            return store_->lend(std::as_bytes(page.text.codes).data(), rows, category_decoding());
        }
        if (page.data != nullptr) {
            return store_->lend(page.data, rows, page.decoding);
        }
        ValuesBuffer missing(rows, plain_decoding(table_.columns[column].type), true);
        std::ranges::fill(missing.data, std::byte{0});
        std::ranges::fill(missing.gaps, 1);
        missing.values.origin = Values::Origin::generated;
        return missing.values;
    }

    void row_numbers(std::size_t block, Rows rows, std::uint64_t* out) const override {
        for (std::size_t index = 0; index < rows.count; ++index) {
            out[index] = first_rows_[block] + rows[index];
        }
    }

    [[nodiscard]] std::shared_ptr<const Categories> categories(std::size_t column) const override {
        Merged& merged = merged_.at(column);
        const std::scoped_lock lock(merged.mutex);
        if (!merged.categories) {
            std::vector<TextPage> pages;
            pages.reserve(chunks_.size());
            for (const Chunk& chunk : chunks_) {
                pages.push_back(chunk.pages[places_[column]].text);
            }
            merged.categories = merge_pages(pages, store_);
        }
        return merged.categories;
    }

private:
    struct Merged {
        std::mutex mutex;
        std::shared_ptr<const Categories> categories;
    };

    Table table_;
    std::vector<std::size_t> places_;
    std::vector<Chunk> chunks_;
    std::vector<std::uint64_t> first_rows_;
    std::shared_ptr<Store> store_;
    mutable std::vector<Merged> merged_;
};

}  // namespace

std::shared_ptr<const Source> parsed_source(Table table, std::vector<std::size_t> places,
                                            std::vector<Chunk> chunks, std::shared_ptr<Store> store) {
    return std::make_shared<ParsedSource>(std::move(table), std::move(places), std::move(chunks),
                                          std::move(store));
}

}  // namespace terascope::transport::text
