#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace terascope::transport::formula {

/// A closed outline that may cross itself; inside is by the even-odd rule. A grid over it settles
/// most points with one look-up, and the rest against the few edges at their height.
class Polygon {
public:
    struct Point {
        double x = 0;
        double y = 0;
    };

    /// Square, with an empty margin round the polygon that also takes in all points beyond it.
    struct Grid {
        static constexpr int side = 256;
        static constexpr double margin = 2;

        Point low;
        Point scale;

        /// In units of cells.
        [[nodiscard]] Point place_of(Point point) const noexcept {
            return {(point.x - low.x) * scale.x + margin, (point.y - low.y) * scale.y + margin};
        }
        /// A row or a column. NaN goes to 0.
        [[nodiscard]] static int line_at(double place) noexcept {
            const double above_zero = place > 0 ? place : 0;
            return static_cast<int>(above_zero < side - 1 ? above_zero : side - 1);
        }
        /// Row by row. A missing point gets the one after the last.
        [[nodiscard]] int cell_of(Point point) const noexcept {
            const Point place = place_of(point);
            const int cell = line_at(place.y) * side + line_at(place.x);
            return std::isunordered(point.x, point.y) ? side * side : cell;
        }
    };

    /// At least one vertex, all finite.
    explicit Polygon(std::vector<Point> vertices);

    /// Writes a Truth for each point.
    void test(std::span<const double> x, const double* y, std::uint8_t* out) const;

    [[nodiscard]] Point low() const noexcept { return low_; }
    [[nodiscard]] Point high() const noexcept { return high_; }

private:
    [[nodiscard]] bool crosses_oddly(Point point, std::size_t row) const noexcept;
    void mark_edge(std::uint32_t edge);

    std::vector<Point> vertices_;  ///< The first is repeated at the end.
    Point low_;
    Point high_;
    Grid grid_;
    std::vector<std::uint8_t> cells_;                ///< A Truth each; unknown near an edge.
    std::vector<std::vector<std::uint32_t>> edges_;  ///< Those that reach each row of cells.
};

}  // namespace terascope::transport::formula
