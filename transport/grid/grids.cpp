#include "transport/grid/grids.hpp"

#include <algorithm>

namespace terascope::transport {

Shape Grids::shape_of(const Axes& axes) const {
    Shape shape(axes.size());
    std::ranges::transform(axes, shape.begin(), [&](std::size_t axis) { return dimensions[axis].size; });
    return shape;
}

bool Grids::labels_dimension(const GridColumn& column) const {
    return column.axes.size() == 1 && dimensions[column.axes.front()].name == column.column.name;
}

std::size_t Grids::add_dimension(GridDimension dimension) {
    dimensions.push_back(std::move(dimension));
    return dimensions.size() - 1;
}

void Grids::leave_out(const std::string& group, std::string name, std::string reason) {
    notes[group].push_back({Note::Topic::left_out, std::move(name), std::move(reason)});
}

}  // namespace terascope::transport
