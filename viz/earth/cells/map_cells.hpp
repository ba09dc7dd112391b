#pragma once

#include <limits>
#include <memory>

#include "viz/density/cells.hpp"
#include "viz/earth/sphere/place.hpp"

namespace terascope::viz {

/// Says which part of the sphere each of some Cells stands for.
class MapCells {
public:
    static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

    MapCells() = default;
    MapCells(const MapCells&) = delete;
    MapCells& operator=(const MapCells&) = delete;
    virtual ~MapCells() = default;

    /// An index into the Cells, or `none`. `near` is the answer for a place close by, if known.
    [[nodiscard]] virtual std::uint32_t at(Place place, std::uint32_t near = none) const = 0;
    /// Where the cell's rows lie. For one cell of a grid, that is a single place.
    [[nodiscard]] virtual Region extent(std::uint32_t cell) const = 0;
    /// Makes sums over bins into sums over what `at` finds.
    virtual void pool(Cells& /*bins*/) const {}
};

/// Bins that give each of a coordinate's rising `levels` one of its own, if `most` of them can.
[[nodiscard]] mining::GridAxis level_axis(std::string column, std::span<const double> levels,
                                          std::uint32_t most);

/// The bin of each value, as the back end finds it, or MapCells::none.
[[nodiscard]] std::vector<std::uint32_t> bins_of(std::span<const double> values,
                                                 const mining::GridAxis& axis);

[[nodiscard]] bool same_axes(std::span<const mining::GridAxis> first,
                             std::span<const mining::GridAxis> second);

/// A grid whose every row lies on one of `latitudes` and one of `longitudes`, which are values of the
/// two `axes` in that order. MapCells meet half way, but not across a gap in the levels or beyond the last.
[[nodiscard]] std::unique_ptr<MapCells> lattice_cells(std::span<const mining::GridAxis> axes,
                                                      std::span<const double> latitudes,
                                                      std::span<const double> longitudes);

/// A curvilinear grid. `nodes` has the direction of each cell of a Grid that is `columns` wide, or NaN.
[[nodiscard]] std::unique_ptr<MapCells> mesh_cells(std::span<const Vector> nodes, std::size_t columns);

/// Scattered rows, binned by latitude and longitude. Bins are pooled until few are empty by chance, and
/// more of them towards the poles, where they are narrow.
[[nodiscard]] std::unique_ptr<MapCells> pooled_cells(const Cells& bins, std::uint64_t rows);

}  // namespace terascope::viz
