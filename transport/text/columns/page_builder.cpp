#include "transport/text/columns/page_builder.hpp"

#include <fmt/core.h>

#include <cmath>

#include "transport/text/cells/input.hpp"
#include "transport/text/cells/short_decimal.hpp"

namespace terascope::transport::text {
namespace {

const char* earlier(const char* first, const char* second) {
    return first == nullptr || (second != nullptr && second < first) ? second : first;
}

std::string_view cell_at(const Batch& batch, std::size_t row, std::size_t column) {
    return batch.cells[row * (batch.cells.size() / batch.starts.size()) + column];
}

Reading suggested_by(Form form) {
    if (is_in(form, date_forms)) {
        return form == Form::month_first ? Reading::month_first : Reading::day_first;
    }
    if (is_in(form, forms(Form::word, Form::code))) {
        return Reading::text;
    }
    if (is_in(form, forms(Form::comma, Form::comma_unsure))) {
        return Reading::comma;
    }
    return form == Form::logical ? Reading::logical : Reading::point;
}

}  // namespace

void Tally::add_symbol(std::string_view sign, std::uint64_t count) noexcept {
    if (!sign.empty()) {
        mixed_symbols = mixed_symbols || (with_symbol != 0 && sign != symbol);
        symbol = sign;
        with_symbol += count;
    }
}

void Tally::merge(const Tally& other) noexcept {
    for (std::size_t form = 0; form < form_count; ++form) {
        counts[form] += other.counts[form];
        first_rows[form] = earlier(first_rows[form], other.first_rows[form]);
    }
    add_symbol(other.symbol, other.with_symbol);
    mixed_symbols = mixed_symbols || other.mixed_symbols;
    negative = negative || other.negative;
}

Forms Tally::seen() const noexcept {
    Forms set = 0;
    for (std::size_t form = 0; form < form_count; ++form) {
        set |= counts[form] != 0 ? forms(form) : 0;
    }
    return set;
}

std::uint64_t Tally::count(Forms set) const noexcept {
    std::uint64_t total = 0;
    for (std::size_t form = 0; form < form_count; ++form) {
        total += (forms(form) & set) != 0 ? counts[form] : 0;
    }
    return total;
}

const char* Tally::first_row(Forms set) const noexcept {
    const char* first = nullptr;
    for (std::size_t form = 0; form < form_count; ++form) {
        first = earlier(first, (forms(form) & set) != 0 ? first_rows[form] : nullptr);
    }
    return first;
}

bool Page::stands_under(Reading wanted) const noexcept {
    if (reading == wanted || reading == Reading::text || wanted == Reading::text) {
        return reading == wanted;
    }
    return (seen & ~missing_forms) == 0 ||
           (is_number(reading) && is_number(wanted) && (seen & marked_forms) == 0) ||
           (is_date(reading) && is_date(wanted) && !is_in(Form::date_unsure, seen));
}

void PageBuilder::start(std::optional<Reading> reading) {
    reading_ = reading;
    tally_ = {};
    rows_ = 0;
    wide_.clear();
    distinct_.clear();
    for (const std::string& category : plan_.categories) {
        if (!interpret_.is_empty(category) &&
            static_cast<std::size_t>(texts_.code_of(category)) == distinct_.size()) {
            distinct_.push_back({Form::word});
        }
    }
}

void PageBuilder::choose_reading(const Batch& batch) {
    std::size_t looked_at = 0;
    for (std::size_t row = 0; row < batch.starts.size() && looked_at < 16; ++row) {
        const Form form = interpret_(cell_at(batch, row, column_)).form;
        if (!is_in(form, missing_forms)) {
            reading_ = suggested_by(form);
            looked_at += is_in(form, forms(Form::integer, Form::date_unsure)) ? 1 : 16;
        }
    }
    if (reading_ == Reading::text && tally_.count(forms(Form::gap)) != 0) {
        reading_ = Reading::point;  // The earlier cells' texts are gone, so this page is read again.
    }
    for (std::size_t row = 0; reading_ == Reading::text && row < rows_; ++row) {
        texts_.add_row(-1);
    }
}

void PageBuilder::add(const Batch& batch) {
    if (!reading_) {
        choose_reading(batch);
    }
    if (reading_ == Reading::text) {
        add_texts(batch);
    } else if (reading_ == Reading::comma) {
        add_values<','>(batch);
    } else {
        add_values<'.'>(batch);
    }
    rows_ += batch.starts.size();
}

template <char Mark>
void PageBuilder::add_values(const Batch& batch) {
    const std::size_t rows = batch.starts.size();
    const std::size_t columns = batch.cells.size() / rows;
    values_.resize(std::max(values_.size(), rows_ + rows));
    double* out = values_.data() + rows_;
    const std::string_view* cell = batch.cells.data() + column_;
    const char* const* starts = batch.starts.data();
    const std::span<const double> missing = interpret_.missing_numbers();
    // Cells that start in this range have bytes before them that `short_decimal` may read.
    const auto safe_start = reinterpret_cast<std::uintptr_t>(text_.data()) + short_decimal_reach;
    const std::size_t safe_size = text_.size() - std::min(text_.size(), short_decimal_reach);
    for (std::size_t row = 0; row < rows; ++row, cell += columns) {
        const bool safe = reinterpret_cast<std::uintptr_t>(cell->data()) - safe_start < safe_size;
        Form form = safe ? short_decimal<Mark>(*cell, out[row]) : Form::word;
        if (form == Form::word) {
            form = long_decimal(*cell, Mark, out[row]);
        }
        if (form != Form::word && (missing.empty() || std::ranges::count(missing, out[row]) == 0))
            [[likely]] {
            tally_.add(form, starts[row]);
        } else {
            add_slowly(*cell, starts[row], rows_ + row);
        }
    }
}

void PageBuilder::add_slowly(std::string_view text, const char* row, std::size_t place) {
    const Cell cell = interpret_(text, reading_.value_or(Reading::point));
    tally_.add(cell.form, row);
    tally_.add_symbol(cell.symbol, 1);
    values_[place] = cell.value;
    if (is_in(cell.form, forms(Form::wide, Form::wide_unsigned))) {
        wide_.emplace_back(place, cell.bits);
    }
}

void PageBuilder::add_texts(const Batch& batch) {
    const std::size_t columns = batch.cells.size() / batch.starts.size();
    for (std::size_t row = 0; row < batch.starts.size(); ++row) {
        const std::string_view text = batch.cells[row * columns + column_];
        std::int32_t code = -1;
        Form form = Form::empty;
        if (!interpret_.is_empty(text)) {
            code = texts_.code_of(text);
            if (static_cast<std::size_t>(code) == distinct_.size()) {
                distinct_.push_back(describe_new(text, batch.starts[row]));
            }
            form = distinct_[code].form;
            tally_.add_symbol(distinct_[code].symbol, 1);
        }
        tally_.add(form, batch.starts[row]);
        texts_.add_row(code);
    }
}

PageBuilder::Distinct PageBuilder::describe_new(std::string_view text, const char* row) const {
    const auto fault = [&](std::string_view why) {
        return Fault(row, fmt::format(", column {} holds {}, {}", excerpt(plan_.name), excerpt(text), why));
    };
    if (!is_utf8(text)) {
        throw fault("which is not UTF-8; name the file's encoding, such as --encoding windows-1252");
    }
    if (!plan_.categories.empty()) {
        throw fault("which is not among its declared values; to read it as missing, name it with --missing");
    }
    const Cell cell = interpret_(text);
    return {cell.form, cell.symbol};
}

template <typename Integer>
void PageBuilder::keep_integers(Page& page, Store& store) {
    // Missing is marked by a value that the page does not hold. Only a wide integer could be in the way.
    auto marker = static_cast<Integer>(std::numeric_limits<std::make_signed_t<Integer>>::min());
    if constexpr (sizeof(Integer) == sizeof(std::uint64_t)) {
        const auto holds_marker = [&](const auto& row) { return static_cast<Integer>(row.second) == marker; };
        if ((page.seen & missing_forms) != 0 && std::ranges::any_of(wide_, holds_marker)) {
            std::ranges::sort(wide_, {}, [](const auto& row) { return static_cast<Integer>(row.second); });
            for (const auto& row : wide_) {
                marker += holds_marker(row) ? 1 : 0;
            }
        }
    }
    const auto out = store.allocate<Integer>(rows_);
    for (std::size_t row = 0; row < rows_; ++row) {
        const double value = values_[row];
        out[row] = std::abs(value) < 0x1p53 ? static_cast<Integer>(static_cast<std::int64_t>(value)) : marker;
    }
    for (const auto& [row, bits] : wide_) {
        out[row] = static_cast<Integer>(bits);
    }
    page.data = std::as_bytes(out).data();
    page.decoding = (page.seen & missing_forms) == 0
                        ? plain_decoding(value_type_of<Integer>)
                        : std::make_shared<Decoding>(Decoding{.stored = value_type_of<Integer>,
                                                              .markers = {Decoding::marker(marker)}});
}

Page PageBuilder::finish(Store& store) {
    Page page{reading_.value_or(Reading::point), tally_.seen()};
    const Forms values = page.seen & ~missing_forms;
    if (page.reading == Reading::text) {
        page.text = texts_.finish(store);
        return page;
    }
    if (values == 0) {
        return page;
    }
    const std::span numbers(values_.data(), rows_);
    const bool whole = is_number(page.reading) && (values & ~whole_under(page.reading)) == 0;
    double least = 0;
    double most = 0;
    for (const double value : whole ? numbers : numbers.first(0)) {
        least = std::min(least, value);
        most = std::max(most, value);
    }
    tally_.negative = least < 0;
    const bool past_int64 = is_in(Form::wide_unsigned, values);
    if (page.reading == Reading::logical && values == forms(Form::logical)) {
        keep_integers<std::int8_t>(page, store);
    } else if (whole && least > INT32_MIN && most <= INT32_MAX) {
        keep_integers<std::int32_t>(page, store);
    } else if (whole && !past_int64) {
        keep_integers<std::int64_t>(page, store);
    } else if (whole && !tally_.negative) {
        keep_integers<std::uint64_t>(page, store);
    } else {
        const auto out = store.allocate<double>(rows_);
        std::ranges::copy(numbers, out.begin());
        page.data = std::as_bytes(out).data();
        page.decoding = plain_decoding(ValueType::float64);
    }
    store.release({page.data, rows_ * size_of(page.decoding->stored)});
    return page;
}

}  // namespace terascope::transport::text
