#pragma once

#include "app/desktop/ui/controls.hpp"

namespace terascope::app {

struct MenuItem {
    std::string label;
    Action action;       ///< Without one it is greyed out.
    std::string detail;  ///< At the right: a shortcut, or units.
    bool checked = false;
    bool starts_group = false;
};

struct Menu {
    std::vector<MenuItem> items;
    /// If set, the menu has a field that narrows the items, and offers what is typed there to this.
    std::function<void(const std::string&)> typed;
    bool toggles = false;  ///< It stays open, and an item's check follows its clicks.
};

void open_menu(Ui& ui, Rect anchor, Menu menu);

/// Starts a layer that a click outside closes. Returns the room of its card, below `anchor`.
Rect popover(Ui& ui, Rect anchor, viz::Size size);

/// Starts a layer that dims the window. Paints the title and the buttons, and returns the room
/// between. With no `accept` there is only a Close button.
Rect dialog(Ui& ui, const std::string& title, viz::Size room, const std::string& verb = {},
            const Action& accept = {});

/// `on_closed` is called when the user has dismissed it.
void open_message(Ui& ui, const std::string& title, const std::string& text, Action on_closed = {});
/// `accept` is called once the question has closed.
void open_question(Ui& ui, const std::string& title, const std::string& text, const std::string& verb,
                   Action accept);

struct Form {
    std::string title;
    std::string help;
    std::vector<Field> fields;  ///< Their names are their labels.
    std::string verb;
    /// If it throws, the form stays open.
    std::function<void(const std::vector<std::string>&)> accept;
};

void open_form(Ui& ui, Form form);

}  // namespace terascope::app
