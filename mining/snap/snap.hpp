#pragma once

#include <optional>

#include "mining/query/query.hpp"

namespace terascope::mining {

struct SnapOptions {
    std::string output;  ///< On the back end's machine. Its ending chooses CSV, HDF5 or FITS.
    /// Write this many rows, drawn uniformly, if more pass the filter.
    std::optional<std::uint64_t> sample;
    std::uint64_t seed = 0;
    bool units_in_header = false;  ///< For CSV: "SST [K]".
};

struct Snap {
    std::uint64_t rows = 0;  ///< That pass the filter.
    std::uint64_t written = 0;
    std::uint64_t columns = 0;

    void serialize(auto& archive) { archive(rows, written, columns); }
};

/// Writes the rows that pass the filter to a file, in table order, whole or not at all. No columns
/// stands for all, the derived ones too. The weight plays no part. Its result is a Snap.
[[nodiscard]] Query snap_query(Scope scope, std::vector<std::string> columns, const SnapOptions& options);

}  // namespace terascope::mining
