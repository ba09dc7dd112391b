#pragma once

#include "viz/pane/pane.hpp"

namespace terascope::viz {

/// Chooses a new pane's `columns`: the telling numbers at once, and then, when their profiles have
/// come, the categories that have few enough texts to read.
class FirstColumns {
public:
    explicit FirstColumns(Pane& pane) : pane_(pane) {}

    void choose(const Suggestion& suggestion);
    /// Call it first in the pane's `update`. Says whether the choice is complete.
    bool update();

private:
    Pane& pane_;
    Slot<std::vector<mining::Profile>> profiles_{pane_, "categories", Partials::first};
    std::vector<std::string> numbers_;
    std::vector<std::string> categories_;
    std::size_t room_ = 0;
};

}  // namespace terascope::viz
