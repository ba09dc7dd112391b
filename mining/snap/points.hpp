#pragma once

#include "mining/query/query.hpp"

namespace terascope::mining {

inline constexpr std::uint64_t max_points = 10'000'000;

struct PointsOptions {
    std::uint64_t limit = 100'000;
    std::uint64_t seed = 0;
    std::string selection;  ///< A second filter, which marks points rather than leaves them out.
};

struct PointColumn {
    transport::Column column;
    std::vector<double> values;                  ///< NaN where missing; a category's codes.
    std::map<std::int32_t, std::string> labels;  ///< The texts of the codes that occur.

    void serialize(auto& archive) { archive(column, values, labels); }
};

struct Points {
    std::string table;        ///< The one that the row numbers are of.
    std::uint64_t total = 0;  ///< Rows that pass the filter, of those seen.
    std::vector<PointColumn> columns;
    std::vector<std::uint64_t> row_numbers;  ///< Rising.
    std::vector<std::uint8_t> selected;      ///< 1 or 0 for each point; empty if there is no selection.

    [[nodiscard]] std::size_t size() const noexcept { return row_numbers.size(); }
    [[nodiscard]] bool sampled() const noexcept { return size() < total; }
    void serialize(auto& archive) { archive(table, total, columns, row_numbers, selected); }
};

/// The rows that pass the filter or, of more than `limit`, the uniform sample that a snap with the
/// same seed would write. Narrowing the filter drops no point that still passes. The weight plays
/// no part. Its result, partial or final, is a Points.
[[nodiscard]] Query points_query(Scope scope, std::vector<std::string> columns,
                                 const PointsOptions& options = {});

}  // namespace terascope::mining
