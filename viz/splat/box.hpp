#pragma once

#include <array>

#include "viz/axes/axis.hpp"
#include "viz/paint/painter.hpp"
#include "viz/paint/theme.hpp"
#include "viz/scene/camera.hpp"

namespace terascope::viz {

/// Three axes along the edges of the unit cube.
struct AxisBox {
    /// Fits the cube in `room`, however it is turned. In a wide room it is drawn lower than it is long.
    [[nodiscard]] static Projection projection(const Camera& camera, Rect room);

    /// Where positions along the axes lie; outside the cube if they are beyond the limits.
    [[nodiscard]] Vector place(double x, double y, double z) const noexcept {
        return {axes[0].fraction(x), axes[1].fraction(y), axes[2].fraction(z)};
    }
    [[nodiscard]] static bool holds(Vector place) noexcept;
    /// A line for each axis: "\nT = 281 K".
    [[nodiscard]] std::string text(Vector place) const;

    /// The three walls that lie behind the rows, with grid lines.
    void draw_walls(Painter& painter, const Theme& theme, const Projection& projection) const;
    /// Each axis goes along an edge of the cube's outline.
    void draw_axes(Painter& painter, const Theme& theme, const Projection& projection) const;

    std::array<Axis, 3> axes;
};

}  // namespace terascope::viz
