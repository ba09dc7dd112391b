#pragma once

#include <string>
#include <vector>

#include "transport/table/value_type.hpp"

namespace terascope::test {

struct TestColumn {
    std::string name;
    std::vector<double> values;  ///< NaN is missing. They must be exact in `type`.
    transport::ValueType type = transport::ValueType::float64;
};

/// Writes an HDF5 file with a dataset for each column.
void write_table(const std::string& path, const std::vector<TestColumn>& columns);

/// Seeded columns c0, c1, ... of the kinds that break naive statistics: a huge offset, heavy tails,
/// whole numbers on bin edges, sorted values, gaps (few, many, shared), infinities, a constant, and
/// one that is constant only where its neighbour has values.
[[nodiscard]] std::vector<TestColumn> awkward_columns(unsigned seed, std::size_t rows, std::size_t count);

}  // namespace terascope::test
