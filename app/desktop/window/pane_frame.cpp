#include "app/desktop/window/parts.hpp"

namespace terascope::app {
namespace {

Combine combine_of(const Event& event) {
    if (event.shift) {
        return Combine::add;
    }
    return event.control ? Combine::subtract : Combine::replace;
}

void pass_to_pane(Desk& desk, PaneId id, Event event) {
    using Type = Event::Type;
    Workbench& bench = desk.bench;
    if (!bench.panes().contains(id)) {
        return;
    }
    viz::Pane& pane = *bench.panes().at(id).pane;
    event.at = event.at - desk.views[id].rect.origin();
    event.from = event.from - desk.views[id].rect.origin();
    if (event.type == Type::move || event.type == Type::leave) {
        // A pointer that only crosses the pane starts no query.
        desk.after("rest", 0.08, [&bench, id, event] {
            bench.point_at(event.type == Type::move && bench.panes().contains(id) ? id : 0, event.at);
        });
    } else if (event.type == Type::press) {
        desk.active = id;
        desk.after("rest", 0, [] {});
        desk.after("wheel", 0, [] {});
        bench.interact(0, combine_of(event));
        bench.point_at(id, event.at);
    } else if (event.type == Type::drag && !pane.interacting()) {
        bench.interact(id, combine_of(event));
    } else if (event.type == Type::wheel && !desk.ui.pressed()) {
        desk.active = id;
        bench.interact(id);
        desk.after("wheel", 0.15, [&bench] { bench.interact(0); });
    }
    pane.refresh();
    if (pane.error().empty() && pane.handle(event)) {
        desk.views[id].revision = 0;
    }
    if (event.type == Type::release || event.type == Type::click || event.type == Type::double_click) {
        bench.interact(0);
    }
}

/// Each step waits for the one before it to be exact.
void play_on(Desk& desk, PaneId id) {
    desk.after(fmt::format("play {}", id), 0.2, [&desk, id] {
        if (!desk.bench.panes().contains(id) || desk.views[id].playing.empty()) {
            return;
        }
        viz::Pane& pane = *desk.bench.panes().at(id).pane;
        const std::string& name = desk.views[id].playing;
        if (!pane.pending()) {
            const auto next = static_cast<std::size_t>(pane.settings().number(name)) + 1;
            pane.set(name, std::to_string(next < pane.slider(name).steps ? next : 0));
        }
        play_on(desk, id);
    });
}

void paint_slider(Desk& desk, PaneId id, const viz::Setting& setting, const viz::Slider& steps, Rect room) {
    Ui& ui = desk.ui;
    viz::Pane& pane = *desk.bench.panes().at(id).pane;
    const std::string name = desk.name_of(id) + "/" + setting.name;
    const auto last = static_cast<double>(steps.steps - 1);
    const double step = std::min(pane.settings().number(setting.name), last);
    const bool playing = desk.views[id].playing == setting.name;
    button(ui, room.cut_left(room.height),
           {.name = name + "/play",
            .icon = playing ? Icon::pause : Icon::play,
            .tip = playing ? "Pause" : "Play",
            .action = [&desk, id, playing, key = setting.name] {
                desk.views[id].playing = playing ? "" : key;
                play_on(desk, id);
            }});
    ui.painter().text_in(room.cut_left(56).inset(3, 0), setting.label, small_text(ui));
    const viz::TextStyle style{.color = ui.theme().text, .size = 11.5, .across = Align::end};
    const double label_room = std::max(90.0, viz::measure(steps.label(steps.steps - 1), style).width + 24);
    ui.painter().text_in(room.cut_right(label_room).inset(4, 0), steps.label(static_cast<std::size_t>(step)),
                         style);
    slider(ui, room, name, step / last, [&desk, id, last, key = setting.name](double fraction) {
        if (desk.bench.panes().contains(id)) {
            desk.bench.panes().at(id).pane->set(key, std::to_string(std::lround(fraction * last)));
        }
    });
}

void paint_header(Desk& desk, PaneId id, Rect bar) {
    Ui& ui = desk.ui;
    Workbench& bench = desk.bench;
    const std::string name = desk.name_of(id);
    const bool maximised = bench.layout.maximised == id;
    const Action maximise = [&desk, id, maximised] {
        desk.active = id;
        desk.bench.layout.maximised = maximised ? 0 : id;
    };
    ui.add({name + "/title", bar, {}, [&desk, id, maximise](const Event& event) {
                desk.active = event.type == Event::Type::press ? id : desk.active;
                if (event.type == Event::Type::double_click) {
                    maximise();
                }
            }});
    bar = bar.inset(5, 5);
    bar.cut_left(7);
    const viz::PaneKind& kind = *bench.panes().at(id).kind;
    const bool is_table = kind.name == "rows";
    button(ui, bar.cut_right(bar.height),
           {.name = name + "/close", .icon = Icon::close, .tip = "Close  ·  Ctrl+W", .action = [&bench, id] {
                bench.close_pane(id);
            }});
    button(ui, bar.cut_right(bar.height),
           {.name = name + "/maximise",
            .icon = maximised ? Icon::restore : Icon::maximise,
            .tip = maximised ? "Restore  ·  Ctrl+M" : "Maximise  ·  Ctrl+M",
            .action = maximise});
    button(ui, bar.cut_right(bar.height),
           {.name = name + "/export",
            .icon = Icon::save,
            .tip = is_table ? "Export the rows" : "Export the figure  ·  Ctrl+E",
            .action = [&desk, id, is_table] {
                is_table ? ask_to_export_rows(desk) : ask_to_export_figure(desk, id);
            }});
    const Rect gear = bar.cut_right(bar.height);
    button(
        ui, gear,
        {.name = name + "/settings", .icon = Icon::settings, .tip = "Settings", .action = [&desk, id, gear] {
             open_settings(desk, id, gear);
         }});
    bar.cut_left(std::ceil(ui.painter()
                               .text_in(bar, kind.title,
                                        {.color = ui.theme().text, .size = ui_text_size, .bold = true})
                               .width) +
                 12);
    paint_header_settings(desk, id, bar);
}

}  // namespace

void paint_pane(Desk& desk, PaneId id, Rect room, double scale) {
    Ui& ui = desk.ui;
    viz::Pane& pane = *desk.bench.panes().at(id).pane;
    Desk::PaneView& view = desk.views[id];
    desk.active = desk.bench.panes().contains(desk.active) ? desk.active : id;
    ui.painter().fill(room, ui.theme().background, 7);
    ui.painter().outline(room, {ui.theme().grid}, 7);
    paint_header(desk, id, room.cut_top(34));

    pane.refresh();
    room.cut_bottom(3);
    for (const viz::Setting& setting : pane.settings().declared()) {
        if (setting.type == viz::Setting::Type::slider && pane.error().empty()) {
            if (const viz::Slider steps = pane.slider(setting.name); steps.steps > 1) {
                paint_slider(desk, id, setting, steps, room.cut_bottom(24).inset(6, 1));
            }
        }
    }
    room = room.inset(2, 0);
    const int width = std::max(1, static_cast<int>(room.width * scale));
    const int height = std::max(1, static_cast<int>(room.height * scale));
    view.rect = {room.x, room.y, width / scale, height / scale};
    pane.resize(view.rect.size(), scale);
    pane.refresh();
    if (view.revision != pane.revision()) {
        if (view.picture.width != width || view.picture.height != height) {
            view.picture = viz::Image(width, height);
        }
        viz::Painter painter(view.picture, scale);
        pane.render(painter);
        view.revision = pane.revision();
    }
    ui.painter().image(view.picture, view.rect);
    ui.add({.name = desk.name_of(id),
            .rect = view.rect,
            .handle = [&desk, id](const Event& event) { pass_to_pane(desk, id, event); },
            .takes_wheel = true});
}

}  // namespace terascope::app
