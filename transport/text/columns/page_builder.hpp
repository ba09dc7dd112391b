#pragma once

#include <array>
#include <optional>

#include "transport/text/cells/cell.hpp"
#include "transport/text/columns/rows.hpp"
#include "transport/text/columns/text_column.hpp"

namespace terascope::transport::text {

/// The forms of a column's cells. Tallies merged in any order give the same.
struct Tally {
    std::array<std::uint64_t, form_count> counts{};
    std::array<const char*, form_count> first_rows{};  ///< Where each form first appears.
    std::uint64_t with_symbol = 0;                     ///< Numbers with a currency or per cent sign.
    std::string_view symbol;
    bool mixed_symbols = false;
    bool negative = false;  ///< Whether a page of integers has a negative one.

    void add(Form form, const char* row) noexcept {
        if (counts[static_cast<std::size_t>(form)]++ == 0) {
            first_rows[static_cast<std::size_t>(form)] = row;
        }
    }
    void add_symbol(std::string_view sign, std::uint64_t count) noexcept;
    void merge(const Tally& other) noexcept;

    [[nodiscard]] Forms seen() const noexcept;
    [[nodiscard]] std::uint64_t count(Forms set) const noexcept;
    /// The first row with one of these forms, or null.
    [[nodiscard]] const char* first_row(Forms set) const noexcept;
};

/// One column of one chunk, as first read. It stands if the whole column's Reading agrees.
struct Page {
    Reading reading = Reading::point;
    Forms seen = 0;
    const std::byte* data = nullptr;  ///< Null for text, and where every cell is missing.
    std::shared_ptr<const Decoding> decoding;
    TextPage text;

    [[nodiscard]] bool stands_under(Reading wanted) const noexcept;
};

/// What the format, or the user, says of a column before any cell is read.
struct ColumnPlan {
    std::string name;
    std::string units;
    std::optional<Reading> reading;
    std::vector<std::string> categories;  ///< If any, the only texts allowed, in the order of their codes.
    bool ignored = false;
    bool unnamed = false;  ///< Its name was made up. It is left out if it has no values.
};

/// Turns the cells of one column into a Page for each chunk.
class PageBuilder {
public:
    /// `text` is the whole input.
    PageBuilder(const ColumnPlan& plan, std::size_t column, const Interpreter& interpret,
                std::string_view text)
        : plan_(plan),
          column_(column),
          interpret_(interpret),
          text_(text),
          texts_(!plan.categories.empty()) {}

    /// With no `reading`, the page takes the one that its first cells suggest.
    void start(std::optional<Reading> reading);
    /// Throws Fault for text that is not UTF-8 or not among the plan's categories.
    void add(const Batch& batch);
    Page finish(Store& store);
    /// Of the page that was last finished.
    [[nodiscard]] const Tally& tally() const noexcept { return tally_; }

private:
    struct Distinct {
        Form form;
        std::string_view symbol;
    };

    void choose_reading(const Batch& batch);
    template <char Mark>
    void add_values(const Batch& batch);
    void add_slowly(std::string_view text, const char* row, std::size_t place);
    void add_texts(const Batch& batch);
    Distinct describe_new(std::string_view text, const char* row) const;
    template <typename Integer>
    void keep_integers(Page& page, Store& store);

    const ColumnPlan& plan_;
    std::size_t column_;
    const Interpreter& interpret_;
    std::string_view text_;

    std::optional<Reading> reading_;
    Tally tally_;
    std::size_t rows_ = 0;
    std::vector<double> values_;                               ///< At least `rows_`, unless text.
    std::vector<std::pair<std::size_t, std::uint64_t>> wide_;  ///< Rows whose value a double rounds.
    TextPageBuilder texts_;
    std::vector<Distinct> distinct_;
};

}  // namespace terascope::transport::text
