#pragma once

#include <optional>

#include "transport/grid/grid_tables.hpp"
#include "transport/table/catalogue.hpp"

namespace terascope::transport {

/// A table for each grid. A table is named by its group, as in "/events", or by its dimensions, as
/// in "time,lat,lon". `open` also takes a group, a variable, or some of a table's dimensions.
class GridCatalogue final : public Catalogue {
public:
    /// Throws Error if there is no table.
    explicit GridCatalogue(Grids grids);
    GridCatalogue(const GridCatalogue&) = delete;
    GridCatalogue& operator=(const GridCatalogue&) = delete;

    [[nodiscard]] const Grids& grids() const noexcept { return grids_; }
    [[nodiscard]] const std::vector<Table>& tables() const override { return tables_; }
    [[nodiscard]] std::string table_for(std::span<const std::string> columns) const override;
    [[nodiscard]] std::shared_ptr<const Source> open(const std::string& name,
                                                     BlockOrder order) const override;

private:
    [[nodiscard]] std::string name_by_dimensions(const GridView& view) const;
    [[nodiscard]] std::optional<GridView> part_holding(std::size_t table,
                                                       std::span<const std::string> columns) const;
    [[nodiscard]] std::optional<GridView> part_named(std::size_t table, std::string_view name) const;
    [[nodiscard]] std::size_t table_meant_by(const std::string& name) const;

    Grids grids_;
    GridTables maker_;
    std::vector<GridView> views_;
    std::vector<Table> tables_;
    std::vector<std::vector<const GridColumn*>> columns_;
};

}  // namespace terascope::transport
