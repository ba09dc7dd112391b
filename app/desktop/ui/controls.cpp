#include "app/desktop/ui/controls.hpp"

namespace terascope::app {
namespace {

constexpr double button_padding = 9;
constexpr double icon_room = 18;
constexpr double arrow_room = 13;
constexpr double segment_text_size = 11.5;

viz::Color hover_tint(const Ui& ui) {
    return ui.theme().text.faded(0.07);
}

double segment_width(const std::string& choice) {
    return std::ceil(viz::measure(choice, {.size = segment_text_size}).width) + 15;
}

void paint_raised(Ui& ui, Rect rect) {
    for (const double spread : {7.0, 4.0, 2.0}) {
        ui.painter().fill(
            {rect.x - spread, rect.y - spread + 2, rect.width + 2 * spread, rect.height + 2 * spread},
            {.alpha = ui.theme().dark ? 0.1 : 0.03}, 7 + spread);
    }
    ui.painter().fill(rect, ui.theme().background, 7);
    ui.painter().outline(rect, {mix(ui.theme().grid, ui.theme().line, 0.25)}, 7);
}

}  // namespace

viz::TextStyle plain_text(const Ui& ui, Align across) {
    return {.color = ui.theme().text, .size = ui_text_size, .across = across, .keep_end = true};
}

viz::TextStyle small_text(const Ui& ui, Align across) {
    return {.color = ui.theme().muted, .size = small_text_size, .across = across};
}

double Button::width() const {
    if (label.empty()) {
        return control_height;
    }
    return std::ceil(viz::measure(label, {.size = ui_text_size}).width) + 2 * button_padding + 2 +
           (icon == Icon::none ? 0 : icon_room) + (drops_down ? arrow_room : 0);
}

void button(Ui& ui, Rect rect, const Button& button) {
    const viz::Theme& theme = ui.theme();
    const bool lit =
        ui.add_clickable(button.name.empty() ? button.label : button.name, rect, button.tip, button.action) &&
        button.action;
    viz::TextStyle style =
        plain_text(ui, button.drops_down || button.icon != Icon::none ? Align::start : Align::middle);
    style.color = button.label.empty() && !lit ? theme.muted : theme.text;
    if (button.look == Button::Look::primary) {
        ui.painter().fill(rect, theme.accent, control_radius);
        style.color = theme.background;
    } else if (button.look == Button::Look::framed) {
        ui.painter().fill(rect, theme.background, control_radius);
        ui.painter().outline(rect, {theme.grid}, control_radius);
    }
    if (lit) {
        ui.painter().fill(rect, hover_tint(ui), control_radius);
    }
    style.color = style.color.faded(button.action ? 1 : 0.35);
    if (button.label.empty()) {
        draw_icon(ui.painter(), button.icon, rect.centre(), style.color);
        return;
    }
    rect = rect.inset(button_padding, 0);
    if (button.icon != Icon::none) {
        draw_icon(ui.painter(), button.icon, rect.cut_left(icon_room).centre() - Point{3, 0}, style.color);
    }
    if (button.drops_down) {
        draw_icon(ui.painter(), Icon::down, rect.cut_right(arrow_room).centre() + Point{3, 0}, theme.muted);
    }
    ui.painter().text_in(rect, button.label, style);
}

void text_field(Ui& ui, Rect rect, const Field& field) {
    const bool active = ui.add_field(field, rect);
    ui.painter().fill(rect, ui.theme().background, control_radius);
    ui.painter().outline(rect, {active ? ui.theme().accent : mix(ui.theme().grid, ui.theme().line, 0.2)},
                         control_radius);
    viz::TextStyle style = plain_text(ui);
    style.color = field.value.empty() ? ui.theme().line : style.color;
    ui.painter().text_in(rect.inset(8, 0), field.value.empty() ? field.placeholder : field.value, style);
}

void check_box(Ui& ui, Rect rect, const std::string& name, const std::string& label, bool on,
               const std::string& tip, Action toggle) {
    const bool lit = ui.add_clickable(name, rect, tip, std::move(toggle));
    const Rect box{rect.cut_left(20).x, rect.centre().y - 7, 14, 14};
    if (on) {
        ui.painter().fill(box, ui.theme().accent, 3);
        draw_icon(ui.painter(), Icon::tick, box.centre(), ui.theme().background);
    } else {
        ui.painter().outline(box, {lit ? ui.theme().accent : ui.theme().line}, 3);
    }
    ui.painter().text_in(rect, label, plain_text(ui));
}

double segments_width(const std::vector<std::string>& choices) {
    double width = 4;
    for (const std::string& choice : choices) {
        width += segment_width(choice);
    }
    return width;
}

void segments(Ui& ui, Rect rect, const std::string& name, const std::vector<std::string>& choices,
              const std::string& chosen, const std::string& tip,
              const std::function<void(const std::string&)>& choose) {
    const viz::Theme& theme = ui.theme();
    rect.width = segments_width(choices);
    ui.painter().fill(rect, theme.surface, control_radius);
    rect = rect.inset(2, 2);
    const std::string prefix = name + "/";
    for (const std::string& choice : choices) {
        const Rect part = rect.cut_left(segment_width(choice));
        const bool lit = ui.add_clickable(prefix + choice, part, tip, [=] { choose(choice); });
        if (choice == chosen) {
            ui.painter().fill(part, theme.dark ? theme.grid : theme.background, control_radius - 1);
            ui.painter().outline(part, {theme.grid}, control_radius - 1);
        }
        ui.painter().text(part.centre(), choice,
                          {.color = lit || choice == chosen ? theme.text : theme.muted,
                           .size = segment_text_size,
                           .across = Align::middle});
    }
}

void slider(Ui& ui, Rect rect, const std::string& name, double fraction,
            const std::function<void(double)>& move) {
    const Rect track{rect.x + 7, rect.centre().y - 2, std::max(1.0, rect.width - 14), 4};
    const bool lit = ui.add({name, rect, {}, [=](const Event& event) {
                                 if (event.type == Event::Type::press || event.type == Event::Type::drag) {
                                     move(std::clamp((event.at.x - track.x) / track.width, 0.0, 1.0));
                                 }
                             }});
    ui.painter().fill(track, ui.theme().grid, 2);
    ui.painter().fill({track.x, track.y, track.width * fraction, track.height}, ui.theme().accent, 2);
    ui.painter().disc({track.x + track.width * fraction, track.centre().y}, lit ? 6.5 : 5.5,
                      ui.theme().accent);
}

void scrolling_list(Ui& ui, Rect rect, const std::string& name, std::size_t rows, double row_height,
                    const std::function<void(std::size_t, Rect)>& paint_row) {
    const auto all = static_cast<double>(rows);
    const double shown = std::floor(rect.height / row_height + 1e-6);
    double& first = ui.scroll(name);
    first = std::clamp(first, 0.0, std::max(0.0, all - shown));
    ui.add({.name = name,
            .rect = rect,
            .handle = [&first](const Event& event) { first -= 3 * event.wheel; },
            .takes_wheel = true});
    if (all > shown) {
        const Rect bar = rect.cut_right(9);
        const bool lit =
            ui.add({name + "/scroll", bar, {}, [&first, bar, all, shown](const Event& event) {
                        if (event.type == Event::Type::press || event.type == Event::Type::drag) {
                            first = (event.at.y - bar.y) / bar.height * all - shown / 2;
                        }
                    }});
        const double length = std::max(20.0, bar.height * shown / all);
        ui.painter().fill({bar.x + 3, bar.y + (bar.height - length) * first / (all - shown), 4, length},
                          lit ? ui.theme().line : ui.theme().whole, 2);
    }
    const auto top = static_cast<std::size_t>(first);
    for (std::size_t row = top; row < std::min(rows, top + static_cast<std::size_t>(shown)); ++row) {
        paint_row(row, rect.cut_top(row_height));
    }
}

void list_row(Ui& ui, Rect rect, const std::string& name, const std::string& tip, Action action,
              bool chosen) {
    if (ui.add_clickable(name, rect, tip, std::move(action)) || chosen) {
        ui.painter().fill(rect, chosen ? ui.theme().accent.faded(0.13) : hover_tint(ui), control_radius);
    }
}

void card(Ui& ui, Rect rect) {
    ui.add({.rect = rect, .takes_wheel = true});
    paint_raised(ui, rect);
}

void bubble(Ui& ui, std::string_view text) {
    if (text.empty()) {
        return;
    }
    const auto line_end = text.find('\n');
    const std::string_view head = text.substr(0, line_end);
    const std::string_view rest = line_end == std::string_view::npos ? "" : text.substr(line_end + 1);
    const viz::TextStyle rest_style{
        .color = ui.theme().text, .size = 11.5, .down = Align::start, .width = 380, .wrap = true};
    viz::TextStyle head_style = rest_style;
    head_style.bold = !rest.empty();
    const viz::Size head_size = viz::measure(head, head_style);
    const viz::Size rest_size = rest.empty() ? viz::Size{0, -3} : viz::measure(rest, rest_style);
    Rect box{ui.pointer().x + 14, ui.pointer().y + 18, std::max(head_size.width, rest_size.width) + 18,
             head_size.height + rest_size.height + 15};
    box.x = box.right() > ui.bounds().width - 4 ? std::max(4.0, ui.pointer().x - box.width - 10) : box.x;
    box.y = box.bottom() > ui.bounds().height - 4 ? std::max(4.0, ui.pointer().y - box.height - 10) : box.y;
    paint_raised(ui, box);
    ui.painter().text(box.origin() + Point{9, 6}, head, head_style);
    ui.painter().text(box.origin() + Point{9, 9 + head_size.height}, rest, rest_style);
}

}  // namespace terascope::app
