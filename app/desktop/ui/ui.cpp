#include "app/desktop/ui/ui.hpp"

#include <utility>

namespace terascope::app {
namespace {

/// Targets last until the next frame, and a gesture lasts longer.
std::optional<Target> copy_of(const Target* target) {
    return target != nullptr ? std::optional(*target) : std::nullopt;
}

void send_to(const std::optional<Target>& target, Event event, Event::Type type) {
    event.type = type;
    if (target && target->handle) {
        target->handle(event);
    }
}

}  // namespace

std::string folded(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(),
                           [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    return lower;
}

void Ui::paint(viz::Painter& painter, const viz::Theme& theme, viz::Size size, const Layer& base) {
    painter_ = &painter;
    theme_ = theme;
    bounds_ = {0, 0, size.width, size.height};
    targets_.clear();
    fields_.clear();
    editing_painted_ = false;
    base(*this);
    for (const OpenLayer& layer : layers_) {
        fields_.clear();
        layer.paint(*this);
    }
    if (!editing_painted_) {
        editing_.reset();
    }
}

bool Ui::add(Target target) {
    const std::optional<Target>& active = held_ ? held_ : over_;
    const bool over = active && active->name == target.name && (held_ || target.rect.contains(pointer_));
    targets_.push_back(std::move(target));
    return over;
}

bool Ui::add_clickable(std::string name, Rect rect, std::string tip, Action action) {
    return add(
        {std::move(name), rect, std::move(tip), [rect, action = std::move(action)](const Event& event) {
             const bool up = event.type == Event::Type::click || event.type == Event::Type::double_click ||
                             event.type == Event::Type::release;
             if (up && action && rect.contains(event.at)) {
                 action();
             }
         }});
}

bool Ui::add_field(const Field& field, Rect rect) {
    fields_.push_back(field.name);
    if (focus_ == field.name) {
        focus_.clear();
        begin_editing(field, rect);
    }
    const bool active = editing_ && editing_->field.name == field.name;
    if (active) {
        editing_->rect = rect;
        editing_painted_ = true;
    }
    add({.name = field.name,
         .rect = rect,
         .tip = active ? "" : field.tip,
         .handle =
             [this, field, rect](const Event& event) {
                 if (event.type == Event::Type::press && !editing_) {
                     begin_editing(field, rect);
                 }
             },
         .pointer = Pointer::text});
    return active;
}

const Target* Ui::at(Point place, bool for_wheel) const {
    const auto found = std::find_if(targets_.rbegin(), targets_.rend(), [&](const Target& target) {
        return target.rect.contains(place) && (target.takes_wheel || !for_wheel);
    });
    return found == targets_.rend() ? nullptr : &*found;
}

const Target* Ui::hovered() const {
    return held_ ? &*held_ : at(pointer_);
}

const Target* Ui::find(std::string_view name) const {
    const std::string wanted = folded(name);
    const auto found = std::find_if(targets_.rbegin(), targets_.rend(), [&](const Target& target) {
        return folded(target.name) == wanted || folded(target.name) == wanted + "…";
    });
    return found == targets_.rend() ? nullptr : &*found;
}

void Ui::point(Event event, bool second_click) {
    using Type = Event::Type;
    event.step = event.at - (dragging_ ? pointer_ : press_.at);
    pointer_ = event.type == Type::leave && !held_ ? Point{-1, -1} : event.at;
    if (event.type == Type::wheel) {
        send_to(copy_of(at(pointer_, true)), event, Type::wheel);
    } else if (held_) {
        move_held(event);
    } else if (event.type == Type::press) {
        if (editing_ && !editing_->rect.contains(pointer_)) {
            end_editing();
        }
        held_ = copy_of(at(pointer_));
        event.from = event.at;
        press_ = event;
        dragging_ = false;
        second_click_ = second_click;
        send_to(held_, event, Type::press);
    } else {
        const std::optional<Target> before = std::exchange(over_, copy_of(at(pointer_)));
        if (before && (!over_ || over_->name != before->name)) {
            send_to(before, event, Type::leave);
        }
        send_to(over_, event, Type::move);
    }
}

void Ui::move_held(Event event) {
    using Type = Event::Type;
    constexpr double slack = 3;
    event.from = press_.at;
    event.button = press_.button;
    if (event.type == Type::release) {
        const Type click = second_click_ ? Type::double_click : Type::click;
        send_to(std::exchange(held_, {}), event, dragging_ ? Type::release : click);
    } else if (event.type == Type::drag && (dragging_ || (event.at - press_.at).length() > slack)) {
        dragging_ = true;
        send_to(held_, event, Type::drag);
    }
}

void Ui::open(Layer layer, std::function<void(const Event&)> on_key) {
    editing_.reset();
    layers_.push_back({std::move(layer), std::move(on_key)});
}

void Ui::close() {
    editing_.reset();
    if (!layers_.empty()) {
        layers_.pop_back();
    }
}

bool Ui::key(const Event& event) {
    if (editing_) {
        field_key(event);
        return !event.control;
    }
    if (layers_.empty()) {
        return false;
    }
    if (event.key == "escape") {
        close();
    } else if (const auto on_key = layers_.back().on_key) {
        on_key(event);
    }
    return true;
}

void Ui::field_key(const Event& event) {
    const Editing was = *editing_;
    if (event.key == "enter") {
        editing_.reset();
        was.field.enter(was.text);
    } else if (event.key == "escape") {
        editing_.reset();
        if (was.field.change) {
            close();
        }
    } else if (event.key == "tab" && !fields_.empty()) {
        const std::size_t place = std::ranges::find(fields_, was.field.name) - fields_.begin();
        focus_ = fields_[(place + (event.shift ? fields_.size() - 1 : 1)) % fields_.size()];
        end_editing();
    } else if (was.field.step && (event.key == "down" || event.key == "up")) {
        was.field.step(event.key == "down" ? 1 : -1);
    }
}

void Ui::begin_editing(Field field, Rect rect) {
    std::string text = field.value;
    editing_ = {std::move(field), rect, std::move(text), ++serials_};
}

void Ui::end_editing() {
    const Editing was = *std::exchange(editing_, {});
    if (!was.field.change && was.text != was.field.value) {
        was.field.enter(was.text);
    }
}

void Ui::edited(const std::string& text) {
    if (editing_) {
        editing_->text = text;
        if (editing_->field.change) {
            editing_->field.change(text);
        }
    }
}

}  // namespace terascope::app
