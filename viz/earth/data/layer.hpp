#pragma once

#include "viz/density/coloring.hpp"
#include "viz/earth/data/ground.hpp"

namespace terascope::viz {

/// The rows of one slice, as cells or as points. It changes only when all of its parts have come, so
/// an older picture, with its own caption, stands meanwhile.
class Layer {
public:
    struct Wish {
        mining::Scope scope;  ///< Narrowed to the slice.
        std::string selection;
        Region window;
        std::string marks;  ///< "auto", "cells" or "points".
        Coloring coloring;
        std::string look;  ///< Differs whenever `coloring` does.
        std::string caption;
    };

    struct Row {
        Place place;
        Vector direction;
        double value = mining::undefined;
        std::size_t index = 0;  ///< In the picture's `table`.
        bool selected = true;
    };

    struct Picture {
        Coloring coloring;
        std::string caption;
        bool binned = false;          ///< The cells are bins of scattered rows.
        std::uint64_t rows = 0;       ///< Of the slice, or of its part in view.
        std::uint64_t selected = 0;   ///< Of those, or of the points.
        std::uint64_t beyond = 0;     ///< Cells or points whose value lies past an end of the colour bar.
        std::uint64_t misplaced = 0;  ///< Rows with no place on the sphere.
        bool has_selection = false;

        std::shared_ptr<const MapCells> cells;  ///< Null for points.
        Cells whole;
        Cells part;  ///< The selection's.
        bool preview = false;
        double least = 0;  ///< Of `amount`, over the cells that have rows.
        double greatest = 0;
        double most_rows = 0;  ///< In one cell, or at one point's place.

        mining::Points table;
        std::vector<Row> points;

        /// A count, or for bins a count to a square degree.
        [[nodiscard]] double amount(const Cells& sums, std::uint32_t cell) const {
            return binned ? sums.counts[cell] / cells->extent(cell).area() : sums.counts[cell];
        }
    };

    explicit Layer(Client& client);

    void update(Ground& ground, const Wish& wish);
    /// Shows a dragged brush's counts over `Ground::axes` in place of the selection's, if there are any.
    void follow(std::span<const mining::Grid> live);
    void clear() { picture_.reset(); }

    [[nodiscard]] const std::optional<Picture>& picture() const noexcept { return picture_; }

private:
    void take_points(const Wish& wish);
    void take_cells(Ground& ground, const Wish& wish);

    Slot<mining::Points> points_;
    Slot<mining::Grids> whole_;
    Slot<mining::Grids> selected_;
    std::string built_;
    std::optional<Picture> picture_;
    Cells unpooled_;
};

}  // namespace terascope::viz
