#pragma once

#include "mining/query/query.hpp"
#include "mining/query/undefined.hpp"

namespace terascope::mining {

inline constexpr unsigned max_teramap_bins = 1024;
inline constexpr std::size_t max_teramap_columns = 2000;

/// One column over the rows that pass the filter. Undefined figures are NaN.
struct ColumnStatistics {
    transport::Column column;
    std::uint64_t count = 0;    ///< Finite values.
    std::uint64_t missing = 0;  ///< Missing and infinite ones.
    double min = undefined;
    double max = undefined;
    double mean = undefined;
    double deviation = undefined;  ///< Divides by count - 1.
    std::string exact_min;         ///< Every digit, for 64-bit integers; otherwise empty.
    std::string exact_max;
    /// The outer edges of its bins in these histograms: min and max, unless they are equal or the
    /// histograms are of a sample.
    double low = undefined;
    double high = undefined;

    void serialize(auto& archive) {
        archive(column, count, missing, min, max, mean, deviation, exact_min, exact_max, low, high);
    }
};

/// Two columns over the rows where both are finite.
struct PairStatistics {
    std::uint32_t x = 0;  ///< A place in TeraMap::columns; x < y.
    std::uint32_t y = 0;
    std::uint64_t count = 0;
    double r = undefined;                   ///< NaN if either column is constant on those rows.
    double mutual_information = undefined;  ///< Of the histogram, in bits; NaN until it is binned.
    /// Rows, or their weights, at [x_bin * bins + y_bin]. Empty unless asked for and binned.
    std::vector<double> histogram;

    void serialize(auto& archive) { archive(x, y, count, r, mutual_information, histogram); }
};

struct TeraMap {
    std::uint64_t rows = 0;  ///< That pass the filter, of those seen so far.
    unsigned bins = 0;
    bool weighted = false;
    std::vector<ColumnStatistics> columns;
    std::vector<PairStatistics> pairs;  ///< By |r|, highest first, then by x and y; undefined last.

    void serialize(auto& archive) { archive(rows, bins, weighted, columns, pairs); }
};

struct TeraMapOptions {
    unsigned bins = 64;            ///< 0 gives the correlations alone.
    bool send_histograms = false;  ///< Ask for them only for the columns in view: each is 8 bins² bytes.
    std::string output;            ///< If set, the back end writes the whole map there as NetCDF.
};

/// Its result is a TeraMap. No `columns` means every numeric column, derived ones included.
[[nodiscard]] inline Query teramap_query(Scope scope, std::vector<std::string> columns,
                                         const TeraMapOptions& options) {
    return {"teramap",
            std::move(scope),
            std::move(columns),
            {{"bins", std::to_string(options.bins)},
             {"histograms", options.send_histograms ? "1" : "0"},
             {"output", options.output}}};
}

}  // namespace terascope::mining
