#pragma once

#include <fmt/core.h>

#include <array>
#include <utility>

#include "app/desktop/window/desk.hpp"

namespace terascope::app {

/// Something that the user can do from a menu, a button or the keyboard.
struct MenuCommand {
    std::string menu;
    std::string label;
    std::string shortcut;  ///< "Ctrl+Shift+Z".
    Action action;         ///< Empty if it cannot be done now.
    bool starts_group = false;
    bool checked = false;
};

/// As they stand now, in the order of the menus.
[[nodiscard]] std::vector<MenuCommand> menu_commands(Desk& desk);

void ask_to_open(Desk& desk);
void ask_to_save_session(Desk& desk);
void ask_to_export_figure(Desk& desk, PaneId id);
void ask_to_export_rows(Desk& desk);
void ask_to_define(Desk& desk, const transport::Definition& derived = {});
void ask_for_filter_and_weight(Desk& desk);
void ask_for_reading_options(Desk& desk);
void ask_to_name_selection(Desk& desk);
void show_report(Desk& desk);
void show_controls(Desk& desk);

void paint_sidebar(Desk& desk, Rect room);
void paint_pane(Desk& desk, PaneId id, Rect room, double scale);

/// As many of the settings marked for the header as fit.
void paint_header_settings(Desk& desk, PaneId id, Rect room);
void open_settings(Desk& desk, PaneId id, Rect anchor);

/// "K · repeated 18×".
[[nodiscard]] std::string column_detail(const transport::Column& column);

}  // namespace terascope::app
