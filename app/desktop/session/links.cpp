#include "app/desktop/session/links.hpp"

namespace terascope::app {

void Links::aim(const mining::Scope& scope, std::vector<mining::GridAxis> axes, const viz::Pane* brushed,
                std::span<viz::Pane* const> panes) {
    constexpr std::size_t most_links = 32;
    std::list<Link> older;
    older.swap(links_);
    axes_ = std::move(axes);
    for (const viz::Pane* pane : axes_.empty() ? panes.first(0) : panes) {
        const std::vector<viz::LinkedView> views = pane->linked_views(pane == brushed);
        if (links_.size() + views.size() > most_links) {
            continue;
        }
        for (const viz::LinkedView& view : views) {
            mining::Scope rows = viz::narrowed(scope, view.where);
            rows.source.table = view.table.empty() ? rows.source.table : view.table;
            mining::Query query = mining::BrushIndex::query(rows, axes_, view.axes);
            if (const auto same = std::ranges::find(older, query, &Link::query); same != older.end()) {
                links_.splice(links_.end(), older, same);
            } else {
                links_.emplace_back(*this).query = std::move(query);
                invalidate();
            }
            links_.back().pane = pane;
        }
    }
}

void Links::update() {
    for (Link& link : links_) {
        // Once the index is made the slot is not asked, which frees the grid.
        if (const mining::Grids* grids = link.index ? nullptr : link.slot.ask(link.query)) {
            link.index.emplace(grids->views.front(), axes_.size());
        }
    }
}

std::size_t Links::follow(const viz::Brush& brush, std::span<viz::Pane* const> panes) const {
    if (axes_.empty() || brush.intervals.size() != axes_.size()) {
        return 0;
    }
    std::size_t followers = 0;
    for (viz::Pane* pane : panes) {
        if (std::ranges::any_of(links_, [&](const Link& link) { return link.pane == pane && !link.index; })) {
            continue;
        }
        std::vector<mining::Grid> grids;
        for (const Link& link : links_) {
            if (link.pane == pane) {
                grids.push_back(link.index->select(brush.intervals));
            }
        }
        followers += grids.empty() ? 0 : 1;
        pane->set_live(std::move(grids));
    }
    return followers;
}

}  // namespace terascope::app
