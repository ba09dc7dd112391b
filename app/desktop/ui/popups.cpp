#include "app/desktop/ui/popups.hpp"

#include <memory>

namespace terascope::app {
namespace {

constexpr double menu_row_height = 26;
constexpr double dialog_padding = 20;

class OpenMenu : public std::enable_shared_from_this<OpenMenu> {
public:
    OpenMenu(Ui& ui, Rect anchor, Menu menu)
        : ui_(ui), anchor_(anchor), menu_(std::move(menu)), width_(menu_.typed ? 250 : 150) {
        constexpr std::size_t most_measured = 60;
        for (const MenuItem& item :
             std::span(menu_.items).first(std::min(menu_.items.size(), most_measured))) {
            width_ = std::clamp(viz::measure(item.label + item.detail, {.size = ui_text_size}).width + 84,
                                width_, 480.0);
        }
        narrow("");
    }

    void paint() {
        const double field_room = menu_.typed ? control_height + 6 : 0;
        const double most_rows =
            std::max(3.0, std::floor(std::min(ui_.bounds().height - 120, 470.0) / menu_row_height));
        rows_ = std::min(static_cast<double>(shown_.size()), most_rows);
        Rect room = popover(ui_, anchor_, {width_, rows_ * menu_row_height + field_room + 10}).inset(5, 5);
        const auto self = shared_from_this();
        if (menu_.typed) {
            text_field(ui_, room.cut_top(field_room).inset(2, 3),
                       {.name = "search",
                        .value = search_,
                        .placeholder = "Search, or type an expression",
                        .enter = [self](const std::string&) { self->choose(std::max(self->current_, 0)); },
                        .change = [self](const std::string& text) { self->narrow(text); },
                        .step = [self](int by) { self->step(by); }});
        }
        scrolling_list(ui_, room, "menu", shown_.size(), menu_row_height, [&](std::size_t row, Rect rect) {
            const MenuItem& item = *shown_[row];
            if (item.starts_group && row > 0) {
                ui_.painter().line(rect.origin() + Point{4, 0}, {rect.right() - 4, rect.y},
                                   {ui_.theme().grid});
            }
            list_row(
                ui_, rect.inset(0, 1), item.label, {}, [self, row] { self->choose(static_cast<int>(row)); },
                static_cast<int>(row) == current_);
            draw_icon(ui_.painter(), item.checked ? Icon::tick : Icon::none, rect.cut_left(26).centre(),
                      ui_.theme().accent);
            rect.cut_right(8);
            rect.cut_right(ui_.painter()
                               .text_in(rect.inset(0, 0).cut_right(rect.width / 2), item.detail,
                                        small_text(ui_, Align::end))
                               .width +
                           8);
            viz::TextStyle style = plain_text(ui_);
            style.color = style.color.faded(item.action ? 1 : 0.4);
            ui_.painter().text_in(rect, item.label, style);
        });
    }

    void key(const Event& event) {
        if (event.key == "enter") {
            choose(current_);
        } else if (event.key == "down" || event.key == "up") {
            step(event.key == "down" ? 1 : -1);
        }
    }

private:
    void narrow(const std::string& text) {
        search_ = text;
        shown_.clear();
        const std::string wanted = folded(text);
        for (MenuItem& item : menu_.items) {
            if (folded(item.label).find(wanted) != std::string::npos) {
                shown_.insert(item.label == text ? shown_.begin() : shown_.end(), &item);
            }
        }
        if (!text.empty() && (shown_.empty() || shown_.front()->label != text)) {
            typed_ = {text, [this, text] { menu_.typed(text); }, "expression"};
            shown_.push_back(&typed_);
        }
        current_ = text.empty() ? -1 : 0;
        ui_.scroll("menu") = 0;
    }

    void step(int by) {
        current_ = std::max(0, std::min(current_ + by, static_cast<int>(shown_.size()) - 1));
        double& first = ui_.scroll("menu");
        first = std::max(std::min<double>(first, current_), current_ - rows_ + 1);
    }

    void choose(int row) {
        if (row < 0 || row >= std::ssize(shown_) || !shown_[row]->action) {
            return;
        }
        MenuItem& item = *shown_[row];
        item.checked = !item.checked;
        if (!menu_.toggles || &item == &typed_) {
            ui_.close();
        }
        item.action();
    }

