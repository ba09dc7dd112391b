#pragma once

#include <optional>
#include <set>

#include "transport/expression/expression.hpp"

namespace terascope::test {

/// One block of hand-made columns, for evaluating expressions on.
class MemoryTable final : public transport::Source, public transport::BlockInputs {
public:
    /// The column takes its type from the values. `missing` lists rows.
    template <typename Value>
    void add(transport::Column column, const std::vector<Value>& values,
             const std::vector<std::size_t>& missing = {}) {
        column.type = transport::value_type_of<Value>;
        add_bytes(std::move(column), std::as_bytes(std::span(values)), missing);
    }
    void add_texts(std::string name, const std::vector<std::optional<std::string>>& texts);

    [[nodiscard]] const transport::Table& table() const override { return table_; }
    [[nodiscard]] std::size_t blocks() const override { return 1; }
    [[nodiscard]] std::size_t block_rows(std::size_t /*block*/) const override { return table_.rows; }
    [[nodiscard]] transport::Values read(std::size_t column, std::size_t /*block*/) const override {
        return pages_[column];
    }
    void row_numbers(std::size_t block, transport::Rows rows, std::uint64_t* out) const override;
    [[nodiscard]] std::shared_ptr<const transport::Categories> categories(std::size_t column) const override {
        return categories_[column];
    }

    [[nodiscard]] const transport::Values& values(std::size_t column) override;
    [[nodiscard]] transport::Range range(std::size_t column) override;

    [[nodiscard]] std::vector<double> numbers(transport::Expression expression);
    [[nodiscard]] std::vector<std::size_t> selected(transport::Expression filter);

    std::set<std::string> fetched;  ///< The columns whose values were asked for.
    std::set<std::string> ranged;   ///< Those whose ranges were.

private:
    void add_bytes(transport::Column column, std::span<const std::byte> bytes,
                   const std::vector<std::size_t>& missing);

    transport::Table table_;
    std::vector<transport::Values> pages_;
    std::vector<std::shared_ptr<const transport::Categories>> categories_;
};

/// Six rows with a column of every kind, each missing in the last row.
[[nodiscard]] MemoryTable table_of_every_kind();

}  // namespace terascope::test
