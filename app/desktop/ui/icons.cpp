#include "app/desktop/ui/icons.hpp"

#include <map>

namespace terascope::app {
namespace {

struct Glyph {
    std::vector<std::vector<viz::Point>> strokes;
    std::vector<std::vector<viz::Point>> fills;
    double ring = 0;
};

std::vector<viz::Point> box(double left, double top, double right, double bottom) {
    return {{left, top}, {right, top}, {right, bottom}, {left, bottom}, {left, top}, {right, top}};
}

const Glyph& glyph_of(Icon icon) {
    static const std::map<Icon, Glyph> glyphs{
        {Icon::none, {}},
        {Icon::close, {{{{-4, -4}, {4, 4}}, {{-4, 4}, {4, -4}}}}},
        {Icon::maximise,
         {{{{1, -4.5}, {4.5, -4.5}, {4.5, -1}},
           {{-1, 4.5}, {-4.5, 4.5}, {-4.5, 1}},
           {{4.5, -4.5}, {1, -1}},
           {{-4.5, 4.5}, {-1, 1}}}}},
        {Icon::restore,
         {{{{1.5, -5}, {1.5, -1.5}, {5, -1.5}},
           {{-1.5, 5}, {-1.5, 1.5}, {-5, 1.5}},
           {{1.5, -1.5}, {5, -5}},
           {{-1.5, 1.5}, {-5, 5}}}}},
        {Icon::settings,
         {{{{-6, -2.5}, {6, -2.5}}, {{-6, 3.5}, {6, 3.5}}}, {box(-4, -5, -1, 0), box(1, 1, 4, 6)}}},
        {Icon::save,
         {{{{0, -6}, {0, 2}}, {{-3, -1}, {0, 2}, {3, -1}}, {{-5.5, 2}, {-5.5, 5.5}, {5.5, 5.5}, {5.5, 2}}}}},
        {Icon::down, {{{{-3, -1.5}, {0, 1.5}, {3, -1.5}}}}},
        {Icon::tick, {{{{-4, 0}, {-1.2, 3}, {4, -3}}}}},
        {Icon::undo,
         {{{{-2.5, -5.5}, {-5.5, -2.5}, {-2.5, 0.5}},
           {{-5.5, -2.5}, {2, -2.5}, {4.5, -1.4}, {5.5, 1}, {4.5, 3.4}, {2, 4.5}, {-1, 4.5}}}}},
        {Icon::redo,
         {{{{2.5, -5.5}, {5.5, -2.5}, {2.5, 0.5}},
           {{5.5, -2.5}, {-2, -2.5}, {-4.5, -1.4}, {-5.5, 1}, {-4.5, 3.4}, {-2, 4.5}, {1, 4.5}}}}},
        {Icon::invert, {{box(-5.5, -5.5, 5.5, 5.5)}, {{{-5.5, 5.5}, {5.5, 5.5}, {5.5, -5.5}}}}},
        {Icon::copy, {{box(-2.5, -2.5, 5.5, 5.5), {{-5.5, 2}, {-5.5, -5.5}, {2, -5.5}}}}},
        {Icon::plus, {{{{-4.5, 0}, {4.5, 0}}, {{0, -4.5}, {0, 4.5}}}}},
        {Icon::play, {{}, {{{-3, -5}, {5, 0}, {-3, 5}}}}},
        {Icon::pause, {{}, {box(-4, -5, -1, 5), box(1, -5, 4, 5)}}},
        {Icon::up, {{{{0, 5}, {0, -5}}, {{-4, -1}, {0, -5}, {4, -1}}}}},
        {Icon::folder, {{}, {{{-6.5, -5}, {-2, -5}, {-0.5, -3}, {6.5, -3}, {6.5, 5}, {-6.5, 5}}}}},
        {Icon::file,
         {{{{-4.5, -5.5}, {1.5, -5.5}, {4.5, -2.5}, {4.5, 5.5}, {-4.5, 5.5}, {-4.5, -5.5}, {0, -5.5}}}}},
        {Icon::theme, {{}, {{{0, -6}, {3, -5.2}, {5.2, -3}, {6, 0}, {5.2, 3}, {3, 5.2}, {0, 6}}}, 6}},
        {Icon::logo, {{}, {{{-6.5, 5}, {-2, -6}, {1, 1}, {3, -2}, {6.5, 5}}}, 0}},
    };
    return glyphs.at(icon);
}

}  // namespace

void draw_icon(viz::Painter& painter, Icon icon, viz::Point centre, viz::Color color) {
    const auto placed =
        [middle = viz::Point{std::round(centre.x), std::round(centre.y)}](std::vector<viz::Point> points) {
            std::ranges::transform(points, points.begin(), [&](viz::Point point) { return point + middle; });
            return points;
        };
    const Glyph& glyph = glyph_of(icon);
    for (const auto& stroke : glyph.strokes) {
        painter.polyline(placed(stroke), {color, 1.25});
    }
    for (const auto& fill : glyph.fills) {
        painter.polygon(placed(fill), color);
    }
    if (glyph.ring > 0) {
        painter.circle(placed({{}}).front(), glyph.ring, {color, 1.25});
    }
}

}  // namespace terascope::app
