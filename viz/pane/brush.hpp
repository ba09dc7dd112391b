#pragma once

#include <span>

#include "mining/grid/brush_index.hpp"
#include "viz/axes/axis.hpp"
#include "viz/paint/geometry.hpp"

namespace terascope::viz {

/// A shape drawn in a pane, as a value.
struct Brush {
    /// A pane's newer brush replaces its older one with the same key. Others narrow each other.
    std::string key;
    std::string expression;  ///< The rows inside, as a filter. Empty takes the brush away.
    /// The binned expressions that the shape lies over. A pane draws it only while it shows these.
    std::vector<std::string> columns;
    /// A range or a box: positions along each of `columns`.
    std::vector<mining::BrushIndex::Interval> intervals;
    std::vector<Point> outline;  ///< A lasso: its corners, as positions.
};

/// These take positions, in either order. Edges move by up to a two-thousandth of the axis to make
/// the expression short, and out to whole steps for categories and whole numbers.
[[nodiscard]] Brush range_brush(const Axis& axis, double from, double to);
[[nodiscard]] Brush box_brush(const Axis& x, const Axis& y, Point from, Point to);
/// Pass a few hundred corners at most.
[[nodiscard]] Brush lasso_brush(const Axis& x, const Axis& y, std::span<const Point> corners);

/// The filter for rows that pass both. An empty one passes every row.
[[nodiscard]] std::string both(const std::string& first, const std::string& second);

/// `scope`, with only those of its rows that pass `filter` too.
[[nodiscard]] mining::Scope narrowed(mining::Scope scope, const std::string& filter);

}  // namespace terascope::viz
