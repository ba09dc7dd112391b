#pragma once

#include "viz/pane/pane.hpp"

namespace terascope::viz {

struct PaneKind {
    std::string name;   ///< In `plot`, sessions and scripts.
    std::string title;  ///< In the window.
    std::unique_ptr<Pane> (*make)() = nullptr;
    /// Whether a newly opened table gets this pane; null for always. The first four that do are shown.
    bool (*suits)(const transport::Table&) = nullptr;
};

[[nodiscard]] const std::vector<PaneKind>& pane_kinds();

/// Throws transport::Error, listing the kinds, for an unknown name.
[[nodiscard]] const PaneKind& pane_kind(std::string_view name);

}  // namespace terascope::viz
