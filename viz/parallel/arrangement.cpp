#include "viz/parallel/arrangement.hpp"

#include <numeric>

#include "transport/support/error.hpp"
#include "viz/axes/numbers.hpp"
#include "viz/density/coloring.hpp"

namespace terascope::viz {
namespace {

/// Half a step more at each free end, so that the first and last values get whole bands.
Axis with_whole_steps(Axis axis) {
    const auto [own_low, own_high] = split_limits(axis.choice.limits);
    const double half = std::max(0.0, axis.step - (axis.whole_numbers ? 1 : 0)) / 2;
    axis.low -= own_low.empty() ? half : 0;
    axis.high += own_high.empty() ? half : 0;
    return axis;
}

}  // namespace

Settings parallel_settings() {
    using Type = Setting::Type;
    Settings settings({
        {.name = "columns", .type = Type::columns, .label = "Columns", .in_header = true},
        {.name = "order",
         .type = Type::choice,
         .label = "Order",
         .help = "Related columns side by side, or as listed. Drag a title to move its axis",
         .choices = {"correlation", "listed"},
         .in_header = true},
        {.name = "untangle",
         .type = Type::flag,
         .label = "Untangle",
         .initial = "on",
         .help = "Turn axes upside down where neighbours are negatively correlated"},
        {.name = "reversed",
         .type = Type::columns,
         .label = "Reversed",
         .help = "A click on a title also turns its axis over",
         .optional = true},
        {.name = "log", .type = Type::columns, .label = "Log", .optional = true},
        {.name = "limits",
         .type = Type::text,
         .label = "Limits",
         .help = "Such as T: 250 .. 300; U: 0 .. 9. The wheel zooms an axis, and a double click resets it"},
        {.name = "marks",
         .type = Type::choice,
         .label = "Marks",
         .help = "Auto draws a line for each row when there are few",
         .choices = {"auto", "bands", "lines"}},
        {.name = "first", .type = Type::slider, .label = "Axes"},
    });
    Coloring::declare(settings);
    return settings;
}

std::map<std::string, std::string> limits_by_column(std::string_view text) {
    std::map<std::string, std::string> limits;
    while (!trimmed(text).empty()) {
        // A name may hold a semicolon or a colon, and a time of day holds colons without spaces.
        const auto dots = text.find("..");
        const std::string_view entry = text.substr(0, text.find(';', dots));
        auto colon = entry.rfind(": ", dots);
        colon = colon == std::string_view::npos ? entry.find(':') : colon;
        if (dots == std::string_view::npos || colon > dots) {
            transport::fail(R"("{}" does not give an axis limits. Write "T: 250 .. 300; U: 0 .. 9".)",
                            trimmed(entry));
        }
        limits[std::string(trimmed(entry.substr(0, colon)))] = trimmed(entry.substr(colon + 1));
        text.remove_prefix(std::min(text.size(), entry.size() + 1));
    }
    return limits;
}

void set_limits(Pane& pane, const std::string& column, const std::string& limits) {
    auto all = limits_by_column(pane.settings().text("limits"));
    all[column] = limits;
    std::vector<std::string> entries;
    for (const auto& [name, range] : all) {
        if (!range.empty()) {
            entries.push_back(fmt::format("{}: {}", name, range));
        }
    }
    pane.set("limits", joined(entries, "; "));
}

std::vector<AxisChoice> Arrangement::choices() const {
    const Settings& settings = pane_.settings();
    const transport::Table& table = *pane_.context().table;
    auto limits = limits_by_column(settings.text("limits"));
    const std::vector<std::string> logs = settings.list("log");
    const std::vector<std::string> reversed = settings.list("reversed");
    std::vector<std::string> columns = settings.list("columns");
    if (columns.size() > most_parallel_axes) {
        transport::fail("Parallel coordinates take up to {} columns, not {}.", most_parallel_axes,
                        columns.size());
    }
    std::vector<AxisChoice> choices;
    for (const std::string& column : columns) {
        const auto stored = table.find(column);
        const bool can_be_log = !stored || table.columns[*stored].kind == transport::Kind::number;
        if (std::ranges::count(choices, column, &AxisChoice::column) == 0) {
            choices.push_back({column, operand(column, table),
                               can_be_log && std::ranges::count(logs, column) > 0,
                               std::ranges::count(reversed, column) > 0, limits[column]});
        }
    }
    return choices;
}

bool Arrangement::update() {
    axes_.clear();
    const std::vector<AxisChoice> listed = choices();
    if (listed.size() < 2) {
        return false;
    }
    // In a fixed order, so that moving an axis asks nothing again.
    std::vector<AxisChoice> sorted = listed;
    std::ranges::sort(sorted, {}, &AxisChoice::column);
    std::vector<std::string> binned(sorted.size());
    std::ranges::transform(sorted, binned.begin(), &AxisChoice::binned);
    profiles_.ask(mining::profile_query(pane_.context().scope, binned));
    if (!profiles_) {
        return false;
    }
    std::vector<Axis> axes;
    std::vector<bool> forced;
    for (const AxisChoice& choice : sorted) {
        axes.push_back(
            with_whole_steps(Axis::of(choice, (*profiles_.get())[axes.size()], *pane_.context().table)));
        forced.push_back(choice.reversed);
    }
    if (!relate(axes)) {
        return false;
    }
    const auto listed_at = [&](std::size_t index) { return std::ranges::find(listed, sorted[index]); };
    order_.resize(axes.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, {}, listed_at);
    if (pane_.settings().text("order") == "correlation") {
        if (std::exchange(ordered_for_, relations_) != relations_) {
            best_ = best_order(relations_);
        }
        order_ = best_;
        if (listed_at(order_.back()) < listed_at(order_.front())) {
            std::ranges::reverse(order_);
        }
    }
    const std::vector<bool> flips = untangling_flips(correlations_, order_, forced);
    for (const std::size_t index : order_) {
        axes[index].choice.reversed = pane_.settings().flag("untangle") ? flips[axes_.size()] : forced[index];
        axes_.push_back(std::move(axes[index]));
    }
    return true;
}

bool Arrangement::relate(std::span<const Axis> listed) {
    std::vector<std::size_t> numeric;
    std::vector<std::string> columns;
    std::vector<mining::GridAxis> bins;
    std::vector<mining::GridView> views;
    for (std::uint32_t y = 0; y < listed.size(); ++y) {
        AxisChoice unlimited = listed[y].choice;  // A zoom must not change the order.
        unlimited.limits.clear();
        bins.push_back(Axis::of(unlimited, (*profiles_.get())[y], *pane_.context().table)
                           .grid_axis(listed[y].categorical() ? 48 : 12));
        if (!listed[y].categorical()) {
            numeric.push_back(y);
            columns.push_back(bins.back().column);
        }
        for (std::uint32_t x = 0; x < y; ++x) {
            if (listed[x].categorical() || listed[y].categorical()) {
                views.push_back({.axes = {x, y}});
            }
        }
    }
    const bool has_map = columns.size() > 1;
    if (has_map) {
        map_.ask(mining::teramap_query(pane_.context().scope, columns, {.bins = 0}));
    }
    const bool has_selection = has_map && !pane_.context().selection.empty();
    if (has_selection) {
        selected_map_.ask(mining::teramap_query(pane_.context().selected(), columns, {.bins = 0}));
    }
    if (!views.empty()) {
        tables_.ask(mining::grid_query(pane_.context().scope, bins, views));
    }
    if ((has_map && !map_) || (!views.empty() && !tables_)) {
        return false;
    }
    correlations_.assign(listed.size(), std::vector(listed.size(), mining::undefined));
    relations_.assign(listed.size(), std::vector(listed.size(), 0.0));
    const auto put = [](Relations& into, std::size_t x, std::size_t y, double value) {
        into[x][y] = into[y][x] = value;
    };
    for (const mining::PairStatistics& pair :
         has_map ? std::span(map_->pairs) : std::span<mining::PairStatistics>()) {
        put(correlations_, numeric[pair.x], numeric[pair.y], pair.r);
        put(relations_, numeric[pair.x], numeric[pair.y], std::isnan(pair.r) ? 0 : pair.r);
    }
    shown_ = correlations_;
    if (has_selection && selected_map_) {
        for (const mining::PairStatistics& pair : selected_map_->pairs) {
            put(shown_, numeric[pair.x], numeric[pair.y], pair.r);
        }
    }
    for (std::size_t view = 0; view < views.size(); ++view) {
        put(relations_, views[view].axes[0], views[view].axes[1], association(tables_->views[view]));
        put(correlations_, views[view].axes[0], views[view].axes[1], trend(tables_->views[view]));
    }
    return true;
}

}  // namespace terascope::viz
