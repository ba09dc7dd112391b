#include "tests/support/memory_table.hpp"

#include <algorithm>
#include <cmath>

#include "transport/table/dictionary.hpp"

namespace terascope::test {

void MemoryTable::add_bytes(transport::Column column, std::span<const std::byte> bytes,
                            const std::vector<std::size_t>& missing) {
    table_.rows = bytes.size() / size_of(column.type);
    const transport::ValuesBuffer buffer(table_.rows, transport::plain_decoding(column.type),
                                         !missing.empty());
    std::ranges::copy(bytes, buffer.data.begin());
    for (const std::size_t row : missing) {
        buffer.gaps[row] = 1;
    }
    table_.columns.push_back(std::move(column));
    pages_.push_back(buffer.values);
    categories_.emplace_back();
}

void MemoryTable::add_texts(std::string name, const std::vector<std::optional<std::string>>& texts) {
    const auto dictionary = std::make_shared<transport::Dictionary>();
    std::vector<std::int32_t> codes(texts.size());
    std::ranges::transform(texts, codes.begin(),
                           [&](const auto& text) { return text ? dictionary->add(*text) : -1; });
    add({.name = std::move(name), .kind = transport::Kind::category}, codes);
    pages_.back().decoding = transport::category_decoding();
    categories_.back() = dictionary;
}

void MemoryTable::row_numbers(std::size_t /*block*/, transport::Rows rows, std::uint64_t* out) const {
    for (std::size_t index = 0; index < rows.count; ++index) {
        out[index] = rows[index];
    }
}

const transport::Values& MemoryTable::values(std::size_t column) {
    fetched.insert(table_.columns[column].name);
    return pages_[column];
}

transport::Range MemoryTable::range(std::size_t column) {
    ranged.insert(table_.columns[column].name);
    transport::Scratch scratch;
    return transport::range_of(transport::decode_numbers(pages_[column], {0, table_.rows}, scratch));
}

std::vector<double> MemoryTable::numbers(transport::Expression expression) {
    transport::Scratch scratch;
    return std::visit([](auto span) { return std::vector<double>(span.begin(), span.end()); },
                      expression.numbers(*this, {0, table_.rows}, scratch));
}

std::vector<std::size_t> MemoryTable::selected(transport::Expression filter) {
    std::vector<std::uint32_t> list;
    const transport::Rows rows = filter.select(*this, table_.rows, list);
    std::vector<std::size_t> numbers(rows.count);
    row_numbers(0, rows, numbers.data());
    return numbers;
}

MemoryTable table_of_every_kind() {
    using transport::Kind;
    constexpr std::int64_t big = 9'007'199'254'740'992;  // 2^53
    constexpr std::int64_t new_year = 1'672'531'200'000'000'000;
    MemoryTable table;
    table.add<double>({.name = "x", .units = "m"}, {-2, 0, 0.5, 3, INFINITY, NAN});
    table.add<float>({"f"}, {0.1F, 0.2F, 0.3F, 16777216, -1, NAN});
    table.add<std::int16_t>({"n"}, {-7, 0, 1, 6, 32767, 0}, {5});
    table.add<std::int64_t>({"id"}, {big, big + 1, -big - 1, INT64_MAX, INT64_MIN, 0}, {5});
    table.add<std::uint64_t>({"u"}, {0, big + 1, UINT64_MAX, UINT64_MAX - 1, 5, 0}, {5});
    table.add<std::uint8_t>({.name = "ok", .kind = Kind::logical}, {1, 0, 1, 0, 1, 0}, {5});
    table.add_texts("kind", {"oak", "Elm", "it's", "x", "oak", std::nullopt});
    table.add_texts("other", {"Elm", "Elm", "fir", "x", "oak", std::nullopt});
    table.add<double>(
        {.name = "time", .kind = Kind::date, .units = "days since 2001-01-01", .calendar = "360_day"},
        {0, 58, 59, 59 + 13.0 / 24, 360, NAN});
    table.add<std::int32_t>(
        {.name = "hours", .kind = Kind::date, .units = "hours since 2001-02-29", .calendar = "360_day"},
        {0, 0, 0, 37, 0, 0}, {5});
    table.add<std::int64_t>({.name = "ns", .kind = Kind::date, .units = "nanoseconds since 1970-01-01"},
                            {new_year - 1, new_year, new_year + 1, 0, -1, 0}, {5});
    for (const char* name : {"p[0]", "grp/name", "n-max", "x-n", "2m", "air temp", "a`b", "in"}) {
        table.add<double>({name}, {1, 2, 3, 4, 5, NAN});
    }
    return table;
}

}  // namespace terascope::test
