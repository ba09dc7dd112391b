#pragma once

#include "app/desktop/ui/icons.hpp"
#include "app/desktop/ui/ui.hpp"

namespace terascope::app {

inline constexpr double ui_text_size = 12.5;
inline constexpr double small_text_size = 11;
inline constexpr double control_height = 26;
inline constexpr double control_radius = 5;

struct Button {
    enum class Look : std::uint8_t { flat, framed, primary };

    std::string name;  ///< If empty, the label.
    std::string label;
    Icon icon = Icon::none;
    std::string tip;
    Action action;  ///< Without one it is greyed out.
    Look look = Look::flat;
    bool drops_down = false;

    [[nodiscard]] double width() const;
};

[[nodiscard]] viz::TextStyle plain_text(const Ui& ui, Align across = Align::start);
[[nodiscard]] viz::TextStyle small_text(const Ui& ui, Align across = Align::start);

void button(Ui& ui, Rect rect, const Button& button);
void text_field(Ui& ui, Rect rect, const Field& field);
void check_box(Ui& ui, Rect rect, const std::string& name, const std::string& label, bool on,
               const std::string& tip, Action toggle);

/// Choices side by side. Each is a target called NAME/CHOICE.
[[nodiscard]] double segments_width(const std::vector<std::string>& choices);
void segments(Ui& ui, Rect rect, const std::string& name, const std::vector<std::string>& choices,
              const std::string& chosen, const std::string& tip,
              const std::function<void(const std::string&)>& choose);

/// `fraction` is from 0 to 1.
void slider(Ui& ui, Rect rect, const std::string& name, double fraction,
            const std::function<void(double)>& move);

/// Paints only the rows in view, so it may have millions.
void scrolling_list(Ui& ui, Rect rect, const std::string& name, std::size_t rows, double row_height,
                    const std::function<void(std::size_t, Rect)>& paint_row);
/// A clickable row of a list, lit under the pointer.
void list_row(Ui& ui, Rect rect, const std::string& name, const std::string& tip, Action action,
              bool chosen = false);

/// A raised surface that keeps events from what lies beneath.
void card(Ui& ui, Rect rect);
/// Text beside the pointer. Of several lines, the first is a heading.
void bubble(Ui& ui, std::string_view text);

}  // namespace terascope::app
