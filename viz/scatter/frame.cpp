#include "viz/scatter/frame.hpp"

#include "viz/density/cells.hpp"

namespace terascope::viz {
namespace {

/// The values that can occur, where they are uneven: a grid's levels, or steps on a log axis.
std::vector<double> uneven_levels(const mining::Profile& stored, bool log) {
    constexpr double most_steps = 5000;  // Beyond these, steps are finer than pixels on a log axis.
    std::vector<double> levels = log || stored.step == 0 ? stored.levels : std::vector<double>();
    if (!log) {
        return levels;
    }
    if (levels.empty() && stored.step > 0) {
        const double first = std::max(0.0, std::floor(-stored.min / stored.step + 0.5) + 1);
        const double last = std::min(first + most_steps, std::round((stored.max - stored.min) / stored.step));
        for (int index = 0; first + index <= last; ++index) {
            levels.push_back(stored.min + (first + index) * stored.step);
        }
    }
    std::erase_if(levels, [](double level) { return level <= 0; });
    std::ranges::transform(levels, levels.begin(), [](double level) { return std::log10(level); });
    return levels;
}

/// The nearest level, or NaN within a gap that is far wider than the level's other one.
double level_near(const std::vector<double>& levels, double position) {
    if (levels.size() < 2) {
        return position;
    }
    const auto above = std::lower_bound(levels.begin() + 1, levels.end() - 1, position);
    const auto nearest = position - above[-1] < *above - position ? above - 1 : above;
    const double below_gap = nearest == levels.begin() ? nearest[1] - *nearest : *nearest - nearest[-1];
    const double above_gap = nearest + 1 == levels.end() ? below_gap : nearest[1] - *nearest;
    if (position > levels.back() + above_gap / 2 || position < levels.front() - below_gap / 2) {
        return position;
    }
    return std::abs(position - *nearest) <= 2 * std::min(below_gap, above_gap) ? *nearest : mining::undefined;
}

}  // namespace

Ruler Ruler::of(const AxisChoice& choice, const mining::Profile& binned, const mining::Profile& stored,
                const transport::Table& table, double margin) {
    Ruler ruler{Axis::of(choice, binned, table), uneven_levels(stored, choice.log)};
    Axis& axis = ruler.axis;
    if (axis.categorical() || binned.count == 0) {
        return ruler;
    }
    const double room = stored.column.coordinate ? 0 : margin * (axis.high - axis.low);
    const double half_step = axis.whole_numbers ? std::max(0.0, axis.step - 1) / 2 : axis.step / 2;
    double below = std::max(room, half_step);
    double above = below;
    if (const auto& levels = ruler.levels; levels.size() > 1 && !axis.whole_numbers) {
        below = std::max(below, (levels[1] - levels[0]) / 2);
        above = std::max(above, (levels.back() - levels[levels.size() - 2]) / 2);
    }
    const auto [own_low, own_high] = split_limits(choice.limits);
    axis.low -= own_low.empty() ? below : 0;
    axis.high += own_high.empty() ? above : 0;
    return ruler;
}

std::optional<std::uint32_t> Ruler::bin_shown(const mining::GridAxis& bins, double position) const {
    return bin_at(bins, level_near(levels, position));
}

double Ruler::nearest_value(const mining::GridAxis& bins, double position) const {
    const auto bin = bin_at(bins, position);
    const double level = level_near(levels, position);
    if (!bin || level != position) {
        return std::isnan(level) ? position : level;
    }
    return axis.step > 0 ? position - std::remainder(position - axis.origin, axis.step)
                         : bin_edge(bins, *bin + 0.5);
}

mining::GridAxis Ruler::histogram_bins(std::uint32_t bins) const {
    const double rough = (axis.high - axis.low) / bins;
    if (std::isfinite(places()) && places() <= 2 * bins) {  // A bar for each value.
        return axis.grid_axis(levels.empty() ? 2 * bins + 2 : 4000);
    }
    if (axis.categorical() || axis.whole_numbers || axis.step > rough / 50 || !axis.choice.limits.empty()) {
        return axis.grid_axis(bins);
    }
    const double power = std::pow(10, std::floor(std::log10(rough)));
    double width = power;
    for (const double factor : {2.0, 2.5, 5.0, 10.0}) {
        width = factor * power <= rough * 1.3 ? factor * power : width;
    }
    const double first = std::floor(axis.low / width);
    const double last = std::max(first + 1, std::ceil(axis.high / width));
    if (!(last - first <= 4 * bins && first * width < last * width)) {
        return axis.grid_axis(bins);
    }
    // A reading of 1.1 belongs above the edge at 1.1, however the two were rounded.
    constexpr double nudge = 1e-4;
    return {axis.choice.binned(), static_cast<std::uint32_t>(last - first), (first - nudge) * width,
            (last - nudge) * width};
}

double Ruler::places() const {
    if (!levels.empty()) {
        return static_cast<double>(std::ranges::upper_bound(levels, axis.high) -
                                   std::ranges::lower_bound(levels, axis.low));
    }
    const double unit = std::max(axis.step, axis.categorical() || axis.whole_numbers ? 1.0 : 0.0);
    return unit > 0 ? (axis.high - axis.low) / unit : HUGE_VAL;
}

Point Frame::place(Point position) const noexcept {
    return {plot.x + x.axis.fraction(position.x) * plot.width,
            plot.bottom() - (y ? y->axis.fraction(position.y) : position.y) * plot.height};
}

Point Frame::position(Point place) const noexcept {
    const Point share = fraction(place);
    return {x.axis.position(share.x), y ? y->axis.position(share.y) : 0.5};
}

Point Frame::fraction(Point place) const noexcept {
    return {(place.x - plot.x) / plot.width, (plot.bottom() - place.y) / plot.height};
}

}  // namespace terascope::viz
