#include "transport/writers/cells.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "transport/table/values.hpp"

namespace terascope::transport {
namespace {

constexpr std::size_t longest_cell = 64;

/// How many of a column's units make a second, if it counts in whole parts of a second; otherwise 0.
std::int64_t ticks_per_second(const Field& field) {
    const double unit = field.time->seconds_per_unit().value_or(1);
    return field.column.type == ValueType::int64 && unit < 1 ? std::llround(1 / unit) : 0;
}

template <typename Value>
DateDetail detail_of(const Field& field, Value value) {
    if (const std::int64_t ticks = ticks_per_second(field);
        ticks != 0 && static_cast<std::int64_t>(value) % ticks != 0) {
        return DateDetail::fraction;
    }
    const double second = field.time->date(static_cast<double>(value)).value_or(Date{}).second;
    if (second != std::floor(second)) {
        return DateDetail::fraction;
    }
    return second == 0 ? DateDetail::day : DateDetail::second;
}

template <typename Value>
void measure_values(Field& field, const Cells& cells, std::size_t rows) {
    Extent& extent = field.extent;
    for (std::size_t row = 0; row < rows; ++row) {
        const auto value = cells.at<Value>(row);
        if (cells.gap(row) || (row > 0 && !cells.gap(row - 1) && value == cells.at<Value>(row - 1))) {
            continue;
        }
        if constexpr (std::is_integral_v<Value>) {
            using Limits = std::numeric_limits<Value>;
            const auto bits = static_cast<std::uint64_t>(+value);
            const std::uint64_t steps = Limits::is_signed ? bits - Limits::min() : Limits::max() - bits;
            extent.edge_values |= steps < 64 ? std::uint64_t{1} << steps : 0;
        }
        if (field.time && extent.detail != DateDetail::fraction) {
            extent.detail = std::max(extent.detail, detail_of(field, value));
        }
    }
}

}  // namespace

void Extent::merge(const Extent& other) noexcept {
    gaps = gaps || other.gaps;
    edge_values |= other.edge_values;
    text_bytes = std::max(text_bytes, other.text_bytes);
    detail = std::max(detail, other.detail);
}

Field::Field(Column described, std::shared_ptr<const Categories> texts)
    : column(std::move(described)),
      categories(std::move(texts)),
      time(column.kind == Kind::date ? TimeUnits::parse(column.units, column.calendar) : std::nullopt) {}

void Field::measure(const Cells& cells, std::size_t rows) {
    extent.gaps = extent.gaps || !cells.gaps.empty();
    if (!categories) {
        return visit_type(column.type,
                          [&](auto zero) { measure_values<decltype(zero)>(*this, cells, rows); });
    }
    for (std::size_t row = 0; row < rows; ++row) {
        extent.text_bytes = std::max<std::uint64_t>(extent.text_bytes, label(cells, row).size());
    }
}

std::string_view Field::label(const Cells& cells, std::size_t row) const {
    return cells.gap(row) ? "" : categories->text(cells.at<std::int32_t>(row));
}

CellPrinter::CellPrinter(const Field& field)
    : field_(&field),
      print_(visit_type(field.column.type, [](auto zero) { return &print<decltype(zero)>; })),
      room_(longest_cell, ' ') {
    if (field.categories) {
        print_ = [](CellPrinter& printer, const Cells& cells, std::size_t row) {
            return printer.field_->label(cells, row);
        };
    }
}

template <typename Value>
std::string_view CellPrinter::print(CellPrinter& printer, const Cells& cells, std::size_t row) {
    const auto value = cells.at<Value>(row);
    const Field& field = *printer.field_;
    char* room = printer.room_.data();
    if (cells.gap(row) || std::isnan(value)) {
        return {};
    }
    if (field.column.kind == Kind::logical) {
        return value != 0 ? "true" : "false";
    }
    const std::uint64_t bits = Decoding::marker(value);
    if (std::exchange(printer.last_bits_, bits) == bits && printer.last_size_ > 0) {
        return {room, printer.last_size_};
    }
    printer.last_size_ = 0;
    if (field.time) {
        // A double cannot count the nanoseconds since 1970, so parts of a second are set aside.
        const std::int64_t ticks = field.extent.detail == DateDetail::fraction ? ticks_per_second(field) : 0;
        const std::int64_t rest = ticks == 0 ? 0 : (static_cast<std::int64_t>(value) % ticks + ticks) % ticks;
        std::string text = printer.date_text(static_cast<double>(static_cast<long double>(value) - rest));
        if (ticks != 0 && text.ends_with(".000000")) {
            text.replace(text.size() - 6, 6, std::to_string(ticks + rest).substr(1));
        }
        printer.last_size_ = text.copy(room, longest_cell);
    }
    if (printer.last_size_ == 0) {
        printer.last_size_ = fmt::format_to(room, FMT_COMPILE("{}"), +value) - room;
    }
    return {room, printer.last_size_};
}

std::string CellPrinter::date_text(double value) const {
    std::string text = field_->time->format(value);
    if (text.empty() || field_->extent.detail == DateDetail::day) {
        return text;
    }
    // Readers take a column's layout from its first date.
    const std::string_view zeros =
        field_->extent.detail == DateDetail::second ? "T00:00:00" : "T00:00:00.000000";
    const std::size_t written = text.size() - std::min(text.find('T'), text.size());
    return text.append(zeros.substr(std::min(written, zeros.size())));
}

}  // namespace terascope::transport
