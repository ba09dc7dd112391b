#pragma once

#include "app/desktop/script/words.hpp"
#include "app/desktop/toolkit/frame.hpp"

namespace terascope::app {

/// A script's hands and eyes. Every member throws transport::Error for a mistake in `words`.
class Driver {
public:
    Driver(Desk& desk, Frame& frame) : desk_(desk), frame_(frame) {}

    /// Until every pane is exact and on the screen.
    void settle();
    void wait_for_first_picture();
    /// Lets the window take in what was just done to it.
    void breathe();

    [[nodiscard]] PaneId pane(const std::string& name) const;
    /// The rectangle of a target, or of the window if `words` is empty.
    [[nodiscard]] Rect region(Words& words) const;

    void move(Words& words);
    void click(Words& words, int times);
    /// Presses, and drags through the places. The button stays down until `release`.
    void hold(Words& words);
    void release();
    void wheel(Words& words);
    void key(Words& words);

    /// Every number that a script can expect or print.
    [[nodiscard]] std::map<std::string, double> facts();

    double patience = 120;  ///< Seconds.

private:
    [[nodiscard]] Target target(const std::string& name) const;
    [[nodiscard]] Point place(const Target& target, const std::string& text) const;
    /// Reads modifiers, a target and a place, and moves there.
    Target approach(Words& words);
    void send(Event::Type type, bool second_click = false);
    void wait_until(const std::function<bool()>& done);

    Desk& desk_;
    Frame& frame_;
    Event event_;
    std::map<std::string, double> timings_;
};

}  // namespace terascope::app
