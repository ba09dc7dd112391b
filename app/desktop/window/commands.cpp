#include "app/desktop/window/parts.hpp"

namespace terascope::app {
namespace {

Action only_if(bool possible, Action action) {
    return possible ? std::move(action) : nullptr;
}

/// As one word of a POSIX shell.
std::string shell_word(std::string_view text) {
    const bool doubles_will_do = text.find_first_of("\"$`\\!") == std::string_view::npos;
    if (doubles_will_do && text.find('\'') != std::string_view::npos) {
        return "\"" + std::string(text) + "\"";
    }
    std::string word = "'";
    for (const char letter : text) {
        word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return word + "'";
}

std::vector<MenuCommand> file_commands(Desk& desk) {
    const bool open = desk.bench.is_open();
    std::vector<MenuCommand> commands{
        {"File", "Open…", "Ctrl+O", [&desk] { ask_to_open(desk); }},
        {"File", "Open the demo", "", [&desk] { desk.open({}); }},
        {"File", "Save session", "Ctrl+S",
         only_if(open,
                 [&desk] {
                     desk.session_path.empty() ? ask_to_save_session(desk)
                                               : desk.save_session(desk.session_path);
                 }),
         true},
        {"File", "Save session as…", "Ctrl+Shift+S", only_if(open, [&desk] { ask_to_save_session(desk); })},
        {"File", "Export figure…", "Ctrl+E",
         only_if(desk.bench.panes().contains(desk.active),
                 [&desk] { ask_to_export_figure(desk, desk.active); }),
         true},
        {"File", "Export rows…", "Ctrl+Shift+E", only_if(open, [&desk] { ask_to_export_rows(desk); })},
    };
    for (const std::string& path : desk.preferences.recent) {
        commands.push_back({"File", std::filesystem::path(path).filename(), "",
                            [&desk, path] { desk.open({{{path}}}); },
                            &path == desk.preferences.recent.data()});
    }
    commands.push_back({"File", "Quit", "Ctrl+Q", [&desk] { desk.quitting = true; }, true});
    return commands;
}

std::vector<MenuCommand> data_commands(Desk& desk) {
    Workbench& bench = desk.bench;
    const bool open = bench.is_open();
    return {
        {"Data", "Add a derived column…", "Ctrl+D", only_if(open, [&desk] { ask_to_define(desk); })},
        {"Data", "Filter and weight…", "Ctrl+F", only_if(open, [&desk] { ask_for_filter_and_weight(desk); })},
        {"Data", "Reading report…", "Ctrl+R", only_if(open, [&desk] { show_report(desk); }), true},
        {"Data", "Reading options…", "", [&desk] { ask_for_reading_options(desk); }},
        {"Data", "Cancel", "Escape", only_if(bench.progress().has_value(), [&bench] { bench.cancel(); }),
         true},
        {"Data", "Resume", "F5", only_if(bench.interrupted(), [&bench] { bench.resume(); })},
    };
}

void open_combinations(Desk& desk, const transport::Definition& named) {
    Workbench& bench = desk.bench;
    const auto combine = [&](Combine how) {
        return [&bench, how, named] { bench.select_typed(named.text, how); };
    };
    open_menu(desk.ui, desk.ui.find("Selection")->rect,
              {{{"Select " + named.name, combine(Combine::replace)},
                {"Add to the selection", combine(Combine::add), "or"},
                {"Keep what is in both", combine(Combine::intersect), "and"},
                {"Take from the selection", combine(Combine::subtract), "and not"},
                {.label = "Forget the name",
                 .action = [&bench, named] { std::erase(bench.named, named); },
                 .starts_group = true}}});
}

std::vector<MenuCommand> selection_commands(Desk& desk) {
    Workbench& bench = desk.bench;
    const bool any = !bench.selection().clauses.empty();
    const auto copy = [&desk] {
        desk.copy_text("--where " +
                       shell_word(viz::both(desk.bench.scope().where, desk.bench.selection().expression())));
        desk.notice = "Copied the selection as a --where option";
    };
    std::vector<MenuCommand> commands{
        {"Selection", "Undo", "Ctrl+Z",
         only_if(bench.history().can_step(-1), [&bench] { bench.step_history(-1); })},
        {"Selection", "Redo", "Ctrl+Shift+Z",
         only_if(bench.history().can_step(1), [&bench] { bench.step_history(1); })},
        {"Selection", "Type an expression", "Ctrl+L",
         only_if(bench.is_open(), [&desk] { desk.ui.focus("where"); }), true},
        {"Selection", "Invert", "Ctrl+I",
         only_if(any, [&bench] { bench.select(bench.selection().inverted()); })},
        {"Selection", "Clear", "Delete", only_if(any, [&bench] { bench.select({}); })},
        {"Selection", "Copy as --where", "Ctrl+C", only_if(any, copy)},
        {"Selection", "Name…", "Ctrl+N", only_if(any, [&desk] { ask_to_name_selection(desk); })},
    };
    for (const transport::Definition& named : bench.named) {
        commands.push_back({"Selection", named.name, "›", [&desk, named] { open_combinations(desk, named); },
                            &named == bench.named.data()});
    }
    return commands;
}

std::vector<MenuCommand> view_commands(Desk& desk) {
    Workbench& bench = desk.bench;
    const bool pane = bench.panes().contains(desk.active);
    const auto toggle_theme = [&desk] {
        desk.preferences.dark = !desk.bench.theme().dark;
        desk.bench.set_theme(desk.preferences.dark ? viz::dark_theme : viz::light_theme);
        desk.preferences.save();
    };
    std::vector<MenuCommand> commands{
        {"View", "Maximise pane", "Ctrl+M",
         only_if(pane,
                 [&desk, &bench] { bench.layout.maximised = bench.layout.maximised == 0 ? desk.active : 0; }),
         false, bench.layout.maximised != 0},
        {"View", "Close pane", "Ctrl+W", only_if(pane, [&desk] { desk.bench.close_pane(desk.active); })},
        {"View", "Default panes", "", only_if(bench.is_open(), [&bench] { bench.reset_panes(); })},
        {"View", "Dark theme", "Ctrl+T", toggle_theme, true, bench.theme().dark},
        {"View", "Mouse and keys…", "F1", [&desk] { show_controls(desk); }, true},
    };
    int number = 0;
    for (const viz::PaneKind& kind : viz::pane_kinds()) {
        commands.push_back(
            {"Add pane", kind.title, "Ctrl+" + std::to_string(++number),
             only_if(bench.is_open(), [&desk, &kind] { desk.active = desk.bench.add_pane(kind.name); })});
    }
    return commands;
}

}  // namespace

std::vector<MenuCommand> menu_commands(Desk& desk) {
    std::vector<MenuCommand> commands;
    for (const auto group : {file_commands, data_commands, selection_commands, view_commands}) {
        std::ranges::move(group(desk), std::back_inserter(commands));
    }
    return commands;
}

}  // namespace terascope::app
