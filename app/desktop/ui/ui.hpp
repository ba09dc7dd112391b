#pragma once

#include <functional>
#include <map>
#include <optional>

#include "viz/paint/painter.hpp"
#include "viz/paint/theme.hpp"
#include "viz/pane/event.hpp"

namespace terascope::app {

using viz::Align;
using viz::Event;
using viz::Point;
using viz::Rect;
using Action = std::function<void()>;

enum class Pointer : std::uint8_t { arrow, text, across, upright };

/// A part of the window that takes events, as it was last painted.
struct Target {
    std::string name;  ///< What scripts call it.
    Rect rect;
    std::string tip;
    std::function<void(const Event&)> handle;
    bool takes_wheel = false;
    Pointer pointer = Pointer::arrow;
};

/// A line of text that the user can edit.
struct Field {
    std::string name;
    std::string value;
    std::string placeholder;
    std::string tip;
    std::function<void(const std::string&)> enter;
    /// Called on every keystroke. A field without it is entered when it is left, if it has changed.
    std::function<void(const std::string&)> change;
    std::function<void(int)> step;  ///< The down and up arrows: 1 and -1.
};

/// The window's controls are painted anew for each frame from the Workbench, so they cannot fall
/// out of step with it. Painting leaves Targets here, and events go to the topmost one.
class Ui {
public:
    using Layer = std::function<void(Ui&)>;
    struct Editing {
        Field field;
        Rect rect;
        std::string text;
        std::uint64_t serial = 0;  ///< Changes when the editor must take `text` afresh.
    };

    /// Paints `base`, then the open menus and dialogs.
    void paint(viz::Painter& painter, const viz::Theme& theme, viz::Size size, const Layer& base);
    [[nodiscard]] viz::Painter& painter() const noexcept { return *painter_; }
    [[nodiscard]] const viz::Theme& theme() const noexcept { return theme_; }
    [[nodiscard]] Rect bounds() const noexcept { return bounds_; }
    /// Says whether the pointer is over it.
    bool add(Target target);
    bool add_clickable(std::string name, Rect rect, std::string tip, Action action);
    /// Says whether the field is being edited.
    bool add_field(const Field& field, Rect rect);
    /// The first row in view of the list with that name.
    [[nodiscard]] double& scroll(const std::string& name) { return scrolls_[name]; }

    /// Takes move, leave, press, drag, release and wheel, and makes clicks of them.
    void point(Event event, bool second_click = false);
    [[nodiscard]] Point pointer() const noexcept { return pointer_; }
    [[nodiscard]] const Target* hovered() const;
    [[nodiscard]] bool pressed() const noexcept { return held_.has_value(); }
    /// The topmost with that name, whatever its case or closing ellipsis.
    [[nodiscard]] const Target* find(std::string_view name) const;

    /// `on_key` gets the keys while the layer is on top. Escape closes it.
    void open(Layer layer, std::function<void(const Event&)> on_key = {});
    void close();
    [[nodiscard]] std::size_t layers() const noexcept { return layers_.size(); }
    /// Says whether a field or layer took the key.
    bool key(const Event& event);

    [[nodiscard]] const std::optional<Editing>& editing() const noexcept { return editing_; }
    /// Starts to edit that field when it is next painted.
    void focus(std::string name) { focus_ = std::move(name); }
    void edited(const std::string& text);

private:
    struct OpenLayer {
        Layer paint;
        std::function<void(const Event&)> on_key;
    };

    [[nodiscard]] const Target* at(Point place, bool for_wheel = false) const;
    /// A drag or release of the held target.
    void move_held(Event event);
    void begin_editing(Field field, Rect rect);
    void end_editing();
    void field_key(const Event& event);

    viz::Painter* painter_ = nullptr;
    viz::Theme theme_;
    Rect bounds_;
    std::vector<Target> targets_;
    std::vector<OpenLayer> layers_;
    std::map<std::string, double> scrolls_;

    Point pointer_{-1, -1};
    std::optional<Target> over_;
    std::optional<Target> held_;
    Event press_;
    bool dragging_ = false;
    bool second_click_ = false;

    std::optional<Editing> editing_;
    bool editing_painted_ = false;
    std::vector<std::string> fields_;  ///< Of the top layer, in the order of Tab.
    std::string focus_;
    std::uint64_t serials_ = 0;
};

/// In lower case, for comparing.
[[nodiscard]] std::string folded(std::string_view text);

}  // namespace terascope::app
