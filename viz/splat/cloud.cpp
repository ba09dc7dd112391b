#include "viz/splat/cloud.hpp"

namespace terascope::viz {

std::vector<Splat> Cloud::splats_of(const mining::Grid& grid, const AxisBox& box, const Coloring& coloring) {
    const std::vector<mining::GridAxis>& axes = grid.axes;
    const Cells cells = coloring.cells(grid);
    std::vector<Splat> splats;
    for (std::size_t cell = 0; cell < cells.counts.size(); ++cell) {
        if (!(cells.counts[cell] > 0)) {
            continue;
        }
        // A bin of whole steps may reach past the end of its axis.
        const auto centre = [&](std::size_t axis, std::size_t bin) {
            return std::clamp(bin_edge(axes[axis], static_cast<double>(bin) + 0.5), box.axes.at(axis).low,
                              box.axes.at(axis).high);
        };
        const std::size_t column = cell / axes[2].bins;
        Splat splat{box.place(centre(0, column / axes[1].bins), centre(1, column % axes[1].bins),
                              centre(2, cell % axes[2].bins)),
                    cells.counts[cell]};
        if (coloring.by() == Coloring::By::mean) {
            splat.value = coloring.axis().fraction(cells.parts.front()[cell] / splat.weight);
        } else if (coloring.by() == Coloring::By::category) {
            splat.color = coloring.of_cell(cells, cell);
        }
        splats.push_back(splat);
    }
    return splats;
}

std::vector<Cloud::Row> Cloud::rows_of(const mining::Points& points, const AxisBox& box) {
    std::vector<Row> rows;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const std::uint64_t number = points.row_numbers[index];
        const auto position = [&](std::size_t axis) {
            return points.columns[axis].values[index] +
                   (box.axes.at(axis).categorical() ? 0.6 * jitter(number, axis) : 0);
        };
        if (const Vector place = box.place(position(0), position(1), position(2)); AxisBox::holds(place)) {
            rows.push_back({place, points.columns.size() > 3 ? points.columns[3].values[index] : 0, index,
                            points.selected.empty() || points.selected[index] != 0});
        }
    }
    return rows;
}

}  // namespace terascope::viz
