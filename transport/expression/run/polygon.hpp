#pragma once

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

    /// At least one vertex, all finite.
    explicit Polygon(std::vector<Point> vertices);

    /// Writes a Truth for each point.
    void test(std::span<const double> x, const double* y, std::uint8_t* out) const;

    [[nodiscard]] Point low() const noexcept { return low_; }
    [[nodiscard]] Point high() const noexcept { return high_; }

private:
    /// In units of cells, with an empty margin all round.
    [[nodiscard]] Point on_grid(Point point) const noexcept;
    [[nodiscard]] bool crosses_oddly(Point point, std::size_t row) const noexcept;
    void mark_edge(std::uint32_t edge);

    std::vector<Point> vertices_;  ///< The first is repeated at the end.
    Point low_;
    Point high_;
    Point scale_;
    std::vector<std::uint8_t> cells_;                ///< A Truth each; unknown near an edge.
    std::vector<std::vector<std::uint32_t>> edges_;  ///< Those that reach each row of cells.
};

}  // namespace terascope::transport::formula
