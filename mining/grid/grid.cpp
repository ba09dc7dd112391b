#include <algorithm>

#include "mining/grid/grid_cells.hpp"
#include "mining/output/grid_file.hpp"
#include "mining/statistics/ranges.hpp"
#include "mining/summary/registry.hpp"
#include "transport/support/error.hpp"
#include "transport/support/words.hpp"

namespace terascope::mining {
namespace {

/// A grid query, read back and checked.
struct GridPlan {
    explicit GridPlan(const Query& query) : inputs(query.columns) {
        for (const std::string& column : query.columns) {
            const std::string prefix = fmt::format("axis{}.", axes.size());
            const std::uint64_t bins = query.count(prefix + "bins", 1);
            if (bins == 0 || bins > max_grid_cells) {
                transport::fail("{} cannot have {} bins.", column, bins);
            }
            axes.push_back({column, static_cast<std::uint32_t>(bins), query.number(prefix + "low", undefined),
                            query.number(prefix + "high", undefined)});
        }
        while (views.size() < query.count("views", 0)) {
            views.push_back(read_view(query, fmt::format("view{}.", views.size())));
        }
    }

    GridCells::View read_view(const Query& query, const std::string& prefix) {
        GridCells::View view;
        while (query.parameters.contains(fmt::format("{}axis{}", prefix, view.axes.size()))) {
            const std::uint64_t axis = query.count(fmt::format("{}axis{}", prefix, view.axes.size()), 0);
            if (axis >= axes.size()) {
                transport::fail("The grid has no axis {}.", axis);
            }
            view.axes.push_back(static_cast<std::uint32_t>(axis));
        }
        if (view.axes.empty() || view.axes.size() > max_grid_axes) {
            transport::fail("A grid has from 1 to {} axes, not {}.", max_grid_axes, view.axes.size());
        }
        if (std::string mean = query.text(prefix + "mean"); !mean.empty()) {
            view.mean = static_cast<std::uint32_t>(inputs.size());
            inputs.push_back(std::move(mean));
        }
        return view;
    }

    /// The columns of the axes that still lack an edge.
    [[nodiscard]] std::vector<std::string> unbounded() const {
        std::vector<std::string> columns;
        for (const GridAxis& axis : axes) {
            if (std::isnan(axis.low) || std::isnan(axis.high)) {
                columns.push_back(axis.column);
            }
        }
        return columns;
    }

    std::vector<std::string> inputs;
    std::vector<GridAxis> axes;
    std::vector<GridCells::View> views;
};

void check_columns(GridPlan& plan, const QueryContext& context) {
    for (GridAxis& axis : plan.axes) {
        const auto categories = context.compile(axis.column).categories();
        if (categories && std::isnan(axis.low) && std::isnan(axis.high)) {
            const auto count = static_cast<std::uint32_t>(std::max<std::size_t>(categories->size(), 1));
            axis = {axis.column, count, -0.5, count - 0.5};
        }
        if (axis.low > axis.high || std::isinf(axis.low) || std::isinf(axis.high)) {
            transport::fail("The range of {} must be finite and rising, not {}:{}.", axis.column, axis.low,
                            axis.high);
        }
    }
    for (const std::string& mean : std::span(plan.inputs).subspan(plan.axes.size())) {
        if (!context.compile(mean).column().numeric()) {
            transport::fail(R"(Cannot average "{}": it is text, not a number.)", mean);
        }
    }
}

void check_size(const GridPlan& plan, const QueryContext& context) {
    GridCells::Settings settings;
    for (const GridAxis& axis : plan.axes) {
        settings.axes.push_back({.count = axis.bins});
    }
    double bytes = 0;
    for (const GridCells::View& view : plan.views) {
        if (settings.cells(view) > 1.1 * max_grid_cells) {
            transport::fail("A grid can have at most {} cells. Ask for fewer bins.",
                            transport::with_commas(max_grid_cells));
        }
        bytes += settings.cells(view) * (view.mean ? 20 : 12);
    }
    context.require_summary_memory(static_cast<std::uint64_t>(bytes), "a grid of this size");
}

/// Finds the edges that are not given, and fills the views.
Grids fill_grids(GridPlan plan, QueryContext& context, const PassOptions& options, double progress) {
    const std::vector<std::string> unbounded = plan.unbounded();
    const double first_pass = unbounded.empty() ? 0 : progress / 3;
    context.stage("Finding ranges", 0, first_pass);
    const auto ranges = find_ranges(context, unbounded, options);
    GridCells::Settings settings{.views = plan.views};
    auto range = ranges.begin();
    for (GridAxis& axis : plan.axes) {
        if (std::isnan(axis.low) || std::isnan(axis.high)) {
            axis.low = std::isnan(axis.low) ? std::fmin(range->min, axis.high) : axis.low;
            axis.high = std::isnan(axis.high)
                            ? (std::isinf(axis.low) ? range->max : std::max(range->max, axis.low))
                            : axis.high;
            ++range;
        }
        const Bins& bins = settings.axes.emplace_back(Bins::spanning(axis.low, axis.high, axis.bins));
        axis.low = bins.low;
        axis.high = bins.high;
    }

    const auto grids_of = [&](const Scanned<GridCells>& scanned) {
        Grids grids{.rows = scanned.rows};
        for (const GridCells::View& view : plan.views) {
            Grid& grid = grids.views.emplace_back(scanned.summary->grid(grids.views.size()));
            for (const std::uint32_t axis : view.axes) {
                grid.axes.push_back(plan.axes[axis]);
            }
        }
        return grids;
    };
    QueryContext::OnPartial<GridCells> on_partial;
    if (!options.blocks) {
        on_partial = [&](const Scanned<GridCells>& so_far) {
            context.publish(transport::encode(grids_of(so_far)), so_far.share);
        };
    }
    context.stage("Binning", first_pass, progress);
    return grids_of(context.run<GridCells>(plan.inputs, settings, options, on_partial));
}

std::string grid(const Query& query, QueryContext& context) {
    GridPlan plan(query);
    context.open(plan.inputs);
    check_columns(plan, context);
    check_size(plan, context);
    std::optional<NetcdfOutput> file;
    if (const std::string output = query.text("output"); !output.empty() && !plan.views.empty()) {
        file.emplace(output, "TeraScope grid", context);
    }

    // Until the ranges are known, the picture is that of a few blocks.
    if (auto blocks = context.preview_blocks(plan.inputs.size());
        !blocks.empty() && !plan.unbounded().empty()) {
        const double share = context.share_of(blocks);
        context.publish(transport::encode(fill_grids(plan, context, {.blocks = std::move(blocks)}, 0)),
                        share);
    }
    Grids grids = fill_grids(plan, context, {}, 1);
    if (file) {
        write_grid(*file, grids.views.front(), query.text("view0.mean"), context);
    }
    if (query.count("cells", 1) == 0) {
        for (Grid& view : grids.views) {
            view.counts.clear();
            view.means.clear();
        }
    }
    return transport::encode(grids);
}

}  // namespace

void register_grid(Registry& registry) {
    registry.add_summary<GridCells>();
    registry.add_algorithm("grid", grid);
}

}  // namespace terascope::mining
