#pragma once

#include "transport/grid/grids.hpp"

namespace terascope::transport {

struct GridFile {
    std::string path;
    const Grids* grids = nullptr;
};

/// Joins files with the same variables along their time dimension, or along a new one.
[[nodiscard]] Grids join_series(std::vector<GridFile> files);

/// Joins files with different variables on dimensions of the same names.
[[nodiscard]] Grids join_side_by_side(const std::vector<GridFile>& files);

struct FileColumn {
    const GridFile* file = nullptr;
    const GridColumn* column = nullptr;

    [[nodiscard]] Shape shape() const { return file->grids->shape_of(column->axes); }
};

/// Says how two columns of one shape differ, within their first `cells` cells or so; empty if they
/// do not. Coordinates may differ by the rounding of a float.
[[nodiscard]] std::string difference_between(const FileColumn& first, const FileColumn& second,
                                             std::uint64_t cells = max_cells);

[[nodiscard]] std::string difference_in_length(std::string_view dimension, std::uint64_t first,
                                               std::uint64_t second);

}  // namespace terascope::transport
