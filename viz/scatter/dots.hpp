#pragma once

#include "mining/snap/points.hpp"
#include "viz/scatter/picture.hpp"

namespace terascope::viz {

/// Single rows, placed in the plot. The columns of the Points are x, y and, if there is one, the colour.
class Dots {
public:
    Dots() = default;
    /// With a `preview`, its cells say which rows are selected.
    Dots(const mining::Points& points, const Frame& frame, const Layers* preview);

    [[nodiscard]] std::size_t size() const noexcept { return dots_.size(); }
    /// The most points that lie near any selected one.
    [[nodiscard]] double most_neighbours() const noexcept { return most_neighbours_; }
    /// The place in the Points of the nearest within reach.
    [[nodiscard]] std::optional<std::size_t> hit(Point at) const;

    void draw(Painter& painter, Rect plot, const Shading& shading, std::optional<std::size_t> marked) const;

private:
    struct Placed {
        Point at;
        std::size_t index = 0;
        double value = 0;
        double neighbours = 0;  ///< Selected points nearby, itself included; 0 if it is not selected.
    };

    void count_neighbours(Rect plot);

    std::vector<Placed> dots_;
    double most_neighbours_ = 1;
};

}  // namespace terascope::viz
