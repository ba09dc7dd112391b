#pragma once

#include <span>

#include "mining/grid/grid.hpp"

namespace terascope::mining {

/// Answers a dragged range or box for one linked view, without the back end and in a time that
/// does not depend on the rows. It is a coarse grid over the brushed axes and the view's axes,
/// summed along the brushed ones.
class BrushIndex {
public:
    struct Interval {
        double low = 0;
        double high = 0;
    };

    /// The grid query that an index is made from. Both lists have one or two axes with their edges
    /// set; their bins are lowered until the index fits in about 8 MB.
    [[nodiscard]] static Query query(Scope scope, std::vector<GridAxis> brushed, std::vector<GridAxis> view);

    /// `grid` is that query's one view, whole or partial.
    BrushIndex(Grid grid, std::size_t brushed_axes);

    /// The view's counts for the rows inside `brush`, which has an interval for each brushed axis.
    /// A coarse bin that the brush cuts counts in proportion.
    [[nodiscard]] Grid select(std::span<const Interval> brush) const;

private:
    std::vector<GridAxis> brushed_;
    std::vector<GridAxis> view_;
    std::vector<double> sums_;
};

}  // namespace terascope::mining
