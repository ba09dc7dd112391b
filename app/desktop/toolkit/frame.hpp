#pragma once

#include "app/desktop/window/desk.hpp"

namespace terascope::app {

/// Makes FLTK ready for other threads, and returns the function with which they wake its loop.
[[nodiscard]] std::function<void()> prepare_toolkit();

/// The FLTK window that shows a Desk and gives it the user's input.
class Frame {
public:
    /// `scale` 0 follows the display's Xft.dpi.
    Frame(Desk& desk, double scale);
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    ~Frame();

    /// Handles events, replies and timers, waiting up to `seconds` for one, and paints what changed.
    void step(double seconds);
    /// Until the user quits.
    void run();
    void resize(viz::Size size, double scale);
    /// For a change that came by no event.
    void invalidate();
    /// Whether all changes are on the screen.
    [[nodiscard]] bool painted() const;

    /// Hands FLTK an event as if it came from the display. `release` ends a click too.
    void send(const Event& event, bool second_click = false);
    void type(const std::string& text);
    /// Reads part of the window back from the display.
    [[nodiscard]] viz::Image capture(Rect rect);

private:
    class Canvas;
    std::unique_ptr<Canvas> canvas_;
};

}  // namespace terascope::app
