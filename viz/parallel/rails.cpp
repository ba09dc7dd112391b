#include "viz/parallel/rails.hpp"

#include "viz/axes/guides.hpp"
#include "viz/axes/numbers.hpp"
#include "viz/density/coloring.hpp"

namespace terascope::viz {
namespace {

constexpr double narrowest_gap = 33;
constexpr double narrowest_wrapped = 56;
constexpr double label_offset = 6;
constexpr double foot_room = 22;

constexpr double slant_sine = 0.5;
constexpr double slant_cosine = 0.87;
constexpr TextStyle name_style{.size = 11.5, .bold = true, .across = Align::middle};
constexpr TextStyle rail_label_style{.size = 10, .across = Align::end};

std::string flip_mark(const Axis& axis) {
    return axis.choice.reversed && !axis.categorical() ? "\u00a0↓" : "";
}

/// Cut in the middle to about so many bytes, as long names tend to differ at their ends.
std::string shortened(const std::string& name, std::size_t most) {
    const auto whole_letters = [&](std::size_t bytes) {
        while (bytes > 0 && (static_cast<unsigned char>(name[bytes]) & 0xc0U) == 0x80) {
            --bytes;
        }
        return bytes;
    };
    return name.size() <= most ? name
                               : name.substr(0, whole_letters(most * 3 / 5)) + "…" +
                                     name.substr(whole_letters(name.size() - most * 2 / 5));
}

/// It may break after an underscore.
std::string wrapping_name(const Axis& axis) {
    std::string name;
    for (const char letter : shortened(axis.column.name, 64)) {
        name += letter == '_' ? std::string("_\u200b") : std::string(1, letter);
    }
    return name + flip_mark(axis);
}

std::string slanted_name(const Axis& axis) {
    return shortened(title_of(axis.column), 32) + flip_mark(axis);
}

double widest_tick(const Axis& axis, double height) {
    double width = 0;
    for (const Tick& tick : fitting_ticks(axis, height, true)) {
        width = std::max(width, measure(tick.label, rail_label_style).width);
    }
    return width;
}

}  // namespace

std::size_t Rails::room_for(double width) {
    return static_cast<std::size_t>(std::max(2.0, width / narrowest_gap - 1));
}

Rails::Rails(std::vector<Axis> axes, Rect area)
    : axes_(std::move(axes)), area_(area), plot_(area), title_style_(name_style) {
    const auto most = [&](const auto& size_of) { return size_of(std::ranges::max(axes_, {}, size_of)); };
    const auto name_size = [&](const Axis& axis) { return measure(wrapping_name(axis), title_style_); };
    const auto units_width = [](const Axis& axis) {
        return measure(units_of(axis.column), rail_label_style).width;
    };
    const double share = area.width / static_cast<double>(axes_.size());
    const auto half_title = [&](const Axis& axis) {
        return std::min(std::max(name_size(axis).width, units_width(axis)) + 2, share) / 2;
    };
    const double labels =
        std::min(widest_tick(axes_.front(), area.height - 60) + label_offset + 2, area.width / 6);
    plot_.cut_left(std::max(labels, half_title(axes_.front())));
    plot_.cut_right(std::max(8.0, half_title(axes_.back())));
    if (most([&](const Axis& axis) { return name_size(axis).width; }) > gap() - 6) {
        title_style_.size = 10.5;
    }
    const bool short_names = most([&](const Axis& axis) { return name_size(axis).width; }) <= gap() - 6;
    title_style_.width = gap() - 5;
    title_style_.wrap = true;
    units_height_ = most(units_width) > 0 ? 13 : 0;
    double height = most([&](const Axis& axis) { return name_size(axis).height; }) + units_height_;
    if (!short_names && (gap() < narrowest_wrapped || height > area.height / 4)) {
        title_style_ = {
            .size = 10.5, .bold = true, .angle = 30, .width = std::clamp(area.height * 0.4, 60.0, 200.0)};
        const auto length = [&](const Axis& axis) { return measure(slanted_name(axis), title_style_).width; };
        plot_ = area;
        plot_.cut_left(labels);
        plot_.cut_right(std::min(length(axes_.back()) * slant_cosine, area.width / 6));
        height = most(length) * slant_sine + 8;
    }
    plot_.cut_top(height + 8);
    plot_.cut_bottom(foot_room);
    plot_ = {std::round(plot_.x), std::round(plot_.y), std::max(8.0, std::round(plot_.width)),
             std::max(8.0, std::round(plot_.height))};
}

std::size_t Rails::nearest(double x) const noexcept {
    return static_cast<std::size_t>(
        std::clamp(std::round((x - plot_.x) / gap()), 0.0, static_cast<double>(axes_.size() - 1)));
}

std::optional<std::size_t> Rails::axis_at(Point at) const noexcept {
    const std::size_t rail = nearest(at.x);
    const bool close = std::abs(at.x - x(rail)) <= 16 && at.y >= plot_.y - 4 && at.y <= plot_.bottom() + 10;
    return close ? std::optional(rail) : std::nullopt;
}

std::optional<std::size_t> Rails::title_at(Point at) const noexcept {
    const double lean = title_style_.angle > 0 ? (plot_.y - 8 - at.y) * slant_cosine / slant_sine : 0;
    return at.y < plot_.y - 4 && at.x < area_.right() ? std::optional(nearest(at.x - lean)) : std::nullopt;
}

std::optional<Rect> Rails::box_of(const Brush& brush) const {
    for (std::size_t rail = 0; rail < axes_.size() && brush.intervals.size() == 1; ++rail) {
        if (brush.columns.front() == axes_[rail].choice.binned()) {
            return Rect::between({x(rail) - 5, y(rail, brush.intervals.front().low)},
                                 {x(rail) + 5, y(rail, brush.intervals.front().high)});
        }
    }
    return std::nullopt;
}

void Rails::draw(Painter& painter, const Theme& theme) const {
    for (std::size_t rail = 0; rail < axes_.size(); ++rail) {
        painter.line({x(rail), plot_.y}, {x(rail), plot_.bottom()}, {theme.muted});
        draw_ticks(painter, theme, rail);
        draw_title(painter, theme, rail);
    }
}

void Rails::draw_ticks(Painter& painter, const Theme& theme, std::size_t rail) const {
    const Axis& axis = axes_[rail];
    TextStyle style = rail_label_style;
    style.color = theme.text;
    style.width = (rail == 0 ? plot_.x - 2 : gap() - 2) - label_offset;
    for (const Tick& tick : fitting_ticks(axis, plot_.height * (axis.categorical() ? 1.1 : 0.8), true)) {
        const Point at{x(rail), y(rail, tick.position)};
        painter.line(at - Point{tick.label.empty() ? 2.0 : 4.0, 0}, at, {theme.muted});
        if (!tick.label.empty()) {
            const double width = measure(tick.label, style).width;
            painter.fill({at.x - label_offset - width - 2, at.y - 6, width + 3.5, 12},
                         theme.background.faded(0.78), 3);
            painter.text(at - Point{label_offset, 0}, tick.label, style);
        }
    }
}

void Rails::draw_title(Painter& painter, const Theme& theme, std::size_t rail) const {
    const Axis& axis = axes_[rail];
    TextStyle style = title_style_;
    style.color = theme.text;
    if (style.angle > 0) {
        style.width = std::min(style.width, (area_.right() + 8 - x(rail)) / slant_cosine);
        painter.text({x(rail) - 2, plot_.y - 11}, slanted_name(axis), style);
        return;
    }
    const Point foot{x(rail), plot_.y - 8 - units_height_};
    style.down = Align::end;
    painter.text(foot, wrapping_name(axis), style);
    painter.text(foot, units_of(axis.column),
                 {.color = theme.muted,
                  .size = 10,
                  .across = Align::middle,
                  .down = Align::start,
                  .width = style.width});
}

void Rails::draw_correlation(Painter& painter, const Theme& theme, std::size_t rail, double r) const {
    if (!std::isnan(r)) {
        painter.text({x(rail) + gap() / 2, plot_.bottom() + foot_room / 2 + 2},
                     (gap() > 66 ? "r = " : "") + signed_text(r),
                     {.color = correlation_text_color(theme, r),
                      .size = gap() > 44 ? 10.5 : 9,
                      .bold = true,
                      .across = Align::middle});
    }
}

void Rails::draw_carried(Painter& painter, const Theme& theme, std::size_t rail, double x) const {
    painter.fill({this->x(nearest(x)) - 7, plot_.y, 14, plot_.height}, theme.accent.faded(0.25), 3);
    painter.line({x, plot_.y}, {x, plot_.bottom()}, {theme.accent, 2});
    TextStyle style = name_style;
    style.color = theme.background;
    const double width = measure(axes_[rail].column.name, style).width + 12;
    painter.fill({x - width / 2, plot_.y - 9, width, 18}, theme.accent, 4);
    painter.text({x, plot_.y}, axes_[rail].column.name, style);
}

}  // namespace terascope::viz
