#include "viz/scatter/gestures.hpp"

namespace terascope::viz {
namespace {

constexpr const char* shape_key = "shape";

/// The nearest move that keeps a box's edges between whole steps.
double whole_move(const Axis& axis, double length, double move) {
    return axis.categorical() || axis.whole_numbers
               ? move - std::remainder(move, length / (axis.high - axis.low))
               : move;
}

}  // namespace

ScatterGestures::Reach ScatterGestures::brush_reach(Point at) const {
    const bool in_plot = frame_.plot.contains(at);
    return {in_plot || frame_.top.contains(at), frame_.y && (in_plot || frame_.side.contains(at))};
}

ScatterGestures::Reach ScatterGestures::view_reach(Point at) const {
    const Rect plot = frame_.plot;
    return {at.x >= plot.x && at.x < plot.right(),
            frame_.y && at.y >= plot.y && at.y < plot.bottom() && at.x < frame_.key.x};
}

ScatterGestures::Reach ScatterGestures::reach_of(const Brush& brush) const {
    const std::string x = frame_.x.axis.choice.binned();
    const std::string y = frame_.y ? frame_.y->axis.choice.binned() : "";
    if (brush.columns.size() == 1) {
        return {brush.columns[0] == x, brush.columns[0] == y && x != y};
    }
    const bool shown = brush.columns == std::vector{x, y};
    return {shown, shown};
}

Rect ScatterGestures::box_of(const Brush& brush) const {
    const auto [across, up] = reach_of(brush);
    if (brush.intervals.empty() || !(across || up)) {
        return {};
    }
    const Rect box = Rect::between(frame_.place({brush.intervals.front().low, brush.intervals.back().low}),
                                   frame_.place({brush.intervals.front().high, brush.intervals.back().high}));
    const Rect plot = frame_.plot;
    return Rect::between(
        {across ? box.x : plot.x, up ? box.y : plot.y - frame_.top.height - (frame_.y ? 4 : 0)},
        {across ? box.right() : frame_.side.right(), up ? box.bottom() : plot.bottom()});
}

bool ScatterGestures::lassoing(Point at) const {
    return pane_.settings().text("tool") == "lasso" && brush_reach(at) == Reach{true, true};
}

std::vector<mining::GridAxis> ScatterGestures::brush_axes(Point at) const {
    const auto [across, up] = brush_reach(at);
    std::vector<mining::GridAxis> axes;
    if (pane_.settings().text("tool") == "pan" || lassoing(at)) {
        return axes;
    }
    const std::uint32_t bins = across && up ? 40 : 200;
    if (across) {
        axes.push_back(frame_.x.axis.grid_axis(bins));
    }
    if (up) {
        axes.push_back(frame_.y->axis.grid_axis(bins));
    }
    return axes;
}

void ScatterGestures::handle(const Event& event) {
    switch (event.type) {
        case Event::Type::press:
            return press(event);
        case Event::Type::drag:
        case Event::Type::release:
            return drag(event);
        case Event::Type::wheel:
            return zoom(event.at, event.wheel);
        case Event::Type::double_click:
            return key("home");
        case Event::Type::key:
            return key(event.key);
        default:
            return;
    }
}

void ScatterGestures::press(const Event& event) {
    trail_ = {frame_.position(event.at)};
    grabbed_.reset();
    for (const Brush& brush : pane_.context().brushes) {
        if (!event.shift && !event.control && reach_of(brush) == brush_reach(event.at) &&
            box_of(brush).contains(event.at)) {
            grabbed_ = box_of(brush);
        }
    }
}

void ScatterGestures::drag(const Event& event) {
    const bool pans = event.button != Event::Button::left || pane_.settings().text("tool") == "pan" ||
                      brush_reach(event.from) == Reach{};
    if (!pans) {
        Brush brush = dragged(event);
        brush.key = shape_key;
        pane_.on_request(event.type == Event::Type::drag ? Request(DragBrush{brush})
                                                         : Request(SetBrush{brush}));
    } else if (event.type == Event::Type::drag) {
        const auto [across, up] = view_reach(event.from);
        if (across) {
            pane_.set("x-limits", frame_.x.axis.panned(-event.step.x / frame_.plot.width));
        }
        if (up) {
            pane_.set("y-limits", frame_.y->axis.panned(event.step.y / frame_.plot.height));
        }
    }
}

Brush ScatterGestures::dragged(const Event& event) {
    const Axis& x = frame_.x.axis;
    const Axis& y = frame_.y ? frame_.y->axis : x;
    const Point at = frame_.plot.clamp(event.at);
    if (lassoing(event.from)) {
        constexpr std::size_t most_corners = 300;
        if (trail_.size() == most_corners) {
            std::erase_if(trail_, [odd = true](Point /*corner*/) mutable { return odd = !odd; });
        }
        if (trail_.empty() || (frame_.place(trail_.back()) - at).length() >= 4) {
            trail_.push_back(frame_.position(at));
        }
        return lasso_brush(x, y, trail_);
    }
    Rect box = Rect::between(frame_.plot.clamp(event.from), at);
    if (grabbed_) {
        box = grabbed_->inset(1e-6, 1e-6);
        box.x += whole_move(x, frame_.plot.width, event.at.x - event.from.x);
        box.y += whole_move(y, frame_.plot.height, event.at.y - event.from.y);
    }
    const Point from = frame_.position(box.origin());
    const Point to = frame_.position({box.right(), box.bottom()});
    const auto [across, up] = brush_reach(event.from);
    if (across && up) {
        return box_brush(x, y, from, to);
    }
    return across ? range_brush(x, from.x, to.x) : range_brush(y, from.y, to.y);
}

void ScatterGestures::zoom(Point at, double notches) {
    const double factor = std::pow(0.8, notches);
    const auto [across, up] = view_reach(at);
    if (across) {
        pane_.set("x-limits", frame_.x.axis.zoomed(frame_.fraction(at).x, factor));
    }
    if (up) {
        pane_.set("y-limits", frame_.y->axis.zoomed(frame_.fraction(at).y, factor));
    }
}

void ScatterGestures::key(const std::string& name) {
    if (name == "home") {
        pane_.set("x-limits", "");
        pane_.set("y-limits", "");
    } else if (name == "+" || name == "-") {
        zoom(frame_.plot.centre(), name == "+" ? 2 : -2);
    }
    for (const std::string& tool : pane_.settings().find("tool")->choices) {
        if (name == tool.substr(0, 1)) {
            pane_.set("tool", tool);
        }
    }
}

void ScatterGestures::clear_brush() const {
    if (!pane_.context().brushes.empty()) {
        pane_.on_request(SetBrush{{.key = shape_key}});
    }
}

void ScatterGestures::draw_brushes(Painter& painter) const {
    const Rect plot = frame_.plot;
    const Rect stage =
        Rect::between({plot.x, std::min(plot.y, frame_.top.y)}, {frame_.side.right(), plot.bottom()});
    const Painter::Clip clip(painter, stage);
    const Color color = pane_.context().theme.selection;
    for (const Brush& brush : pane_.context().brushes) {
        if (const Rect box = box_of(brush); box != Rect{}) {
            const Rect near = stage.inset(-4, -4);  // After a deep zoom the corners are too far to draw.
            const Rect seen =
                Rect::between(near.clamp(box.origin()), near.clamp({box.right(), box.bottom()}));
            painter.fill(seen, color.faded(0.06));
            painter.outline(seen, {color, 1.3});
        } else if (reach_of(brush).x) {
            std::vector<Point> corners(brush.outline.size());
            std::ranges::transform(brush.outline, corners.begin(),
                                   [&](Point at) { return frame_.place(at); });
            const Painter::Clip within(painter, plot);
            painter.polygon(corners, color.faded(0.06));
            painter.polyline(corners, {color, 1.3}, true);
        }
    }
}

}  // namespace terascope::viz
