#include "transport/table/source.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace terascope::transport {

std::shared_ptr<const Categories> Source::categories(std::size_t column) const {
    throw std::logic_error(table().columns.at(column).name + " is not a category column");
}

std::size_t preferred_block_rows(std::uint64_t rows, std::size_t columns) noexcept {
    constexpr std::uint64_t values_per_block = 1U << 23U;
    const std::uint64_t for_sharing = std::clamp<std::uint64_t>(rows / 8, 1U << 14U, 1U << 18U);
    const std::uint64_t for_memory =
        std::max<std::uint64_t>(values_per_block / std::max<std::size_t>(columns, 1), 1024);
    return std::bit_floor(std::min(for_sharing, for_memory));
}

EvenSource::EvenSource(Table table, std::size_t rows_per_block)
    : table_(std::move(table)),
      rows_per_block_(rows_per_block != 0 ? rows_per_block
                                          : preferred_block_rows(table_.rows, table_.columns.size())) {}

std::size_t EvenSource::blocks() const {
    return (table_.rows + rows_per_block_ - 1) / rows_per_block_;
}

std::size_t EvenSource::block_rows(std::size_t block) const {
    return std::min<std::uint64_t>(rows_per_block_, table_.rows - first_row(block));
}

void EvenSource::row_numbers(std::size_t block, Rows rows, std::uint64_t* out) const {
    for (std::size_t index = 0; index < rows.count; ++index) {
        out[index] = first_row(block) + rows[index];
    }
}

}  // namespace terascope::transport
