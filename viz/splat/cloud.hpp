#pragma once

#include "mining/snap/points.hpp"
#include "viz/density/coloring.hpp"
#include "viz/splat/box.hpp"
#include "viz/splat/splats.hpp"

namespace terascope::viz {

/// Rows placed in an AxisBox. Those outside it are left out.
struct Cloud {
    struct Row {
        Vector place;
        double value = 0;
        std::size_t index = 0;  ///< In `table`.
        bool selected = true;
    };

    /// A splat for each cell that has rows. The grid's first three axes are the box's.
    [[nodiscard]] static std::vector<Splat> splats_of(const mining::Grid& grid, const AxisBox& box,
                                                      const Coloring& coloring);
    /// The columns are the box's, then the colour if there is one.
    [[nodiscard]] static std::vector<Row> rows_of(const mining::Points& points, const AxisBox& box);

    std::vector<Splat> whole;
    std::vector<Splat> selected;
    mining::Points table;
    std::vector<Row> rows;
};

}  // namespace terascope::viz
