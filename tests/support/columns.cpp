#include "tests/support/columns.hpp"

#include <stdexcept>

namespace terascope::test {
namespace {

std::size_t place_of(const transport::Source& source, std::string_view column) {
    if (const auto place = source.table().find(column)) {
        return *place;
    }
    throw std::runtime_error("no column " + std::string(column));
}

/// `decode(values)` gives the cells of one block.
template <typename Cell>
std::vector<Cell> in_row_order(const transport::Source& source, std::size_t column, const auto& decode) {
    std::vector<Cell> cells(source.table().rows);
    for (std::size_t block = 0; block < source.blocks(); ++block) {
        std::vector<std::uint64_t> rows(source.block_rows(block));
        source.row_numbers(block, {0, rows.size()}, rows.data());
        const std::vector<Cell> decoded = decode(source.read(column, block));
        for (std::size_t index = 0; index < rows.size(); ++index) {
            cells.at(rows[index]) = decoded.at(index);
        }
    }
    return cells;
}

}  // namespace

std::vector<double> numbers_in(const transport::Source& source, std::string_view column) {
    return in_row_order<double>(source, place_of(source, column), [](const transport::Values& values) {
        std::vector<double> numbers(values.rows);
        transport::decode_doubles(values, {0, values.rows}, numbers.data());
        return numbers;
    });
}

std::vector<std::optional<std::string>> texts_in(const transport::Source& source, std::string_view column) {
    const std::size_t place = place_of(source, column);
    const transport::Column& about = source.table().columns[place];
    const auto categories = about.numeric() ? nullptr : source.categories(place);
    return in_row_order<std::optional<std::string>>(source, place, [&](const transport::Values& values) {
        std::vector<std::int64_t> integers(values.rows);
        std::vector<std::uint8_t> gaps(values.rows);
        transport::decode_integers(values, {0, values.rows}, integers.data(), gaps.data());
        std::vector<std::optional<std::string>> texts(values.rows);
        for (std::size_t row = 0; row < values.rows; ++row) {
            if (gaps[row] != 0) {
                continue;
            }
            if (categories) {
                texts[row] = categories->text(static_cast<std::int32_t>(integers[row]));
            } else if (about.type == transport::ValueType::uint64) {
                texts[row] = std::to_string(static_cast<std::uint64_t>(integers[row]));
            } else {
                texts[row] = std::to_string(integers[row]);
            }
        }
        return texts;
    });
}

}  // namespace terascope::test
