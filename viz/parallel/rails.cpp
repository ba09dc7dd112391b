#include "viz/parallel/rails.hpp"

#include "viz/axes/guides.hpp"
#include "viz/axes/numbers.hpp"
#include "viz/density/coloring.hpp"

namespace terascope::viz {
namespace {

constexpr double narrowest_gap = 40;
constexpr double title_line = 14;
constexpr double label_offset = 6;
constexpr double foot_room = 22;
constexpr double longest_slanted_title = 110;
constexpr double slant_sine = 0.5;
constexpr double slant_cosine = 0.87;
constexpr TextStyle name_style{.size = 11.5, .bold = true, .across = Align::middle};
constexpr TextStyle rail_label_style{.size = 10, .across = Align::end};

std::string name_line(const Axis& axis) {
    return axis.column.name + (axis.choice.reversed ? " ↓" : "");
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

Rails::Rails(std::vector<Axis> axes, Rect area) : axes_(std::move(axes)), area_(area) {
    std::vector<double> halves;
    bool has_units = false;
    for (const Axis& axis : axes_) {
        halves.push_back(measure(name_line(axis), name_style).width / 2 + 1);
        has_units = has_units || !units_of(axis.column).empty();
    }
    const auto half_title = [&](std::size_t rail) {
        return std::max(halves[rail], measure(units_of(axes_[rail].column), rail_label_style).width / 2 + 1);
    };
    const double most_margin = area.width / 6;
    const double labels = widest_tick(axes_.front(), area.height - 60) + label_offset + 2;
    plot_ = area;
    plot_.cut_left(std::min(std::max(labels, half_title(0)), most_margin));
    plot_.cut_right(std::min(std::max(8.0, half_title(axes_.size() - 1)), most_margin));
    const double widest = 2 * std::ranges::max(halves) + 6;
    titles_ = widest <= gap() ? Titles::level : (widest <= 2.2 * gap() ? Titles::staggered : Titles::slanted);
    title_height_ = title_line * (has_units ? 2 : 1);
    if (titles_ == Titles::slanted) {
        const auto length = [&](const Axis& axis) {
            return std::min(measure(title_of(axis.column) + " ↓", name_style).width, longest_slanted_title);
        };
        plot_ = area;
        plot_.cut_left(std::min(labels, most_margin));
        plot_.cut_right(std::min(length(axes_.back()) * slant_cosine, most_margin));
        title_height_ = length(std::ranges::max(axes_, {}, length)) * slant_sine + 8;
    }
    plot_.cut_top(title_height_ * (titles_ == Titles::staggered ? 2 : 1) + 8);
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
    const double lean = titles_ == Titles::slanted ? (plot_.y - 8 - at.y) * slant_cosine / slant_sine : 0;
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
    TextStyle style = name_style;
    style.color = theme.text;
    if (titles_ == Titles::slanted) {
        style.across = Align::start;
        style.angle = 30;
        style.width = std::min(longest_slanted_title, (area_.right() + 8 - x(rail)) / slant_cosine) + 1;
        painter.text({x(rail) - 2, plot_.y - 11}, (axis.choice.reversed ? "↓ " : "") + title_of(axis.column),
                     style);
        return;
    }
    const bool raised = titles_ == Titles::staggered && rail % 2 == 1;
    const double top = plot_.y - 8 - title_height_ * (raised ? 2 : 1);
    style.width = std::min((titles_ == Titles::staggered ? 2 : 1) * gap() - 4,
                           2 * (std::min(x(rail) - area_.x, area_.right() - x(rail)) + 8));
    painter.text({x(rail), top + title_line / 2}, name_line(axis), style);
    painter.text({x(rail), top + title_line * 1.5}, units_of(axis.column),
                 {.color = theme.muted, .size = 10, .across = Align::middle, .width = style.width});
}

void Rails::draw_correlation(Painter& painter, const Theme& theme, std::size_t rail, double r) const {
    if (!std::isnan(r)) {
        painter.text(
            {x(rail) + gap() / 2, plot_.bottom() + foot_room / 2 + 2},
            (gap() > 66 ? "r = " : "") + signed_text(r),
            {.color = correlation_text_color(theme, r), .size = 10.5, .bold = true, .across = Align::middle});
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
