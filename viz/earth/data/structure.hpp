#pragma once

#include "mining/query/query.hpp"
#include "transport/table/table.hpp"

namespace terascope::viz {

/// How a table's rows lie over the sphere, as far as its description tells.
struct MapStructure {
    /// Rows that lie over one another differ in this column. The map shows one step of it at a time.
    struct Stack {
        std::string column;
        transport::Role role = transport::Role::none;
        bool matters = true;  ///< False if the colour is the same at every step.
    };

    /// Throws transport::Error if a column is a coordinate of a rotated or projected grid.
    [[nodiscard]] static MapStructure of(const transport::Table& table, const mining::Scope& scope,
                                         const std::string& lon, const std::string& lat,
                                         const std::string& color);

    bool lattice = false;           ///< Latitude and longitude each have a dimension to themselves.
    std::vector<std::string> mesh;  ///< The two dimensions of a curvilinear grid, or none.
    std::vector<Stack> stacks;
    /// The table to ask. It has index columns if a dimension that is needed has no coordinate.
    std::string table;
};

/// The column with that role; empty if there is none.
[[nodiscard]] std::string column_with(const transport::Table& table, transport::Role role);

/// Why the table has no map of its own accord.
[[nodiscard]] std::string why_no_places(const transport::Table& table);

}  // namespace terascope::viz
