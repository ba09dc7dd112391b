#pragma once

#include <memory>

#include "transport/table/categories.hpp"
#include "transport/table/numbers.hpp"
#include "transport/table/table.hpp"
#include "transport/table/values.hpp"

namespace terascope::transport {

/// A table whose rows are cut into blocks. The cuts depend on the source alone, never on threads
/// or ranks. Every member is safe to call from several threads at once.
class Source {
public:
    virtual ~Source() = default;

    [[nodiscard]] virtual const Table& table() const = 0;
    [[nodiscard]] virtual std::size_t blocks() const = 0;
    /// Below 2^32.
    [[nodiscard]] virtual std::size_t block_rows(std::size_t block) const = 0;

    /// Throws Error, naming the file, if the bytes cannot be read.
    [[nodiscard]] virtual Values read(std::size_t column, std::size_t block) const = 0;

    /// Writes the place in the table, from 0, of each of `rows`. A block need not be a run of rows:
    /// in a grid it may be a box of cells, so as to match the file's chunks.
    virtual void row_numbers(std::size_t block, Rows rows, std::uint64_t* out) const = 0;

    /// The texts of a category column. The first call, or the first `read`, may scan the column.
    [[nodiscard]] virtual std::shared_ptr<const Categories> categories(std::size_t column) const;
};

/// How many rows a block should have, where the format leaves the choice: enough blocks to share
/// out a small table, and a bounded size for all columns of one block of a wide one.
[[nodiscard]] std::size_t preferred_block_rows(std::uint64_t rows, std::size_t columns) noexcept;

/// A Source whose blocks are equal runs of rows, but for a shorter last one.
class EvenSource : public Source {
public:
    /// `rows_per_block` 0 stands for `preferred_block_rows`.
    explicit EvenSource(Table table, std::size_t rows_per_block = 0);

    [[nodiscard]] const Table& table() const final { return table_; }
    [[nodiscard]] std::size_t blocks() const final;
    [[nodiscard]] std::size_t block_rows(std::size_t block) const final;
    void row_numbers(std::size_t block, Rows rows, std::uint64_t* out) const final;

protected:
    [[nodiscard]] std::uint64_t first_row(std::size_t block) const noexcept {
        return block * rows_per_block_;
    }

private:
    Table table_;
    std::size_t rows_per_block_;
};

}  // namespace terascope::transport
