#pragma once

#include <tuple>

#include "viz/earth/data/layer.hpp"
#include "viz/earth/sphere/map_view.hpp"

namespace terascope::viz {

/// Paints a Layer on the sphere. Each pixel is traced back to its cell, so no cell is ever drawn across
/// the date line or a pole, however it is shaped.
class MapPainter {
public:
    struct Style {
        Theme theme;
        bool sky = false;
        bool coarse = false;
        double scale = 1;  ///< Pixels to a point.
        Axis counts;       ///< For a layer that is coloured by count.
        const ColorMap* count_colors = nullptr;
    };

    /// The ground, the cells or points, the graticule and the coasts.
    void draw(Painter& painter, const MapView& view, const Layer::Picture& picture, const Style& style);

private:
    /// Finds what lies at each pixel, unless that is known.
    void trace(const MapView& view, const std::shared_ptr<const MapCells>& cells, const Style& style);
    void draw_surface(Painter& painter, const Layer::Picture& picture, const Style& style);

    void draw_lines(Painter& painter, const Style& style);

    enum class Surface : std::uint8_t { space, sea, land };

    MapView view_;
    std::shared_ptr<const MapCells> cells_;
    bool sky_ = false;
    Image image_;
    std::vector<std::uint32_t> cell_at_;
    std::vector<Surface> surface_at_;
    /// Stroking the coasts takes longer than a frame may, so they are kept while the view stays.
    Image lines_;
    std::tuple<MapView, bool, Color, double> lines_for_;
};

}  // namespace terascope::viz
