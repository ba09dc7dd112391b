#pragma once

#include "mining/algorithms/teramap.hpp"
#include "viz/pane/pane.hpp"

namespace terascope::viz {

/// Chooses a new pane's `columns`: the telling numbers, less those that are mostly missing or all but
/// copies of others, and the categories that have few enough texts to read.
class FirstColumns {
public:
    explicit FirstColumns(Pane& pane) : pane_(pane) {}

    void choose(const Suggestion& suggestion);
    /// Call it first in the pane's `update`. Says whether the choice is complete.
    bool update();

private:
    Pane& pane_;
    Slot<std::vector<mining::Profile>> profiles_{pane_, "categories", Partials::first};
    Slot<mining::TeraMap> map_{pane_, "candidates", Partials::first};
    std::string provisional_;  ///< The setting meanwhile. If the user changes it, that stands.
    std::vector<std::string> numbers_;
    std::vector<std::string> categories_;
    std::size_t room_ = 0;  ///< 0 once the choice is made.
};

}  // namespace terascope::viz
