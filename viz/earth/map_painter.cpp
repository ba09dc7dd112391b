#include "viz/earth/map_painter.hpp"

#include <array>
#include <utility>

#include "viz/earth/sphere/coasts.hpp"
#include "viz/earth/sphere/graticule.hpp"
#include "viz/paint/marks.hpp"

namespace terascope::viz {
namespace {

/// A selected cell has its colour, and another its grey.
Color cell_color(const Layer::Picture& picture, const MapPainter::Style& style, std::uint32_t cell) {
    const Coloring& coloring = picture.coloring;
    const auto fraction = [&](const Cells& sums) {
        return count_fraction(style.counts, picture.amount(sums, cell));
    };
    const auto color = [&](const Cells& sums) {
        return coloring.by() == Coloring::By::count ? (*style.count_colors)(fraction(sums))
                                                    : coloring.of_cell(sums, cell);
    };
    if (!picture.has_selection) {
        return color(picture.whole);
    }
    double shade = 0.5;
    if (coloring.by() == Coloring::By::count) {
        shade = fraction(picture.whole);
    } else if (coloring.by() == Coloring::By::mean) {
        shade = coloring.axis().fraction(picture.whole.parts.front()[cell] / picture.whole.counts[cell]);
    }
    const Color grey = backdrop_map(style.theme)(0.15 + 0.85 * shade);
    const double rows = picture.part.counts[cell];
    return rows > 0 ? mix(grey, color(picture.part), picture.preview ? std::min(rows, 1.0) : 1) : grey;
}

void add_segments(std::vector<Segment>& segments, std::span<const Point> line, Color color) {
    for (std::size_t index = 1; index < line.size(); ++index) {
        segments.push_back({line[index - 1], line[index], color});
    }
}

void draw_rows(Painter& painter, const MapView& view, const Layer::Picture& picture, const Theme& theme) {
    std::array<std::vector<Dot>, 2> dots;
    const bool plain = picture.coloring.by() == Coloring::By::count;
    for (const Layer::Row& row : picture.points) {
        const Point at = view.project(row.place, row.direction);
        if (view.frame().contains(at)) {
            const bool in_front = row.selected && (plain || std::isfinite(row.value));
            const Color own = plain      ? theme.accent.faded(0.7)
                              : in_front ? picture.coloring.of_row(row.value)
                                         : theme.muted;
            dots.at(in_front ? 1 : 0).push_back({at, row.selected ? own : theme.whole});
        }
    }
    const double room =
        view.frame().width * view.frame().height / static_cast<double>(dots[0].size() + dots[1].size() + 1);
    const double radius = std::clamp(0.48 * std::pow(room, 0.33), 1.2, 4.0);
    dots[0].insert(dots[0].end(), dots[1].begin(), dots[1].end());
    draw_dots(painter, view.frame(), dots[0], radius);
}

}  // namespace

void MapPainter::trace(const MapView& view, const std::shared_ptr<const MapCells>& cells,
                       const Style& style) {
    const Rect frame = view.frame();
    const double most_pixels = style.coarse ? 90'000 : 16'000'000;
    const double density =
        std::min(style.scale, std::sqrt(most_pixels / std::max(frame.width * frame.height, 1.0)));
    const int width = std::max(1, static_cast<int>(std::lround(frame.width * density)));
    const int height = std::max(1, static_cast<int>(std::lround(frame.height * density)));
    if (view == view_ && cells == cells_ && style.sky == sky_ &&
        (style.coarse || (width == image_.width && height == image_.height))) {
        return;
    }
    view_ = view;
    cells_ = cells;
    sky_ = style.sky;
    image_ = Image(width, height);
    cell_at_.assign(image_.pixels.size(), MapCells::none);
    surface_at_.assign(image_.pixels.size(), Surface::space);
    std::size_t pixel = 0;
    std::uint32_t cell = MapCells::none;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x, ++pixel) {
            const Point at{frame.x + (x + 0.5) * frame.width / width,
                           frame.y + (y + 0.5) * frame.height / height};
            if (const auto place = view.place(at)) {
                cell_at_[pixel] = cell = cells ? cells->at(*place, cell) : cell;
                surface_at_[pixel] = !sky_ && is_land(*place) ? Surface::land : Surface::sea;
            }
        }
    }
}

