#include "viz/pane/kinds.hpp"

#include "transport/support/error.hpp"
#include "viz/earth/earth_pane.hpp"
#include "viz/parallel/parallel_pane.hpp"
#include "viz/rows/rows_pane.hpp"
#include "viz/scatter/scatter_pane.hpp"
#include "viz/splat/splat_pane.hpp"
#include "viz/teramap/teramap_pane.hpp"

namespace terascope::viz {

const std::vector<PaneKind>& pane_kinds() {
    // In the order in which a new table is offered them: teramap, scatter, parallel, earth, splat, rows.
    static const std::vector<PaneKind> kinds{
        {"teramap", "3D Histogram", make_teramap_pane, has_pairs},
        {"scatter", "2D Scatter", make_scatter_pane},
        {"parallel", "Parallel Coordinates", make_parallel_pane, has_two_columns},
        {"earth", "EarthView", make_earth_pane, has_places},
        {"splat", "3D Scatter", make_splat_pane, has_three_numbers},
        {"rows", "Rows", make_rows_pane},
    };
    return kinds;
}

const PaneKind& pane_kind(std::string_view name) {
    std::vector<std::string> names;
    for (const PaneKind& kind : pane_kinds()) {
        if (kind.name == name) {
            return kind;
        }
        names.push_back(kind.name);
    }
    transport::fail(R"(There is no pane "{}". The panes are: {}.)", name, joined(names, ", "));
}

}  // namespace terascope::viz
