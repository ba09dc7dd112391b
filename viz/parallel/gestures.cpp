#include "viz/parallel/gestures.hpp"

#include <utility>

#include "viz/parallel/arrangement.hpp"

namespace terascope::viz {

bool RailGestures::handle(const Event& event) {
    const auto before = std::exchange(carried_, std::nullopt);
    const auto title = rails_.title_at(event.at);
    const std::size_t rail = rails_.nearest(event.at.x);
    const Axis& axis = rails_.axes()[rail];
    if (event.type == Event::Type::press) {
        press(event);
    } else if (event.type == Event::Type::drag || event.type == Event::Type::release) {
        drag(event);
    } else if (event.type == Event::Type::click && title) {
        flip(*title);
    } else if (event.type == Event::Type::wheel && !title) {
        set_limits(pane_, axis.choice.column,
                   axis.zoomed(rails_.fraction(event.at.y), std::pow(0.8, event.wheel)));
    } else if (event.type == Event::Type::double_click && !title) {
        set_limits(pane_, axis.choice.column, "");
    } else if (event.type == Event::Type::key && event.key == "home") {
        pane_.set("limits", "");
    }
    return before != carried_;
}

void RailGestures::press(const Event& event) {
    grabbed_.reset();
    for (const Brush& brush : pane_.context().brushes) {
        if (const auto box = rails_.box_of(brush);
            box && box->inset(-2, 0).contains(event.at) && !event.shift && !event.control) {
            grabbed_ = brush.intervals.front();
        }
    }
}

void RailGestures::drag(const Event& event) {
    const bool released = event.type == Event::Type::release;
    if (const auto title = rails_.title_at(event.from); title && released) {
        move_axis(*title, rails_.nearest(event.at.x));
    } else if (title) {
        carried_ = {*title, rails_.plot().clamp(event.at).x};
    } else if (event.button != Event::Button::left && !released) {
        const Axis& axis = rails_.axes()[rails_.nearest(event.from.x)];
        set_limits(pane_, axis.choice.column, axis.panned(event.step.y / rails_.plot().height));
    } else if (const auto rail = rails_.axis_at(event.from); rail && event.button == Event::Button::left) {
        brush(event, *rail);
    }
}

void RailGestures::brush(const Event& event, std::size_t rail) const {
    const Axis& axis = rails_.axes()[rail];
    double from = axis.position(rails_.fraction(event.from.y));
    double to = axis.position(rails_.fraction(event.at.y));
    if (grabbed_) {
        const double move = axis.categorical() || axis.whole_numbers ? std::round(to - from) : to - from;
        from = grabbed_->low + move;
        to = grabbed_->high + move;
    }
    Brush range = range_brush(axis, from, to);
    range.key = axis.choice.column;
    pane_.on_request(event.type == Event::Type::drag ? Request(DragBrush{range}) : Request(SetBrush{range}));
}

bool RailGestures::clear_brush(Point at) const {
    const auto rail = rails_.axis_at(at);
    const std::string key = rail ? rails_.axes()[*rail].choice.column : "";
    const bool brushed = rail && std::ranges::count(pane_.context().brushes, key, &Brush::key) > 0;
    if (brushed) {
        pane_.on_request(SetBrush{{.key = key}});
    }
    return brushed;
}

void RailGestures::move_axis(std::size_t from, std::size_t to) {
    if (from == to) {
        return;
    }
    std::vector<std::string> columns(all_.size());
    std::ranges::transform(all_, columns.begin(), [](const Axis& axis) { return axis.choice.column; });
    const std::string& moved = rails_.axes()[from].choice.column;
    const auto place = std::ranges::find(columns, rails_.axes()[to].choice.column) - columns.begin();
    std::erase(columns, moved);
    columns.insert(columns.begin() + place, moved);
    pane_.set("columns", list_text(columns));
    pane_.set("order", "listed");
}

/// The others stay as they are, so untangling ends.
void RailGestures::flip(std::size_t rail) {
    std::vector<std::string> reversed;
    for (const Axis& axis : all_) {
        if (axis.choice.reversed != (axis.choice.column == rails_.axes()[rail].choice.column)) {
            reversed.push_back(axis.choice.column);
        }
    }
    pane_.set("reversed", list_text(reversed));
    pane_.set("untangle", "off");
}

void RailGestures::draw(Painter& painter) const {
    const Theme& theme = pane_.context().theme;
    const Rect reach = rails_.plot().inset(-8, -1);
    for (const Brush& brush : pane_.context().brushes) {
        if (const auto box = rails_.box_of(brush)) {
            const Rect seen =
                Rect::between(reach.clamp(box->origin()), reach.clamp({box->right(), box->bottom()}));
            painter.fill(seen, theme.selection.faded(0.35), 2);
            painter.outline(seen, {theme.selection, 1.3}, 2);
        }
    }
    if (carried_) {
        rails_.draw_carried(painter, theme, carried_->first, carried_->second);
    }
}

}  // namespace terascope::viz