void MapPainter::draw_surface(Painter& painter, const Layer::Picture& picture, const Style& style) {
    const bool dark = style.theme.dark;
    // Beside a grid's cells, bare land must not pass for the pale middle of a diverging colour map.
    const std::uint32_t land = dark ? 0x34332f : picture.cells && !picture.binned ? 0xd6cfbf : 0xeeebe3;
    const std::array<std::uint32_t, 3> bare{0, Color::hex(dark ? 0x12161d : 0xf8fafd).pixel(),
                                            Color::hex(land).pixel()};
    std::uint32_t last = MapCells::none;
    std::uint32_t color = 0;
    for (std::size_t pixel = 0; pixel < cell_at_.size(); ++pixel) {
        if (const std::uint32_t cell = cell_at_[pixel]; cell != last) {
            last = cell;
            color = cell != MapCells::none && picture.whole.counts[cell] > 0
                        ? cell_color(picture, style, cell).pixel()
                        : 0;
        }
        image_.pixels[pixel] = color != 0 ? color : bare[static_cast<std::size_t>(surface_at_[pixel])];
    }
    painter.image(image_, view_.frame());
}

void MapPainter::draw_lines(Painter& painter, const Style& style) {
    // Over colours a line must show on the darkest and on the lightest.
    const Stroke grid{cells_ ? Color::hex(0x9aa0a8).faded(0.55) : style.theme.line.faded(0.35), 0.6};
    const Stroke coast{cells_ ? Color::hex(0x14181f) : style.theme.line, 0.65};
    const Rect frame = view_.frame();
    const auto stroke_all = [&](Painter& target) {
        const std::vector<Point> coasts =
            sky_ ? std::vector<Point>() : coastlines(view_, 1.5 / std::min(style.scale, 2.0));
        target.polyline(Graticule(view_, sky_).points(), grid);
        if (cells_) {
            target.polyline(coasts, {Color::hex(0xffffff).faded(0.3), 1.8});
        }
        target.polyline(coasts, coast);
    };
    const std::tuple wanted(view_, sky_, coast.color, style.scale);
    if (painter.scale() == 0) {
        stroke_all(painter);
    } else if (style.coarse && wanted != lines_for_) {
        std::vector<Segment> segments;
        add_segments(segments, Graticule(view_, sky_).points(), grid.color);
        add_segments(segments, sky_ ? std::vector<Point>() : coastlines(view_, 3), coast.color);
        draw_segments(painter, frame, segments, 0.7);
    } else {
        const auto pixels = [&](double points) { return std::round(points * style.scale); };
        const Point corner = Point{pixels(frame.x), pixels(frame.y)} * (1 / style.scale);
        if (std::exchange(lines_for_, wanted) != wanted) {
            lines_ =
                Image(static_cast<int>(pixels(frame.width)) + 1, static_cast<int>(pixels(frame.height)) + 1);
            Painter sheet(lines_, style.scale);
            const Painter::Clip moved(sheet, {-corner.x, -corner.y, frame.right() + 1, frame.bottom() + 1},
                                      true);
            stroke_all(sheet);
        }
        painter.image(lines_, {corner.x, corner.y, lines_.width / style.scale, lines_.height / style.scale});
    }
}

void MapPainter::draw(Painter& painter, const MapView& view, const Layer::Picture& picture,
                      const Style& style) {
    const Theme& theme = style.theme;
    trace(view, picture.cells, style);
    {
        const Painter::Clip clip(painter, view.cropped() ? view.frame() : view.frame().inset(-1, -1));
        draw_surface(painter, picture, style);
        draw_lines(painter, style);
        draw_rows(painter, view, picture, theme);
        painter.polyline(view.rim(), {theme.line, 1.2}, true);
    }
    if (view.cropped()) {
        painter.outline(view.frame(), {theme.line});
    }
}

}  // namespace terascope::viz
