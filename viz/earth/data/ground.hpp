#pragma once

#include "mining/snap/points.hpp"
#include "viz/earth/cells/map_cells.hpp"
#include "viz/earth/data/places.hpp"
#include "viz/earth/data/structure.hpp"
#include "viz/pane/client.hpp"

namespace terascope::viz {

/// Where a table's rows lie, whatever their values: how to bin them, and what each bin then covers.
class Ground {
public:
    enum class Kind : std::uint8_t { lattice, mesh, scattered };

    explicit Ground(Client& client);

    /// Says whether the kind and the columns are known. A grid keeps its cells under any filter.
    bool survey(const mining::Scope& scope, const MapStructure& structure, const AxisChoice& lon,
                const AxisChoice& lat);
    /// Says whether the extent is known. `layer` is a filter for rows that cover all the ground.
    bool measure(const mining::Scope& scope, const std::string& layer);
    /// Chooses the axes for a view of `window` with so many pixels to a degree, and `depth` counts in a
    /// bin. Says whether they are known. `slice` is the filter for the rows that are shown.
    bool aim(const mining::Scope& scope, const std::string& slice, const Region& window, double resolution,
             std::size_t depth);

    [[nodiscard]] Kind kind() const noexcept { return kind_; }
    [[nodiscard]] const PlaceColumns& columns() const noexcept { return columns_; }
    /// Whether rows keep coming back to the same places.
    [[nodiscard]] bool revisited() const noexcept { return revisited_; }
    [[nodiscard]] const Region& extent() const noexcept { return extent_; }
    /// The side of the sphere that has most of the rows.
    [[nodiscard]] Place focus() const noexcept { return focus_; }
    [[nodiscard]] const std::vector<mining::GridAxis>& axes() const noexcept { return axes_; }
    /// Whether the axes cover only the window.
    [[nodiscard]] bool windowed() const noexcept { return windowed_; }
    /// For `rows` rows binned over `axes()`. It is the same object for as long as a grid's cells are.
    [[nodiscard]] std::shared_ptr<const MapCells> cells(const Cells& bins, std::uint64_t rows);

private:
    void aim_at_lattice(const Region& window, double resolution, std::size_t most_cells);
    bool aim_at_mesh(mining::Scope scope, const Region& window, std::size_t most_cells);

    Slot<std::vector<mining::Profile>> profiles_;  ///< Latitude, longitude, and a mesh's dimensions.
    Slot<mining::Points> sample_;
    Slot<mining::Grids> all_nodes_;
    Slot<mining::Grids> near_nodes_;  ///< Finer than `all_nodes_`, where those are means of many.

    Kind kind_ = Kind::scattered;
    PlaceColumns columns_;
    bool revisited_ = false;
    bool windowed_ = false;
    bool moves_ = false;  ///< A mesh lies elsewhere in each slice.
    std::string layer_;
    Region extent_;
    Place focus_;
    std::pair<std::uint64_t, std::uint64_t> measured_;
    std::vector<mining::GridAxis> axes_;
    std::vector<double> latitudes_;  ///< The levels of a lattice's axes.
    std::vector<double> longitudes_;
    const Slot<mining::Grids>* nodes_ = &all_nodes_;
    std::shared_ptr<const MapCells> cells_;
    std::vector<mining::GridAxis> cells_axes_;
    std::uint64_t cells_version_ = 0;
};

}  // namespace terascope::viz
