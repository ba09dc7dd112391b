#include "app/desktop/session/layout.hpp"

#include <numeric>

namespace terascope::app {
namespace {

constexpr double low_row_weight = 0.65;

double points_per_weight(const auto& parts, double length, double gap) {
    const double total = std::accumulate(parts.begin(), parts.end(), 0.0,
                                         [](double sum, const auto& part) { return sum + part.weight; });
    return std::max(1.0, length - gap * (static_cast<double>(parts.size()) - 1)) / total;
}

}  // namespace

void Layout::add(PaneId pane, bool wide) {
    maximised = 0;
    const auto size = [](const Row& row) {
        return row.weight == low_row_weight ? max_panes : row.cells.size();
    };
    const auto shortest = std::ranges::min_element(rows, {}, size);
    const bool full = shortest == rows.end() || size(*shortest) >= (rows.size() < 2 ? 2 : 3);
    if (wide || (full && rows.size() < 4)) {
        rows.push_back({{{pane}}, wide ? low_row_weight : 1});
    } else {
        shortest->cells.push_back({pane});
    }
}

void Layout::remove(PaneId pane) {
    maximised = maximised == pane ? 0 : maximised;
    for (Row& row : rows) {
        std::erase_if(row.cells, [&](const Cell& cell) { return cell.pane == pane; });
    }
    std::erase_if(rows, [](const Row& row) { return row.cells.empty(); });
}

void Layout::move(const Divider& divider, double points) {
    constexpr double least_points = 140;
    const auto shift = [&](auto& parts, std::size_t first) {
        if (first + 1 < parts.size()) {
            const double both = parts[first].weight + parts[first + 1].weight;
            const double least = std::min(least_points / divider.points_per_weight, both / 2);
            parts[first].weight =
                std::clamp(parts[first].weight + points / divider.points_per_weight, least, both - least);
            parts[first + 1].weight = both - parts[first].weight;
        }
    };
    if (!divider.upright) {
        shift(rows, divider.row);
    } else if (divider.row < rows.size()) {
        shift(rows[divider.row].cells, divider.cell);
    }
}

Layout::Arrangement Layout::arrange(viz::Rect area, double gap) const {
    if (maximised != 0) {
        return {{{maximised, area}}};
    }
    Arrangement result;
    const double down = points_per_weight(rows, area.height, gap);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const bool last_row = row + 1 == rows.size();
        viz::Rect strip = area.cut_top(last_row ? area.height : std::round(rows[row].weight * down));
        const std::vector<Cell>& cells = rows[row].cells;
        const double across = points_per_weight(cells, strip.width, gap);
        for (std::size_t cell = 0; cell + 1 < cells.size(); ++cell) {
            result.panes.emplace_back(cells[cell].pane,
                                      strip.cut_left(std::round(cells[cell].weight * across)));
            result.dividers.push_back({strip.cut_left(gap), true, row, cell, across});
        }
        result.panes.emplace_back(cells.back().pane, strip);
        if (!last_row) {
            result.dividers.push_back({area.cut_top(gap), false, row, 0, down});
        }
    }
    return result;
}

}  // namespace terascope::app
