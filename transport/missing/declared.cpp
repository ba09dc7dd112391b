#include "transport/missing/declared.hpp"

#include <cmath>
#include <utility>

#include "transport/text/cells/cell.hpp"
#include "transport/text/cells/strings.hpp"

namespace terascope::transport {
namespace {

template <typename Stored>
bool type_holds(double value) {
    using Limits = std::numeric_limits<Stored>;
    if constexpr (std::is_integral_v<Stored>) {
        return value == std::trunc(value) && value >= static_cast<double>(Limits::min()) &&
               value < std::ldexp(1.0, Limits::digits);
    } else {
        // "3.4028235e38" is a little above the greatest float, to which it rounds.
        return std::abs(value) / (1 + Limits::epsilon() / 4.0) <= Limits::max();
    }
}

template <typename Stored>
void add_markers(const text::Cell& number, Decoding& decoding) {
    const auto add = [&](auto value) {
        decoding.markers.push_back(Decoding::marker(static_cast<Stored>(value)));
    };
    double stored = (number.value - decoding.offset) / decoding.scale;
    if constexpr (std::is_integral_v<Stored>) {
        if (!decoding.packed() && is_in(number.form, forms(text::Form::wide, text::Form::wide_unsigned))) {
            if (number.value < 0 ? std::in_range<Stored>(static_cast<std::int64_t>(number.bits))
                                 : std::in_range<Stored>(number.bits)) {
                add(number.bits);
            }
            return;
        }
        stored = decoding.packed() ? std::round(stored) : stored;
    }
    if (type_holds<Stored>(stored)) {
        add(stored);
    }
    // No scaling changes a huge marker of floats: it is compared before unpacking.
    const bool raw = !type_holds<Stored>(stored) || (!std::is_integral_v<Stored> && decoding.packed());
    if (raw && type_holds<Stored>(number.value)) {
        add(number.value);
    }
    // A float32 marker keeps its rounding when the column is widened: 1e20 is then 1.00000002e20.
    if (std::is_same_v<Stored, double> && type_holds<float>(stored) && std::abs(stored) > 1 &&
        static_cast<float>(stored) != stored && (std::abs(stored) >= 1e15 || stored != std::trunc(stored))) {
        add(static_cast<float>(stored));
    }
}

Table with_note(Table table, const std::vector<std::string>& missing) {
    table.notes.push_back(declared_missing_note(missing));
    return table;
}

class MaskedSource final : public Source {
public:
    MaskedSource(std::shared_ptr<const Source> inner, const std::vector<std::string>& missing)
        : inner_(std::move(inner)), table_(with_note(inner_->table(), missing)), spellings_(missing) {
        for (const std::string& spelling : missing) {
            if (const auto number = text::number_in(spelling, text::Reading::point)) {
                numbers_.push_back(*number);
            }
        }
    }

    [[nodiscard]] const Table& table() const override { return table_; }
    [[nodiscard]] std::size_t blocks() const override { return inner_->blocks(); }
    [[nodiscard]] std::size_t block_rows(std::size_t block) const override {
        return inner_->block_rows(block);
    }
    void row_numbers(std::size_t block, Rows rows, std::uint64_t* out) const override {
        inner_->row_numbers(block, rows, out);
    }
    [[nodiscard]] std::shared_ptr<const Categories> categories(std::size_t column) const override {
        return inner_->categories(column);
    }

    [[nodiscard]] Values read(std::size_t column, std::size_t block) const override {
        Values values = inner_->read(column, block);
        const Column& about = table_.columns[column];
        if (about.coordinate || about.kind == Kind::logical) {
            return values;
        }
        if (about.kind == Kind::category) {
            return without_texts(std::move(values), *categories(column));
        }
        auto decoding = std::make_shared<Decoding>(*values.decoding);
        for (const text::Cell& number : numbers_) {
            visit_type(decoding->stored, [&](auto zero) { add_markers<decltype(zero)>(number, *decoding); });
        }
        values.decoding = std::move(decoding);
        return values;
    }

private:
    /// Missing codes are always -1, so that they can be used without decoding.
    [[nodiscard]] Values without_texts(Values values, const Categories& texts) const {
        for (const std::string& spelling : spellings_) {
            if (const auto code = texts.find(spelling)) {
                const ValuesBuffer copy(values.rows, values.decoding, values.gaps != nullptr);
                std::copy_n(values.data, copy.data.size(), copy.data.begin());
                std::copy_n(values.gaps, copy.gaps.size(), copy.gaps.begin());
                std::ranges::replace(copy.as<std::int32_t>(), *code, -1);
                values = copy.values;
            }
        }
        return values;
    }

    std::shared_ptr<const Source> inner_;
    Table table_;
    std::vector<std::string> spellings_;
    std::vector<text::Cell> numbers_;
};

class MaskedCatalogue final : public Catalogue {
public:
    MaskedCatalogue(std::shared_ptr<const Catalogue> inner, std::vector<std::string> missing)
        : inner_(std::move(inner)), missing_(std::move(missing)) {
        for (const Table& table : inner_->tables()) {
            tables_.push_back(with_note(table, missing_));
        }
    }

    [[nodiscard]] const std::vector<Table>& tables() const override { return tables_; }
    [[nodiscard]] std::string table_for(std::span<const std::string> columns) const override {
        return inner_->table_for(columns);
    }
    [[nodiscard]] std::shared_ptr<const Source> open(const std::string& name,
                                                     BlockOrder order) const override {
        return std::make_shared<MaskedSource>(inner_->open(name, order), missing_);
    }

private:
    std::shared_ptr<const Catalogue> inner_;
    std::vector<std::string> missing_;
    std::vector<Table> tables_;
};

}  // namespace

std::shared_ptr<const Catalogue> with_missing(std::shared_ptr<const Catalogue> catalogue,
                                              const std::vector<std::string>& missing) {
    return missing.empty() ? catalogue : std::make_shared<MaskedCatalogue>(std::move(catalogue), missing);
}

Note declared_missing_note(const std::vector<std::string>& missing) {
    std::string list;
    for (const std::string& value : missing) {
        list += (list.empty() ? "" : ", ") + text::excerpt(value);
    }
    return {Note::Topic::masked, {}, "--missing names " + list};
}

}  // namespace terascope::transport
