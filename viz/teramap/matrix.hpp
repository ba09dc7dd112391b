#pragma once

#include <optional>

#include "transport/table/table.hpp"
#include "viz/teramap/terrain.hpp"

namespace terascope::viz {

/// A triangle of tiles on the floor, one for each pair x < y of some columns.
class Matrix {
public:
    struct Hit {
        std::size_t terrain = 0;
        Point within;  ///< From 0 to 1 each way.
    };

    explicit Matrix(std::size_t columns) : columns_(columns) {}

    [[nodiscard]] Vector corner(std::size_t x, std::size_t y) const noexcept;
    /// What a view must hold to show all tiles.
    [[nodiscard]] std::vector<Vector> outline(double relief) const;
    /// The terrain that is seen at a place in the picture.
    [[nodiscard]] static std::optional<Hit> hit(const Projection& projection, Point at,
                                                std::span<const Terrain> terrains, double relief);

    /// The room that the names take beside and below the tiles.
    [[nodiscard]] static Size label_room(std::span<const transport::Column> columns, Size area);
    /// Names the columns along the two straight edges, those of the `marked` pair in bold.
    void draw_labels(Painter& painter, const Theme& theme, const Projection& projection,
                     std::span<const transport::Column> columns, Size room,
                     std::pair<std::size_t, std::size_t> marked) const;

private:
    std::size_t columns_;
};

}  // namespace terascope::viz