    Ui& ui_;
    Rect anchor_;
    Menu menu_;
    double width_;
    double rows_ = 0;
    std::string search_;
    MenuItem typed_;
    std::vector<MenuItem*> shown_;
    int current_ = -1;
};

/// Carets under a mistake line up only in a font of fixed pitch.
viz::TextStyle message_style(const Ui& ui, const std::string& text) {
    const bool has_caret = text.find('\n') != std::string::npos && text.find('^') != std::string::npos;
    return {.color = ui.theme().text,
            .size = has_caret ? 12 : ui_text_size,
            .down = Align::start,
            .width = has_caret ? 640.0 : 460.0,
            .wrap = true,
            .fixed_pitch = has_caret};
}

void open_text(Ui& ui, const std::string& title, const std::string& text, const std::string& verb,
               const Action& accept, std::shared_ptr<void> guard) {
    ui.open(
        [=, guard = std::move(guard)](Ui& top) {
            const viz::TextStyle style = message_style(top, text);
            const viz::Size size = viz::measure(text, style);
            const Rect room =
                dialog(top, title, {std::max(size.width + 2, 320.0), size.height}, verb, accept);
            const viz::Painter::Clip clip(top.painter(), room);
            top.painter().text(room.origin(), text, style);
        },
        [&ui, accept](const Event& event) {
            if (event.key == "enter") {
                accept ? accept() : ui.close();
            }
        });
}

}  // namespace

void open_menu(Ui& ui, Rect anchor, Menu menu) {
    const bool searches = static_cast<bool>(menu.typed);
    const auto open = std::make_shared<OpenMenu>(ui, anchor, std::move(menu));
    ui.open([open](Ui&) { open->paint(); }, [open](const Event& event) { open->key(event); });
    ui.focus(searches ? "search" : "");
}

Rect popover(Ui& ui, Rect anchor, viz::Size size) {
    const Rect all = ui.bounds();
    ui.add({.rect = all,
            .handle =
                [&ui](const Event& event) {
                    if (event.type == Event::Type::press) {
                        ui.close();
                    }
                },
            .takes_wheel = true});
    const Rect rect{std::round(std::max(6.0, std::min(anchor.x, all.width - size.width - 6))),
                    std::round(std::max(6.0, std::min(anchor.bottom() + 3, all.height - size.height - 6))),
                    size.width, size.height};
    card(ui, rect);
    return rect;
}

Rect dialog(Ui& ui, const std::string& title, viz::Size room, const std::string& verb, const Action& accept) {
    constexpr double title_height = 34;
    constexpr double foot_height = 46;
    const Rect all = ui.bounds();
    ui.add({.rect = all, .takes_wheel = true});
    ui.painter().fill(all, {.alpha = ui.theme().dark ? 0.45 : 0.22});
    const double width = std::min(room.width + 2 * dialog_padding, all.width - 20);
    const double height =
        std::min(room.height + title_height + foot_height + 2 * dialog_padding, all.height - 20);
    Rect rect{std::round((all.width - width) / 2), std::round((all.height - height) * 0.4), width, height};
    card(ui, rect);
    rect = rect.inset(dialog_padding, dialog_padding);
    ui.painter().text_in(rect.cut_top(title_height), title,
                         {.color = ui.theme().text, .size = 15, .bold = true, .down = Align::start});
    Rect foot = rect.cut_bottom(foot_height).cut_bottom(30);
    if (accept) {
        button(ui, foot.cut_right(92), {.label = verb, .action = accept, .look = Button::Look::primary});
        foot.cut_right(8);
    }
    button(ui, foot.cut_right(92),
           {.label = accept ? "Cancel" : "Close",
            .action = [&ui] { ui.close(); },
            .look = Button::Look::framed});
    return rect;
}

void open_message(Ui& ui, const std::string& title, const std::string& text, Action on_closed) {
    open_text(ui, title, text, {}, {}, {nullptr, [on_closed = std::move(on_closed)](void*) {
                                            if (on_closed) {
                                                on_closed();
                                            }
                                        }});
}

void open_question(Ui& ui, const std::string& title, const std::string& text, const std::string& verb,
                   Action accept) {
    open_text(
        ui, title, text, verb,
        [&ui, accept = std::move(accept)] {
            ui.close();
            accept();
        },
        nullptr);
}

void open_form(Ui& ui, Form form) {
    const auto state = std::make_shared<Form>(std::move(form));
    const Action accept = [&ui, state] {
        std::vector<std::string> values(state->fields.size());
        std::ranges::transform(state->fields, values.begin(), &Field::value);
        state->accept(values);
        ui.close();
    };
    ui.open([state, accept](Ui& top) {
        constexpr double line_height = 36;
        const viz::TextStyle help{
            .color = top.theme().muted, .size = 12, .down = Align::start, .width = 520, .wrap = true};
        const double help_height = viz::measure(state->help, help).height + 12;
        Rect room =
            dialog(top, state->title,
                   {help.width, help_height + line_height * static_cast<double>(state->fields.size())},
                   state->verb, accept);
        top.painter().text(room.cut_top(help_height).origin(), state->help, help);
        for (Field& stored : state->fields) {
            Rect line = room.cut_top(line_height).inset(0, 4);
            top.painter().text_in(line.cut_left(104), stored.name, plain_text(top));
            Field field = stored;
            field.change = [state, &stored](const std::string& text) { stored.value = text; };
            field.enter = [accept](const std::string&) { accept(); };
            text_field(top, line, field);
        }
    });
    ui.focus(state->fields.front().name);
}

}  // namespace terascope::app
