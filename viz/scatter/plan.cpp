#include "viz/scatter/plan.hpp"

#include <fmt/core.h>

#include "mining/snap/points.hpp"
#include "viz/axes/guides.hpp"
#include "viz/axes/numbers.hpp"

namespace terascope::viz {
namespace {

constexpr double marginal_gap = 4;

/// Its edges on whole pixels, so that a bin is a pixel.
Rect on_pixels(Rect rect, double scale) {
    const auto snapped = [scale](double place) { return std::round(place * scale) / scale; };
    return {snapped(rect.x), snapped(rect.y), snapped(std::max(rect.width, 8.0)),
            snapped(std::max(rect.height, 8.0))};
}

std::string bin_text(const Ruler& ruler, const mining::GridAxis& bins, double position, bool as_range) {
    const Axis& axis = ruler.axis;
    const auto bin = bin_at(bins, position);
    if (!as_range || !bin || ruler.places() <= bins.bins + 1) {
        return axis.column.name + " = " + axis.text(ruler.nearest_value(bins, position));
    }
    const double inwards = std::max(axis.step, axis.whole_numbers || axis.categorical() ? 1.0 : 0.0) / 2;
    return fmt::format("{} from {} to {}", axis.column.name, axis.text(bin_edge(bins, *bin) + inwards),
                       axis.text(bin_edge(bins, *bin + 1) - inwards));
}

}  // namespace

Settings scatter_settings() {
    using Type = Setting::Type;
    Settings settings;
    settings.declare_axis("x", "X", false, true);
    settings.declare_axis("y", "Y", true, true);
    Coloring::declare(settings);
    settings.declare(
        {.name = "shade",
         .type = Type::choice,
         .label = "Shade",
         .help = "Without a colour column: by density, or in the colour of the pair's correlation",
         .choices = {"density", "correlation"}});
    settings.declare({.name = "marks",
                      .type = Type::choice,
                      .label = "Marks",
                      .help = "Auto draws points when few rows are in view",
                      .choices = {"auto", "density", "points"}});
    settings.declare({.name = "bins",
                      .type = Type::number,
                      .label = "Bins",
                      .help = "Along each axis; 0 follows the screen and the data",
                      .most = 2000,
                      .whole = true});
    settings.declare(
        {.name = "marginals", .type = Type::flag, .label = "Marginal histograms", .initial = "on"});
    settings.declare({.name = "tool",
                      .type = Type::choice,
                      .label = "Drag",
                      .help = "What a drag does: box (B), lasso (L) or pan (P). The right button always pans",
                      .choices = {"box", "lasso", "pan"},
                      .in_header = true});
    return settings;
}

Frame plan_frame(const Pane& pane, Rect area, std::span<const AxisChoice> choices,
                 std::span<const mining::Profile> profiles, const Coloring& coloring) {
    const transport::Table& table = *pane.context().table;
    const bool flat = choices[1].column.empty();
    Frame frame{.x = Ruler::of(choices[0], profiles[0], profiles[1], table, flat ? 0.01 : 0.025)};
    if (!flat) {
        frame.y = Ruler::of(choices[1], profiles[2], profiles[3], table, 0.025);
    }
    frame.key =
        area.cut_right(flat && coloring.by() == Coloring::By::count ? 14 : coloring.key_width(area.size()));
    const double shorter = std::min(area.width, area.height);
    const double marginal = !flat && !frame.gridded() && pane.settings().flag("marginals") && shorter > 170
                                ? std::round(std::clamp(shorter * 0.11, 26.0, 60.0))
                                : 0;
    area.cut_top(marginal > 0 ? marginal + marginal_gap : 4);
    area.cut_right(marginal > 0 ? marginal + marginal_gap : 0);
    // No bar is taller than the count of rows, and a third of it has about the widest label.
    const Axis heights = Axis::plain("", 0, std::max(100.0, static_cast<double>(profiles[0].count)));
    area.cut_left(
        std::max(axis_margin(flat ? heights : frame.y->axis, Side::left, area.height - 40),
                 flat ? axis_margin(Axis::plain("", 0, heights.high / 5), Side::left, area.height) : 0));
    area.cut_bottom(axis_margin(frame.x.axis, Side::bottom, area.width));
    const Rect plot = frame.plot = on_pixels(area, pane.scale());
    const double gap = marginal > 0 ? marginal_gap : 0;
    frame.top = {plot.x, plot.y - gap - marginal, plot.width, marginal};
    frame.side = {plot.right() + gap, plot.y, marginal, plot.height};
    frame.key.y = plot.y;
    frame.key.height = plot.height;
    return frame;
}

std::vector<mining::GridAxis> plan_bins(const Pane& pane, const Frame& frame, std::uint64_t rows,
                                        std::size_t depth) {
    const auto chosen = static_cast<std::uint32_t>(pane.settings().number("bins"));
    if (!frame.y) {
        const double fitting = std::clamp(3.5 * std::cbrt(rows), 10.0, std::max(10.0, frame.plot.width / 4));
        const auto bins = static_cast<std::uint32_t>(frame.x.axis.categorical() ? frame.plot.width : fitting);
        return {chosen > 0 ? frame.x.axis.grid_axis(chosen) : frame.x.histogram_bins(bins)};
    }
    // Cells cross to the window ten times a second, and few rows cannot fill many.
    const double most_cells =
        std::min(4e6 / static_cast<double>(depth), 1e5 + 30.0 * static_cast<double>(rows));
    const Size pixels = chosen > 0 ? Size{chosen * 1.0, chosen * 1.0}
                                   : Size{frame.plot.width * pane.scale(), frame.plot.height * pane.scale()};
    const auto along = [](const Ruler& ruler, double length) {
        return ruler.axis.grid_axis(static_cast<std::uint32_t>(std::lround(length)));
    };
    const double cells = 1.0 * along(frame.x, pixels.width).bins * along(*frame.y, pixels.height).bins;
    const double side =
        std::ceil(std::sqrt(cells / (chosen > 0 ? 4e6 / static_cast<double>(depth) : most_cells)));
    return {along(frame.x, pixels.width / side), along(*frame.y, pixels.height / side)};
}

mining::Query points_in_view(const Context& context, std::span<const Axis> axes, std::uint64_t limit) {
    mining::Scope scope = context.scope;
    std::vector<std::string> columns;
    for (const Axis& axis : axes) {
        const std::string binned = axis.choice.log ? axis.choice.binned() : axis.choice.operand;
        std::string filter = (axis.categorical() ? "notnull(" : "isfinite(") + binned + ")";
        if (columns.size() < 2 && !axis.categorical()) {
            filter =
                fmt::format("{0} >= {1} and {0} <= {2}", binned, exact_text(axis.low), exact_text(axis.high));
        } else if (columns.size() < 2 && !axis.choice.limits.empty()) {
            filter = range_brush(axis, axis.low, axis.high).expression;
        }
        scope = narrowed(std::move(scope), filter);
        columns.push_back(axis.choice.binned());
    }
    return mining::points_query(std::move(scope), columns, {.limit = limit, .selection = context.selection});
}

ColorMap count_colors(const Settings& settings, const Theme& theme, double r, double palest) {
    if (settings.text("shade") == "density") {
        const ColorMap& density = density_map(theme);
        return count_map(settings, ColorMap([&](double at) { return density(std::lerp(palest, 1, at)); }));
    }
    const Color hue = correlation_map(theme)(std::isnan(r) ? 0.5 : (r + 1) / 2);
    return ColorMap([&](double at) {
        at = std::lerp(0.2 + palest, 1.5, at);
        return at < 1 ? mix(theme.background, hue, at) : mix(hue, theme.text, at - 1);
    });
}

void draw_correlation(Painter& painter, const Theme& theme, const Frame& frame, double r, double whole_r) {
    if (std::isnan(r)) {
        return;
    }
    const bool in_corner = frame.top.height > 0;
    const bool both = !std::isnan(whole_r);
    const Point at = in_corner ? Point{frame.side.x + 6, frame.top.centre().y - (both ? 7 : 0)}
                               : Point{frame.plot.right() - 4, frame.plot.y + 8};
    TextStyle style{.color = correlation_text_color(theme, r),
                    .bold = true,
                    .across = in_corner ? Align::start : Align::end,
                    .halo = theme.background.faded(in_corner ? 0 : 0.8)};
    painter.text(at, "r = " + signed_text(r), style);
    if (both) {
        style = {.color = theme.muted, .size = 10.5, .across = style.across, .halo = style.halo};
        painter.text(at + Point{0, 14}, "all rows " + signed_text(whole_r), style);
    }
}

std::string cell_text(const Frame& frame, const Layers& layers, const Coloring& coloring, Point at,
                      bool weighted) {
    const bool in_top = frame.top.contains(at);
    const bool in_side = frame.side.contains(at);
    if (in_top || in_side) {
        const Ruler& ruler = in_top ? frame.x : *frame.y;
        const double fraction = in_top ? frame.fraction(at).x : frame.fraction(at).y;
        return cell_text({.x = ruler, .plot = {0, 0, 1, 1}}, marginal_of(layers, frame, in_top), coloring,
                         {fraction, 0.5}, weighted);
    }
    if (!frame.plot.contains(at)) {
        return {};
    }
    const Point position = frame.position(at);
    const Cells& whole = layers.whole;
    std::string where = bin_text(frame.x, whole.x, position.x, !frame.y);
    where += frame.y ? "\n" + bin_text(*frame.y, whole.y, position.y, false) : "";
    const auto column = frame.x.bin_shown(whole.x, position.x);
    const auto row = frame.y ? frame.y->bin_shown(whole.y, position.y) : 0;
    if (!column || !row) {
        return amount_text(0, weighted) + "\n" + where;
    }
    const std::size_t cell = whole.index(*column, *row);
    return amount_text(whole.counts[cell], weighted) +
           (layers.selected ? ", " + amount_text(layers.selected->counts[cell], weighted) + " selected"
                            : "") +
           "\n" + where + coloring.describe(layers.front(), cell);
}

}  // namespace terascope::viz
