#pragma once

#include "transport/grid/grids.hpp"

namespace terascope::transport {

/// One grid, as seen from one group.
struct GridView {
    std::string group;
    Axes axes;
    bool indexed = false;  ///< Dimensions without a coordinate get an index column in any case.
};

struct GridTable {
    Table table;                             ///< Without its name.
    std::vector<const GridColumn*> columns;  ///< One for each of the table's.
};

/// Makes tables from the columns of `grids`, which must outlive it.
class GridTables {
public:
    explicit GridTables(const Grids& grids);

    /// Every column whose dimensions are among the view's, coordinates first.
    [[nodiscard]] GridTable table(const GridView& view) const;

    /// A view for each grid that has variables of its own, richest first.
    [[nodiscard]] std::vector<GridView> views() const;

    /// What stands in for a missing coordinate variable.
    [[nodiscard]] const GridColumn& index_of(std::size_t dimension) const { return indices_[dimension]; }

private:
    [[nodiscard]] std::vector<const GridColumn*> columns_on(const GridView& view) const;
    void add_indices(const GridView& view, GridTable& table) const;
    void add_notes(const GridView& view, GridTable& table) const;

    const Grids& grids_;
    std::vector<GridColumn> indices_;
    std::vector<std::vector<const GridColumn*>> by_first_axis_;
    std::map<std::string, std::vector<const GridColumn*>> by_group_;
    std::map<std::string, std::vector<const GridColumn*>> scalars_;
};

/// Whether each of `part` is in `whole`.
[[nodiscard]] bool among(const Axes& part, const Axes& whole);

/// "time,lat,lon", or with another separator.
[[nodiscard]] std::string names_of(const Grids& grids, const Axes& axes, std::string_view separator);

}  // namespace terascope::transport
