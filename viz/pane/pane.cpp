#include "viz/pane/pane.hpp"

#include "transport/support/error.hpp"

namespace terascope::viz {
namespace {

constexpr double pane_margin = 10;
constexpr double note_height = 20;

}  // namespace

void Pane::set(std::string_view name, std::string_view value) {
    if (settings_.set(name, value)) {
        invalidate();
    }
}

void Pane::set_context(Context context) {
    context_ = std::move(context);
    invalidate();
}

void Pane::resize(Size size, double scale) {
    if (size != size_ || scale != scale_) {
        size_ = size;
        scale_ = scale;
        invalidate();
    }
}

void Pane::set_interacting(bool interacting) {
    if (std::exchange(interacting_, interacting) != interacting) {
        invalidate();
    }
}

void Pane::set_live(std::vector<mining::Grid> grids) {
    if (!grids.empty() || !live_.empty()) {
        live_ = std::move(grids);
        invalidate();
    }
}

Rect Pane::area() const noexcept {
    Rect area{pane_margin, pane_margin, std::max(size_.width - 2 * pane_margin, 1.0), 1};
    area.height = std::max(size_.height - pane_margin - note_height, 1.0);
    return area;
}

AxisChoice Pane::axis_choice(const std::string& name) const {
    const std::string& column = settings_.text(name);
    const auto stored = table().find(column);
    const bool can_be_log = !stored || table().columns[*stored].kind == transport::Kind::number;
    return {.column = column,
            .operand = operand(column, table()),
            .log = can_be_log && settings_.flag(name + "-log"),
            .reversed = settings_.flag(name + "-reversed"),
            .limits = settings_.text(name + "-limits")};
}

void Pane::draw_message(Painter& painter, std::string_view message) const {
    painter.text_in(area().inset(20, 0), message,
                    {.color = theme().muted, .size = 13, .across = Align::middle, .wrap = true});
}

void Pane::render(Painter& painter) {
    refresh();
    const Rect all{0, 0, size_.width, size_.height};
    const Painter::Clip clip(painter, all);
    painter.fill(all, theme().background);
    if (const std::string failure = error(); !failure.empty()) {
        const bool has_caret = failure.find('^') != std::string::npos;
        painter.text_in(
            area().inset(20, 0), failure,
            {.color = theme().error, .across = Align::middle, .wrap = true, .fixed_pitch = has_caret});
        return;
    }
    try {
        draw(painter);
    } catch (const transport::Error& failure) {
        report(failure.what());
        draw_message(painter, failure.what());
        return;
    }

    Rect foot{pane_margin, size_.height - note_height, area().width, note_height - 2};
    std::string caveat = table().synthetic ? "Synthetic data" : "";
    if (!live_.empty()) {
        caveat = "Coarse preview";
    } else if (share() < 1) {
        caveat = fmt::format("From {:.0f}% of the rows", std::max(1.0, std::floor(share() * 100)));
    }
    const TextStyle warning{.color = theme().selection, .size = 10.5, .bold = true, .across = Align::end};
    foot.cut_right(painter.text_in(foot, caveat, warning).width + pane_margin);
    painter.text_in(foot, note(), {.color = theme().muted, .size = 10.5});
}

}  // namespace terascope::viz
