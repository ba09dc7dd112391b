#pragma once

#include "mining/query/query.hpp"
#include "mining/query/undefined.hpp"

namespace terascope::mining {

inline constexpr std::size_t max_grid_axes = 4;
inline constexpr std::uint64_t max_grid_cells = 1U << 28U;

/// Equal bins over a column. Each holds its lower edge, and the last holds both. A category is
/// binned by its codes: without edges, its n texts get n bins from -0.5 to n - 0.5. For a log axis, bin
/// log10(x).
struct GridAxis {
    std::string column;  ///< A name or an expression.
    std::uint32_t bins = 1;
    double low = undefined;   ///< Undefined: the column's least value among the rows that pass.
    double high = undefined;  ///< Undefined: its greatest.

    void serialize(auto& archive) { archive(column, bins, low, high); }
};

/// One grid over some of a query's axes.
struct GridView {
    std::vector<std::uint32_t> axes;  ///< Places in the list of axes, slowest first.
    std::string mean;                 ///< A column to average in each cell, or empty.

    void serialize(auto& archive) { archive(axes, mean); }
};

struct Grid {
    std::vector<GridAxis> axes;  ///< With their edges filled in.
    std::uint64_t binned = 0;    ///< Rows that fell in a cell.
    std::uint64_t outside = 0;   ///< Rows with a value on every axis that fell in none.
    /// Rows, or their weights, in each cell; the last axis varies fastest. In a view with a mean,
    /// a row without a value to average is left out.
    std::vector<double> counts;
    std::vector<double> means;  ///< Empty unless asked for; NaN where no row has a value.

    void serialize(auto& archive) { archive(axes, binned, outside, counts, means); }
};

struct Grids {
    std::uint64_t rows = 0;  ///< That pass the filter, of those seen so far.
    std::vector<Grid> views;

    void serialize(auto& archive) { archive(rows, views); }
};

/// Fills all views in one pass. Its result is Grids. With no views it only counts the rows. If
/// `output` is set, the back end writes the first view there as NetCDF. Without `send_cells`, the
/// result has the totals alone.
[[nodiscard]] Query grid_query(Scope scope, const std::vector<GridAxis>& axes,
                               const std::vector<GridView>& views, const std::string& output = {},
                               bool send_cells = true);

}  // namespace terascope::mining
