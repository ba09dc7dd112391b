#pragma once

#include "viz/paint/painter.hpp"

namespace terascope::app {

enum class Icon : std::uint8_t {
    none,
    close,
    maximise,
    restore,
    settings,
    save,
    down,
    tick,
    undo,
    redo,
    invert,
    copy,
    plus,
    play,
    pause,
    up,
    folder,
    file,
    theme,
    logo
};

/// About 16 points wide.
void draw_icon(viz::Painter& painter, Icon icon, viz::Point centre, viz::Color color);

}  // namespace terascope::app
