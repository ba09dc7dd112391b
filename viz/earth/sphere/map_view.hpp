#pragma once

#include <optional>

#include "viz/earth/sphere/place.hpp"

namespace terascope::viz {

/// Orthographic, equirectangular and Hammer's.
enum class MapShape : std::uint8_t { globe, flat, equal_area };

/// Where the user has turned and zoomed a map. At zoom 1 the whole sphere just fits.
struct MapCamera {
    Place centre;
    double zoom = 1;

    [[nodiscard]] static std::optional<MapCamera> parse(const std::string& text);
    [[nodiscard]] std::string text() const;
    bool operator==(const MapCamera&) const = default;
};

/// Lays the sphere in a picture.
class MapView {
public:
    struct Layout {
        MapShape shape = MapShape::globe;
        bool mirrored = false;  ///< East is to the left, as on the sky.
        Rect room{0, 0, 1, 1};
        double true_latitude = 0;  ///< Where the flat map keeps shapes.

        bool operator==(const Layout&) const = default;
    };

    MapView() : MapView({MapShape::globe}, {}) {}
    MapView(const Layout& layout, const MapCamera& camera);

    /// The camera that shows all of `region`, as far as the shape can. A globe that cannot faces `focus`.
    [[nodiscard]] static MapCamera framing(const Layout& layout, const Region& region, Place focus);

    /// Not finite for the far side of the globe. It may lie outside the frame.
    [[nodiscard]] Point project(Place place) const noexcept;
    /// The same, but quicker for a place whose direction is known.
    [[nodiscard]] Point project(Place place, Vector direction) const noexcept;
    /// Empty off the sphere. The longitude is within half a turn of the centre's.
    [[nodiscard]] std::optional<Place> place(Point at) const noexcept;
    /// The place on the map that is nearest to `at`.
    [[nodiscard]] Place nearest(Point at) const noexcept;

    /// Projects a line, with a point that is not finite wherever it is hidden or leaves by one side
    /// of the map to come back by the other.
    [[nodiscard]] std::vector<Point> trace(std::span<const Place> line) const;
    /// Whether a step from one longitude to a nearby one crosses the map's cut.
    [[nodiscard]] bool cuts(double from, double to) const noexcept;

    /// The camera after a drag or the arrow keys turn the map, or the wheel, + or - zoom it.
    [[nodiscard]] MapCamera moved(const Event& event) const;

    [[nodiscard]] const Layout& layout() const noexcept { return layout_; }
    [[nodiscard]] const MapCamera& camera() const noexcept { return camera_; }
    /// The part of the room that the map reaches.
    [[nodiscard]] Rect frame() const noexcept { return frame_; }
    /// The edge of the sphere, which may lie outside the frame.
    [[nodiscard]] std::vector<Point> rim() const;
    /// Whether the frame is an edge of the map, as it always is of the flat one.
    [[nodiscard]] bool cropped() const noexcept {
        return layout_.shape == MapShape::flat ||
               frame_.width + frame_.height < 2 * (std::abs(unit_.x) * reach().x + unit_.y * reach().y) - 1;
    }
    /// Holds all that can be seen.
    [[nodiscard]] Region visible() const;
    /// Along a meridian, in the middle of the map.
    [[nodiscard]] double points_per_degree() const noexcept { return unit_.y * radians_per_degree; }

    bool operator==(const MapView&) const = default;

private:
    /// Half the width and height of the whole map, in radii.
    [[nodiscard]] Point reach() const noexcept;
    [[nodiscard]] MapCamera dragged(Point step) const;

    Layout layout_;
    MapCamera camera_;
    Vector right_;
    Vector up_;
    Vector toward_;
    Point unit_;  ///< Points to a radius, rightwards and upwards.
    Point origin_;
    Rect frame_;
};

}  // namespace terascope::viz
