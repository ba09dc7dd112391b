#include "app/desktop/window/parts.hpp"
#include "transport/support/error.hpp"
#include "transport/support/words.hpp"
#include "viz/axes/numbers.hpp"

namespace terascope::app {
namespace {

constexpr double desk_gap = 8;

std::string shortcut_of(const Event& event) {
    return std::string(event.control ? "ctrl+" : "") + (event.shift ? "shift+" : "") + event.key;
}

void open_commands(Desk& desk, const std::string& name, Rect anchor) {
    Menu menu;
    for (MenuCommand& command : menu_commands(desk)) {
        if (command.menu == name) {
            menu.items.push_back({command.label, std::move(command.action), command.shortcut, command.checked,
                                  command.starts_group});
        }
    }
    open_menu(desk.ui, anchor, std::move(menu));
}

}  // namespace

Desk::Desk(BackEnd& back_end, Preferences remembered, std::function<void()> wake)
    : bench(back_end, std::move(wake)), preferences(std::move(remembered)) {
    bench.set_theme(preferences.dark ? viz::dark_theme : viz::light_theme);
    bench.on_error = [this](const std::string& message) { show_error(message); };
    bench.on_notice = [this](const std::string& message) { notice = message; };
}

void Desk::open(mining::Scope scope) {
    std::vector<std::string>& locations = scope.source.locations;
    if (locations.empty()) {
        locations.emplace_back(transport::demo_location);
    }
    const std::string only = locations.size() == 1 ? locations.front() : "";
    guarded([&] {
        if (is_session(only) && scope != mining::Scope{{locations}}) {
            transport::fail(
                "{} has its own table, filter and reading options. Open it without them, and change them in "
                "the Data menu.",
                only);
        }
        bench.open(is_session(only) ? read_session(only) : Session{std::move(scope)}, [this, only] {
            session_path = is_session(only) ? only : "";
            views.clear();
            notice.clear();
            ui.scroll("columns") = ui.scroll("pairs") = 0;
            if (!only.empty() && !only.starts_with(transport::demo_location)) {
                preferences.remember(only);
            }
        });
        bench.pump();
    });
}

void Desk::save_session(const std::filesystem::path& path) {
    write_session(bench.session(), path);
    session_path = path;
    preferences.remember(path);
    notice = "Saved " + path.filename().string();
}

void Desk::guarded(const Action& action) {
    try {
        action();
    } catch (const std::exception& failure) {
        show_error(failure.what());
    }
}

void Desk::show_error(const std::string& message) {
    if (std::exchange(error, message) != message) {
        open_message(ui, "That did not work", message, [this] { error.clear(); });
    }
}

void Desk::point(const Event& event, bool second_click) {
    hovering_ = event.type == Event::Type::move;
    tip_due_ = false;
    notice = event.type == Event::Type::press ? "" : notice;
    guarded([&] { ui.point(event, second_click); });
    timers_.erase("tip");
    if (const Target* target = ui.hovered(); hovering_ && target != nullptr && !target->tip.empty()) {
        after("tip", 0.45, [this] { tip_due_ = true; });
    }
}

bool Desk::key(const Event& event) {
    if (event.key.empty()) {
        return false;  // Shift or Ctrl on its own.
    }
    hovering_ = false;
    bool taken = true;
    guarded([&] {
        if (ui.key(event) || ui.pressed()) {
            return;
        }
        for (const MenuCommand& command : menu_commands(*this)) {
            if (command.action && ui.layers() == 0 && folded(command.shortcut) == shortcut_of(event)) {
                command.action();
                return;
            }
        }
        taken = bench.panes().contains(active) && !event.control && !ui.editing();
        if (taken && bench.panes().at(active).pane->handle(event)) {
            views[active].revision = 0;
        }
    });
    return taken;
}

void Desk::after(const std::string& name, double seconds, Action action) {
    timers_[name] = {Clock::now() + std::chrono::microseconds(std::lround(seconds * 1e6)), std::move(action)};
}

std::optional<Clock::time_point> Desk::next_timer() const {
    const auto first =
        std::ranges::min_element(timers_, {}, [](const auto& timer) { return timer.second.first; });
    return first == timers_.end() ? std::nullopt : std::optional(first->second.first);
}

bool Desk::tick() {
    bool news = false;
    const auto due = [now = Clock::now()](const auto& timer) { return timer.second.first <= now; };
    for (auto timer = std::ranges::find_if(timers_, due); timer != timers_.end();
         timer = std::ranges::find_if(timers_, due)) {
        guarded(timers_.extract(timer).mapped().second);
        news = true;
    }
    guarded([&] { news = bench.pump() || news; });
    return news;
}

bool Desk::settled() {
    return std::ranges::all_of(timers_, [](const auto& timer) { return timer.first.starts_with("play"); }) &&
           bench.settled();
}

std::string Desk::name_of(PaneId id) const {
    const viz::PaneKind* kind = bench.panes().at(id).kind;
    const auto place = std::ranges::count_if(
        bench.panes(), [&](const auto& other) { return other.first <= id && other.second.kind == kind; });
    return kind->name + (place > 1 ? std::to_string(place) : "");
}

std::string Desk::title() const {
    if (!bench.is_open()) {
        return {};
    }
    if (bench.description().table.synthetic) {
        return "Synthetic demo";
    }
    const std::filesystem::path first =
        std::filesystem::path(bench.scope().source.locations.front()).lexically_normal();
    const std::string name = (first.has_filename() ? first : first.parent_path()).filename();
    return bench.description().files > 1 ? fmt::format("{} ({} files)", name, bench.description().files)
                                         : name;
}

std::string Desk::status() {
    if (!bench.is_open()) {
        return {};
    }
    const auto rows = bench.overview().rows();
    const auto selected = bench.overview().selected_rows();
    if (!rows || (!selected && !bench.selection().clauses.empty())) {
        return bench.progress() ? "Counting rows…" : "Not counted";
    }
    std::string text = viz::count_text(*rows);
    if (selected) {
        const double share = static_cast<double>(*selected) / std::max(1.0, static_cast<double>(*rows));
        text = fmt::format("{} of {} selected ({}%)", transport::with_commas(*selected), text,
                           viz::number_text(100 * share, 3));
    }
    return bench.scope().where.empty()
               ? text
               : text + " · filtered from " + transport::with_commas(bench.description().table.rows);
}

std::string Desk::bubble_text() const {
    const Target* target = ui.hovered();
    if (!hovering_ || target == nullptr) {
        return {};
    }
    for (const auto& [id, open] : bench.panes()) {
        if (views.contains(id) && target->name == name_of(id) && open.pane->error().empty()) {
            return open.pane->read_out(ui.pointer() - views.at(id).rect.origin());
        }
    }
    return tip_due_ ? target->tip : "";
}

void Desk::paint(viz::Painter& painter, viz::Size size, double scale) {
    std::erase_if(views, [this](const auto& view) { return !bench.panes().contains(view.first); });
    ui.paint(painter, bench.theme(), size, [&](Ui&) {
        Rect room = ui.bounds();
        painter.fill(room, ui.theme().surface);
        paint_top_bar(room.cut_top(44));
        paint_status_bar(room.cut_bottom(30));
        room.cut_right(desk_gap);
        if (bench.is_open()) {
            paint_sidebar(*this, room.cut_left(std::min(sidebar_width_, size.width / 2)));
            ui.add({.name = "sidebar-edge",
                    .rect = room.cut_left(desk_gap),
                    .handle =
                        [this](const Event& event) {
                            sidebar_width_ = event.type == Event::Type::drag
                                                 ? std::clamp(std::round(event.at.x), 190.0, 600.0)
                                                 : sidebar_width_;
                        },
                    .pointer = Pointer::across});
        }
        paint_panes(room, scale);
    });
    bubble(ui, bubble_text());
}

void Desk::paint_top_bar(Rect bar) {
    bar = bar.inset(desk_gap, desk_gap);
    draw_icon(ui.painter(), Icon::logo, bar.cut_left(26).centre(), ui.theme().accent);
    for (const std::string name : {"File", "Data", "Selection", "View"}) {
        const Rect rect = bar.cut_left(Button{.label = name}.width());
        button(ui, rect, {.label = name, .action = [this, name, rect] { open_commands(*this, name, rect); }});
    }
    const std::vector<MenuCommand> commands = menu_commands(*this);
    const auto tool = [&](Icon icon, std::string_view label) {
        const MenuCommand& command = *std::ranges::find(commands, label, &MenuCommand::label);
        button(ui, bar.cut_right(bar.height),
               {.name = command.label,
                .icon = icon,
                .tip = command.label + "  ·  " + command.shortcut,
                .action = command.action});
    };
    tool(Icon::theme, "Dark theme");
    bar.cut_right(4);
    Button add{.label = "Add pane", .icon = Icon::plus, .look = Button::Look::framed};
    const Rect add_rect = bar.cut_right(add.width());
    add.action =
        bench.is_open() ? Action([this, add_rect] { open_commands(*this, "Add pane", add_rect); }) : nullptr;
    button(ui, add_rect, add);
    bar.cut_right(16);
    tool(Icon::redo, "Redo");
    tool(Icon::undo, "Undo");
    tool(Icon::copy, "Copy as --where");
    tool(Icon::invert, "Invert");
    tool(Icon::close, "Clear");
    bar.cut_right(4);
    bar.cut_left(std::max(12.0, sidebar_width_ + desk_gap - bar.x));
    if (bench.is_open()) {
        text_field(ui, bar,
                   {.name = "where",
                    .value = bench.selection().expression(),
                    .placeholder = "Select rows: drag in a pane, or type a test such as  x > 0 and y < 10",
                    .tip = "The selection, as an expression  ·  Ctrl+L",
                    .enter = [this](const std::string& text) { bench.select_typed(text); }});
    }
}

void Desk::paint_status_bar(Rect bar) {
    viz::Painter& painter = ui.painter();
    bar = bar.inset(14, 4);
    if (const auto progress = bench.progress()) {
        button(ui, bar.cut_right(66),
               {.label = "Cancel",
                .tip = "Stop, and keep what is shown  ·  Escape",
                .action = [this] { bench.cancel(); },
                .look = Button::Look::framed});
        const Rect track = bar.cut_right(170).inset(10, bar.height / 2 - 2);
        painter.fill(track, ui.theme().grid, 2);
        painter.fill({track.x, track.y, track.width * std::clamp(progress->done, 0.02, 1.0), track.height},
                     ui.theme().accent, 2);
        bar.cut_right(painter.text_in(bar, progress->message, small_text(ui, Align::end)).width + 12);
    } else if (bench.interrupted()) {
        button(ui, bar.cut_right(76),
               {.label = "Resume",
                .tip = "Ask again for what was cancelled or failed  ·  F5",
                .action = [this] { bench.resume(); },
                .look = Button::Look::framed});
        bar.cut_right(8);
        const std::string failure = bench.overview().error();
        bar.cut_right(painter
                          .text_in(Rect(bar).cut_right(bar.width / 2),
                                   failure.empty() ? "Stopped before the end" : failure,
                                   small_text(ui, Align::end))
                          .width +
                      12);
    }
    if (bench.is_open() && !bench.selection().clauses.empty()) {
        painter.disc(bar.cut_left(14).centre() - Point{3, 0}, 4, ui.theme().selection);
    }
    bar.cut_left(painter.text_in(bar, status(), {.color = ui.theme().text, .size = 12}).width + 24);
    painter.text_in(bar, notice, {.color = ui.theme().accent, .size = 12});
}

void Desk::paint_panes(Rect area, double scale) {
    const Layout::Arrangement arrangement = bench.layout.arrange(area, desk_gap);
    for (const auto& [id, rect] : arrangement.panes) {
        paint_pane(*this, id, rect, scale);
    }
    for (const Layout::Divider& divider : arrangement.dividers) {
        const auto drag = [this, divider](const Event& event) {
            if (event.type == Event::Type::drag) {
                bench.layout.move(divider, divider.upright ? event.step.x : event.step.y);
            }
        };
        const std::string name = fmt::format("divider-{}{}", divider.row + 1,
                                             divider.upright ? fmt::format("-{}", divider.cell + 1) : "");
        if (ui.add({.name = name,
                    .rect = divider.rect,
                    .handle = drag,
                    .pointer = divider.upright ? Pointer::across : Pointer::upright})) {
            ui.painter().fill(divider.rect.inset(3, 3), ui.theme().accent, 1);
        }
    }
    if (!arrangement.panes.empty()) {
        return;
    }
    const bool busy = bench.progress().has_value();
    const char* idle = bench.is_open() ? "No pane is open. Add one from the top right."
                                       : "NetCDF, HDF5, FITS and CSV files, folders of them, and sessions";
    ui.painter().text(area.centre(), busy ? "Opening…" : idle,
                      {.color = ui.theme().muted, .size = 14, .across = Align::middle});
    if (!busy && !bench.is_open()) {
        button(ui, {area.centre().x - 60, area.centre().y + 24, 120, 32},
               {.label = "Open a file…",
                .action = [this] { ask_to_open(*this); },
                .look = Button::Look::primary});
    }
}

}  // namespace terascope::app
