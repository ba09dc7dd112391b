#include "viz/axes/guides.hpp"

#include <numbers>

#include "viz/axes/numbers.hpp"

namespace terascope::viz {
namespace {

constexpr double tick_length = 4;
constexpr double label_gap = 7;
constexpr double title_room = 21;
constexpr double widest_label = 110;
constexpr double bar_thickness = 10;
constexpr double bar_gap = 14;

TextStyle tick_style(const Axis& axis, Color color = {}) {
    return {.color = color, .size = tick_text_size, .width = axis.categorical() ? widest_label : 0};
}

double widest(const Axis& axis, const std::vector<Tick>& ticks) {
    double width = 0;
    for (const Tick& tick : ticks) {
        width = std::max(width, measure(tick.label, tick_style(axis)).width);
    }
    return width;
}

constexpr double slant_angle = 40;
constexpr double slanted_spacing = 19;

/// The ticks of a level axis of categories, if more of them can be named at a slant; or none.
std::vector<Tick> slanted_ticks(const Axis& axis, Side side, double length) {
    if (side != Side::bottom || !axis.categorical()) {
        return {};
    }
    std::vector<Tick> ticks = axis.ticks(static_cast<int>(length / slanted_spacing));
    return ticks.size() > fitting_ticks(axis, length, false).size() ? ticks : std::vector<Tick>();
}

void draw_slanted_ticks(Painter& painter, const Theme& theme, const Axis& axis,
                        const std::vector<Tick>& ticks, Rect plot) {
    painter.line({plot.x, plot.bottom()}, {plot.right(), plot.bottom()}, {theme.line});
    for (const Tick& tick : ticks) {
        const Point at{plot.x + axis.fraction(tick.position) * plot.width, plot.bottom()};
        painter.line(at, at + Point{0, tick_length}, {theme.line});
        TextStyle style = tick_style(axis, theme.muted);
        style.across = Align::end;
        style.angle = slant_angle;
        style.width = std::clamp(at.x, 20.0, style.width);
        painter.text(at + Point{2, label_gap + 2}, tick.label, style);
    }
}

double label_room(const Axis& axis, Side side, double length) {
    if (const auto slanted = slanted_ticks(axis, side, length); !slanted.empty()) {
        return label_gap + 6 + widest(axis, slanted) * std::sin(slant_angle * std::numbers::pi / 180);
    }
    return label_gap + (side == Side::bottom ? 13 : widest(axis, fitting_ticks(axis, length, true)));
}

double bar_length(double height) {
    return std::clamp(height * 0.7, std::min(height, 90.0), 320.0);
}

Rect box_towards(Point at, Point outward, Size size) {
    const double reach = std::max(std::abs(outward.x), std::abs(outward.y));
    const auto push = [&](double part) {
        return (reach > 0 ? std::clamp(1.5 * part / reach, -1.0, 1.0) / 2 : 0) - 0.5;
    };
    return {at.x + push(outward.x) * size.width, at.y + push(outward.y) * size.height, size.width,
            size.height};
}

Point place_on(Rect plot, Side side, double fraction) {
    if (side == Side::bottom) {
        return {plot.x + fraction * plot.width, plot.bottom()};
    }
    return {side == Side::left ? plot.x : plot.right(), plot.bottom() - fraction * plot.height};
}

void draw_ticks(Painter& painter, const Theme& theme, const Axis& axis, const std::vector<Tick>& ticks,
                Point from, Point to, Point outward) {
    painter.line(from, to, {theme.line});
    for (const Tick& tick : ticks) {
        const Point at = from + (to - from) * axis.fraction(tick.position);
        painter.line(at, at + outward * (tick.label.empty() ? tick_length / 2 : tick_length), {theme.line});
        draw_label_towards(painter, at + outward * (label_gap - std::abs(outward.y)), outward, tick.label,
                           tick_style(axis, theme.muted));
    }
}

}  // namespace

std::vector<Tick> fitting_ticks(const Axis& axis, double length, bool upright) {
    const double spacing = upright ? 36 : 56;
    int most = static_cast<int>(length / (axis.categorical() ? 15 : spacing));
    for (;; most = most * 4 / 5) {
        std::vector<Tick> ticks = axis.ticks(most);
        const auto labelled =
            std::ranges::count_if(ticks, [](const Tick& tick) { return !tick.label.empty(); });
        if (upright || most <= 2 || (widest(axis, ticks) + 10) * static_cast<double>(labelled) <= length) {
            return ticks;
        }
    }
}

double axis_margin(const Axis& axis, Side side, double length) {
    return std::ceil(label_room(axis, side, length) + title_room);
}

void draw_axis(Painter& painter, const Theme& theme, const Axis& axis, Rect plot, Side side) {
    const bool upright = side != Side::bottom;
    const double length = upright ? plot.height : plot.width;
    const double across = side == Side::left ? -1 : 1;
    const Point outward = upright ? Point{across, 0} : Point{0, 1};
    if (const auto slanted = slanted_ticks(axis, side, length); !slanted.empty()) {
        draw_slanted_ticks(painter, theme, axis, slanted, plot);
    } else {
        draw_ticks(painter, theme, axis, fitting_ticks(axis, length, upright), place_on(plot, side, 0),
                   place_on(plot, side, 1), outward);
    }
    painter.text(place_on(plot, side, 0.5) + outward * (label_room(axis, side, length) + 12),
                 title_of(axis.column),
                 {.color = theme.text,
                  .size = title_text_size,
                  .across = Align::middle,
                  .angle = upright ? 90.0 : 0.0,
                  .width = length + 40});
}

void draw_grid_lines(Painter& painter, const Theme& theme, const Axis& axis, Rect plot, Side side) {
    const bool upright = side != Side::bottom;
    for (const Tick& tick : fitting_ticks(axis, upright ? plot.height : plot.width, upright)) {
        if (!tick.label.empty()) {
            const Point at = place_on(plot, upright ? Side::left : side, axis.fraction(tick.position));
            painter.line(at, upright ? Point{plot.right(), at.y} : Point{at.x, plot.y},
                         {theme.grid.faded(0.6)});
        }
    }
}

std::vector<Tick> slanted_axis_ticks(const Axis& axis, Point along) {
    return fitting_ticks(axis, along.length(), std::abs(along.y) > 0.4 * std::abs(along.x));
}

bool claim_room(std::vector<Rect>& taken, Rect box) {
    const bool free = std::ranges::none_of(taken, [&](Rect other) {
        return other.inset(-box.width / 2, -box.height / 2).contains(box.centre());
    });
    if (free) {
        taken.push_back(box);
    }
    return free;
}

void draw_slanted_axis(Painter& painter, const Theme& theme, const Axis& axis, Point from, Point to,
                       Point outward, std::vector<Rect>* taken) {
    const Point along = to - from;
    constexpr double shortest = 30;
    if (along.length() < shortest || outward.length() == 0) {
        return;
    }
    outward = outward * (1 / outward.length());
    std::vector<Tick> ticks = slanted_axis_ticks(axis, along);
    for (Tick& tick : ticks) {
        const Point at = from + along * axis.fraction(tick.position) + outward * label_gap;
        if (taken != nullptr && !tick.label.empty() &&
            !claim_room(*taken,
                        box_towards(at, outward, measure(tick.label, tick_style(axis))).inset(-2, 1))) {
            tick.label.clear();
        }
    }
    draw_ticks(painter, theme, axis, ticks, from, to, outward);
    const double room = label_gap + std::abs(outward.x) * widest(axis, ticks) + std::abs(outward.y) * 13 + 12;
    const double angle = std::abs(along.x) < 1 ? 90 : -std::atan(along.y / along.x) * 180 / std::numbers::pi;
    painter.text(from + along * 0.5 + outward * room, title_of(axis.column),
                 {.color = theme.text,
                  .size = title_text_size,
                  .across = Align::middle,
                  .angle = angle,
                  .width = along.length() + 60});
}

double color_bar_width(const Axis& axis, double height) {
    return bar_gap + bar_thickness + axis_margin(axis, Side::right, bar_length(height));
}

void draw_color_bar(Painter& painter, const Theme& theme, const ColorMap& map, const Axis& axis, Rect& area) {
    const Rect strip = area.cut_right(color_bar_width(axis, area.height));
    const double length = bar_length(strip.height);
    const Rect bar{strip.x + bar_gap, strip.centre().y - length / 2, bar_thickness, length};
    Image colors(1, 256);
    for (int row = 0; row < colors.height; ++row) {
        colors.at(0, row) = map.pixel(1 - (row + 0.5) / colors.height);
    }
    painter.image(colors, bar);
    draw_axis(painter, theme, axis, bar, Side::right);
}

void draw_label_towards(Painter& painter, Point at, Point outward, std::string_view text, TextStyle style) {
    style.across = style.down = Align::middle;
    painter.text(box_towards(at, outward, measure(text, style)).centre(), text, style);
}

}  // namespace terascope::viz
