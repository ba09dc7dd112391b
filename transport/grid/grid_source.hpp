#pragma once

#include "transport/grid/grids.hpp"
#include "transport/table/catalogue.hpp"

namespace terascope::transport {

/// A value for each cell of a box of shape `count`, from `values` for its cells along `axes`, which
/// are places in `count`.
[[nodiscard]] Values broadcast(const Values& values, const Axes& axes, const Shape& count);

/// The table with a row for each cell along `axes`. `columns` are those of `table`, on any of these
/// axes in any order.
[[nodiscard]] std::shared_ptr<const Source> grid_source(Table table, const Grids& grids, const Axes& axes,
                                                        const std::vector<const GridColumn*>& columns,
                                                        BlockOrder order);

}  // namespace terascope::transport
