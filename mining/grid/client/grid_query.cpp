#include <fmt/format.h>

#include "mining/grid/grid.hpp"

namespace terascope::mining {

Query grid_query(Scope scope, const std::vector<GridAxis>& axes, const std::vector<GridView>& views,
                 const std::string& output, bool send_cells) {
    Query query{
        "grid",
        std::move(scope),
        {},
        {{"views", std::to_string(views.size())}, {"output", output}, {"cells", send_cells ? "1" : "0"}}};
    for (const GridAxis& axis : axes) {
        const std::string prefix = fmt::format("axis{}.", query.columns.size());
        query.columns.push_back(axis.column);
        query.parameters.insert({{prefix + "bins", std::to_string(axis.bins)},
                                 {prefix + "low", fmt::to_string(axis.low)},
                                 {prefix + "high", fmt::to_string(axis.high)}});
    }
    for (std::size_t view = 0; view < views.size(); ++view) {
        query.parameters[fmt::format("view{}.mean", view)] = views[view].mean;
        for (std::size_t axis = 0; axis < views[view].axes.size(); ++axis) {
            query.parameters[fmt::format("view{}.axis{}", view, axis)] =
                std::to_string(views[view].axes[axis]);
        }
    }
    return query;
}

}  // namespace terascope::mining
