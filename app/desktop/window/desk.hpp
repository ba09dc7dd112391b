#pragma once

#include <chrono>

#include "app/desktop/session/preferences.hpp"
#include "app/desktop/session/workbench.hpp"
#include "app/desktop/ui/popups.hpp"

namespace terascope::app {

using Clock = std::chrono::steady_clock;

/// All that the window shows and does, apart from the toolkit: the Workbench and its controls.
class Desk {
public:
    /// What the window keeps for a pane.
    struct PaneView {
        viz::Image picture;
        std::uint64_t revision =
            0;                ///< Of the pane, when the picture was drawn; 0 if it must be drawn again.
        Rect rect;            ///< Of the picture.
        std::string playing;  ///< A slider.
    };

    Desk(BackEnd& back_end, Preferences remembered, std::function<void()> wake);

    /// Opens a session if the scope names just one, and the demo if it names nothing.
    void open(mining::Scope scope);
    void save_session(const std::filesystem::path& path);

    void paint(viz::Painter& painter, viz::Size size, double scale);
    /// As Ui::point. An error becomes a message, here and in `key` and `tick`.
    void point(const Event& event, bool second_click);
    bool key(const Event& event);
    /// Runs the timers that are due and pumps the Workbench. Says whether there is news to paint.
    bool tick();
    [[nodiscard]] std::optional<Clock::time_point> next_timer() const;
    /// Replaces any timer of that name.
    void after(const std::string& name, double seconds, Action action);
    /// Whether the picture is final: no query and no timer but a playing slider is running.
    [[nodiscard]] bool settled();

    void show_error(const std::string& message);
    [[nodiscard]] std::string title() const;
    [[nodiscard]] std::string status();
    /// The tip or read-out beside the pointer.
    [[nodiscard]] std::string bubble_text() const;
    /// What scripts call a pane: "scatter", then "scatter2".
    [[nodiscard]] std::string name_of(PaneId id) const;

    Workbench bench;
    Preferences preferences;
    std::string error;  ///< The message that is being shown, if any.
    Ui ui;
    std::map<PaneId, PaneView> views;
    PaneId active = 0;  ///< The pane that takes keys.
    std::filesystem::path session_path;
    std::string notice;
    bool quitting = false;
    std::function<void(const std::string&)> copy_text;

private:
    void paint_top_bar(Rect bar);
    void paint_status_bar(Rect bar);
    void paint_panes(Rect area, double scale);
    void guarded(const Action& action);

    std::map<std::string, std::pair<Clock::time_point, Action>> timers_;
    double sidebar_width_ = 250;
    bool hovering_ = false;  ///< The pointer has moved since a button or key was last used.
    bool tip_due_ = false;
};

}  // namespace terascope::app
