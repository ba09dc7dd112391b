#pragma once

#include "viz/pane/brush.hpp"

namespace terascope::app {

/// Names a pane for as long as it is open. 0 is no pane.
using PaneId = unsigned;

enum class Combine : std::uint8_t { replace, intersect, add, subtract };

/// The selected rows: those that pass every clause. With no clause nothing is selected.
struct Selection {
    struct Clause {
        PaneId pane = 0;  ///< Where it was brushed; 0 if it was typed or combined.
        viz::Brush brush;
    };

    [[nodiscard]] static Selection typed(std::string expression);

    [[nodiscard]] std::string expression() const;
    [[nodiscard]] std::vector<viz::Brush> brushes_of(PaneId pane) const;

    /// The brush takes the place of the pane's older one with the same key.
    [[nodiscard]] Selection brushed(PaneId pane, viz::Brush brush) const;
    [[nodiscard]] Selection combined(Combine how, const std::string& other) const;
    /// All other rows, those with missing values too.
    [[nodiscard]] Selection inverted() const;

    std::vector<Clause> clauses;
};

/// The selection, and the way back and forth through those before it.
class SelectionHistory {
public:
    [[nodiscard]] const Selection& current() const noexcept { return steps_[place_]; }
    void push(Selection selection);
    [[nodiscard]] bool can_step(int by) const noexcept { return place_ + by < steps_.size(); }
    void step(int by) noexcept { place_ += can_step(by) ? by : 0; }

private:
    std::vector<Selection> steps_{1};
    std::size_t place_ = 0;
};

}  // namespace terascope::app
