#pragma once

#include "app/desktop/session/selection.hpp"

namespace terascope::app {

inline constexpr std::size_t max_panes = 16;

/// Panes in rows. Each row's height, and each pane's width in its row, follow its weight.
struct Layout {
    struct Cell {
        PaneId pane = 0;
        double weight = 1;
    };
    struct Row {
        std::vector<Cell> cells;
        double weight = 1;
    };
    /// The gap after a row or, if `upright`, after a cell.
    struct Divider {
        viz::Rect rect;
        bool upright = false;
        std::size_t row = 0;
        std::size_t cell = 0;
        double points_per_weight = 1;
    };
    struct Arrangement {
        std::vector<std::pair<PaneId, viz::Rect>> panes;
        std::vector<Divider> dividers;
    };

    /// `wide` gives it a low row of its own.
    void add(PaneId pane, bool wide = false);
    void remove(PaneId pane);
    void move(const Divider& divider, double points);
    [[nodiscard]] Arrangement arrange(viz::Rect area, double gap) const;

    std::vector<Row> rows;
    PaneId maximised = 0;
};

}  // namespace terascope::app
