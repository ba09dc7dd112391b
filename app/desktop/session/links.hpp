#pragma once

#include <list>

#include "app/desktop/session/selection.hpp"
#include "viz/pane/pane.hpp"

namespace terascope::app {

/// Keeps a BrushIndex for each view that is linked to the brush under the pointer.
class Links final : public viz::Client {
public:
    /// `scope` holds the rest of the selection. No `axes` drops the indexes.
    void aim(const mining::Scope& scope, std::vector<mining::GridAxis> axes, const viz::Pane* brushed,
             std::span<viz::Pane* const> panes);

    /// Gives each pane whose indexes are ready its live views, and says how many panes that was.
    std::size_t follow(const viz::Brush& brush, std::span<viz::Pane* const> panes) const;

private:
    struct Link {
        explicit Link(Links& owner) : slot(owner, "brush index", viz::Partials::none) {}

        const viz::Pane* pane = nullptr;
        mining::Query query;
        viz::Slot<mining::Grids> slot;
        std::optional<mining::BrushIndex> index;
    };

    void update() override;

    std::vector<mining::GridAxis> axes_;
    std::list<Link> links_;
};

}  // namespace terascope::app
