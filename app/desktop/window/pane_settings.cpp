#include "app/desktop/window/parts.hpp"
#include "viz/axes/numbers.hpp"

namespace terascope::app {
namespace {

using SettingType = viz::Setting::Type;

/// The control of one setting. It is copied into actions, which may outlive the pane.
class SettingControl {
public:
    SettingControl(Desk& desk, PaneId id, const viz::Setting& setting)
        : desk_(desk), id_(id), setting_(setting), value_(settings().text(setting.name)) {}

    /// `labelled` is for the header, where no label stands beside it.
    [[nodiscard]] double width(bool labelled) const {
        if (setting_.type == SettingType::flag) {
            return viz::measure(setting_.label, {.size = ui_text_size}).width + 26;
        }
        return segmented() ? segments_width(setting_.choices) : std::min(drop_down(labelled).width(), 150.0);
    }

    void paint(Rect rect, bool labelled) const {
        Ui& ui = desk_.ui;
        const std::string name = desk_.name_of(id_) + "/" + setting_.name;
        const std::string tip = setting_.help.empty() ? setting_.label : setting_.help;
        const auto set = [*this](const std::string& value) { change(value); };
        if (setting_.type == SettingType::flag) {
            check_box(ui, rect, name, setting_.label, value_ == "on", setting_.help,
                      [set, on = value_ == "on"] { set(on ? "off" : "on"); });
        } else if (segmented()) {
            segments(ui, rect, name, setting_.choices, value_, tip, set);
        } else if (setting_.type == SettingType::choice || setting_.type == SettingType::column ||
                   setting_.type == SettingType::columns) {
            Button choice = drop_down(labelled);
            choice.name = name;
            choice.tip = tip;
            choice.action = [*this, rect] { open_menu(desk_.ui, rect, menu()); };
            button(ui, rect, choice);
        } else {
            text_field(ui, rect,
                       {.name = name,
                        .value = value_,
                        .placeholder = setting_.type == SettingType::limits ? "low .. high" : "",
                        .tip = setting_.help,
                        .enter = set});
        }
    }

private:
    [[nodiscard]] const viz::Settings& settings() const {
        return desk_.bench.panes().at(id_).pane->settings();
    }
    [[nodiscard]] bool segmented() const {
        return setting_.type == SettingType::choice && setting_.choices.size() <= 4 &&
               segments_width(setting_.choices) <= 200;
    }

    void change(const std::string& value) const {
        if (desk_.bench.panes().contains(id_)) {
            desk_.bench.panes().at(id_).pane->set(setting_.name, viz::trimmed(value));
        }
    }

    [[nodiscard]] Button drop_down(bool labelled) const {
        std::string label = value_;
        if (setting_.type == SettingType::columns) {
            label =
                value_.empty() ? "Columns" : viz::count_text(settings().list(setting_.name).size(), "column");
        } else if (value_.empty()) {
            label = labelled ? setting_.label : "None";
        }
        return {.label = label, .look = Button::Look::framed, .drops_down = true};
    }

    void toggle(const std::string& column) const {
        std::vector<std::string> columns =
            desk_.bench.panes().contains(id_) ? settings().list(setting_.name) : std::vector<std::string>{};
        if (std::erase(columns, column) == 0) {
            columns.push_back(column);
        }
        change(viz::list_text(columns));
    }

    [[nodiscard]] Menu menu() const {
        const bool several = setting_.type == SettingType::columns;
        const auto self = std::make_shared<const SettingControl>(*this);
        const auto pick = [self, several](const std::string& value) {
            several ? self->toggle(value) : self->change(value);
        };
        const std::vector<std::string> chosen =
            several ? settings().list(setting_.name) : std::vector{value_};
        Menu menu{.toggles = several};
        const auto offer = [&](const std::string& value, const std::string& detail) {
            menu.items.push_back({value.empty() ? "None" : value, [pick, value] { pick(value); }, detail,
                                  std::ranges::count(chosen, value) > 0});
        };
        for (const std::string& choice : setting_.choices) {
            offer(choice, "");
        }
        if (setting_.type == SettingType::choice) {
            return menu;
        }
        menu.typed = pick;
        const transport::Table& table = desk_.bench.description().table;
        if (several) {
            menu.items.push_back({"Clear all", [self] {
                                      self->change("");
                                      self->desk_.ui.close();
                                  }});
        } else if (setting_.optional) {
            offer("", "");
        }
        for (const std::string& value : chosen) {
            if (!value.empty() && !table.find(value)) {
                offer(value, "expression");
            }
        }
        for (const transport::Column& column : table.columns) {
            offer(column.name, viz::units_of(column));
        }
        return menu;
    }

    Desk& desk_;
    PaneId id_;
    viz::Setting setting_;
    std::string value_;
};

/// The lines of the settings panel. An axis's limits and flags share one.
std::vector<std::vector<const viz::Setting*>> panel_lines(const viz::Settings& settings) {
    std::vector<std::vector<const viz::Setting*>> lines;
    for (const viz::Setting& setting : settings.declared()) {
        if (setting.type == SettingType::state || setting.type == SettingType::slider) {
            continue;
        }
        const bool of_axis = setting.name.ends_with("-log") || setting.name.ends_with("-reversed");
        if (!of_axis || lines.empty() || lines.back().front()->type != SettingType::limits) {
            lines.emplace_back();
        }
        lines.back().push_back(&setting);
    }
    return lines;
}

}  // namespace

void paint_header_settings(Desk& desk, PaneId id, Rect room) {
    for (const viz::Setting& setting : desk.bench.panes().at(id).pane->settings().declared()) {
        if (!setting.in_header) {
            continue;
        }
        const SettingControl control(desk, id, setting);
        if (const double width = control.width(true); width <= room.width) {
            control.paint(room.cut_left(width), true);
            room.cut_left(5);
        }
    }
}

void open_settings(Desk& desk, PaneId id, Rect anchor) {
    desk.active = id;
    desk.ui.scroll("settings") = 0;
    desk.ui.open([&desk, id, anchor](Ui& ui) {
        constexpr double width = 420;
        constexpr double line_height = 32;
        const auto lines = desk.bench.panes().contains(id)
                               ? panel_lines(desk.bench.panes().at(id).pane->settings())
                               : decltype(panel_lines({})){};
        const double height =
            std::min(line_height * static_cast<double>(lines.size()) + 20, ui.bounds().height - 12);
        const Rect room =
            popover(ui, {anchor.right() + 72 - width, anchor.y, 0, anchor.height}, {width, height})
                .inset(14, 10);
        scrolling_list(ui, room, "settings", lines.size(), line_height, [&](std::size_t row, Rect rect) {
            rect = rect.inset(0, 3);
            const viz::Setting& first = *lines[row].front();
            const bool minor = first.type == SettingType::limits;
            ui.painter().text_in(rect.cut_left(112).inset(minor ? 10 : 0, 0),
                                 first.type == SettingType::flag ? "" : first.label,
                                 minor ? small_text(ui) : plain_text(ui));
            for (std::size_t index = lines[row].size() - 1; index > 0; --index) {
                const SettingControl flag(desk, id, *lines[row][index]);
                flag.paint(rect.cut_right(flag.width(false)), false);
                rect.cut_right(8);
            }
            SettingControl(desk, id, first).paint(rect, false);
        });
    });
}

}  // namespace terascope::app
