#include "viz/density/coloring.hpp"

#include <numeric>

#include "transport/support/error.hpp"
#include "transport/support/hash.hpp"
#include "viz/axes/guides.hpp"
#include "viz/axes/numbers.hpp"

namespace terascope::viz {
namespace {

constexpr std::size_t most_categories = 64;
constexpr std::size_t class_colors = 8;
constexpr double legend_indent = 28;

/// Whether both signs take a real part of the range, as winds and anomalies do and °C of the sea does not.
bool straddles_zero(const Axis& axis) {
    return !axis.choice.log && axis.column.kind == transport::Kind::number &&
           std::min(-axis.low, axis.high) > 0.25 * std::max(-axis.low, axis.high);
}

/// Diverging, with a middle that does not vanish among the empty cells.
const ColorMap& signed_map(const Theme& theme) {
    static const ColorMap light{0x173f7a, 0x4f8fc7, 0xdbd7d0, 0xd46b52, 0x7a1420};
    return theme.dark ? correlation_map(theme) : light;
}

std::vector<std::size_t> by_falling(const std::vector<double>& totals) {
    std::vector<std::size_t> order(totals.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t index) { return totals[index]; });
    return order;
}

}  // namespace

void Coloring::declare(Settings& settings) {
    using Type = Setting::Type;
    settings.declare_axis("color", "Colour", true, true);
    settings.declare(
        {.name = "color-map", .type = Type::choice, .label = "Colour map", .choices = color_map_names()});
    settings.declare({.name = "count-scale",
                      .type = Type::choice,
                      .label = "Counts",
                      .choices = {"auto", "log", "linear"}});
    settings.declare({.name = "count-limits",
                      .type = Type::limits,
                      .label = "Count limits",
                      .help = "Such as 1 .. 1000. A click on the colour bar locks or frees them"});
}

Coloring::Coloring(Axis column, const Settings& settings, const Theme& theme, bool solid)
    : by_(column.categorical() ? By::category : By::mean), axis_(std::move(column)) {
    if (by_ == By::mean) {
        const std::string& name = settings.text("color-map");
        centred_ = straddles_zero(axis_) && (name == "auto" || name == "diverging");
        map_ = centred_ && name == "auto" && !solid ? &signed_map(theme) : &color_map(name, centred_);
        fit(axis_.low, axis_.high);
        return;
    }
    if (axis_.labels.size() > most_categories) {
        transport::fail("Cannot colour by {}: it has over {} categories.", axis_.choice.column,
                        most_categories);
    }
    axis_.labels.resize(std::max<std::size_t>(axis_.labels.size(), 1));
    std::vector<std::size_t> codes(axis_.labels.size());
    std::iota(codes.begin(), codes.end(), 0);
    name_classes(codes);
}

void Coloring::name_classes(std::span<const std::size_t> codes) {
    classes_.assign(codes.size(), class_colors - 1);
    names_.clear();
    for (const std::size_t code : codes.first(std::min(codes.size(), class_colors))) {
        classes_[code] = names_.size();
        names_.push_back(axis_.labels[code]);
    }
    if (codes.size() > class_colors) {
        names_.back() = fmt::format("{} others", codes.size() - class_colors + 1);
    }
}

mining::Query Coloring::query(mining::Scope scope, std::vector<mining::GridAxis> axes,
                              std::vector<mining::GridView> views) const {
    for (mining::GridView& view : views) {
        if (by_ == By::mean) {
            view.mean = axis_.choice.binned();
        } else if (by_ == By::category) {
            view.axes.push_back(static_cast<std::uint32_t>(axes.size()));
        }
    }
    if (by_ == By::category) {
        const auto count = static_cast<std::uint32_t>(depth());
        axes.push_back({axis_.choice.binned(), count, -0.5, count - 0.5});
    }
    return mining::grid_query(std::move(scope), axes, views);
}

void Coloring::favour_commonest(const mining::Grid& grid) {
    if (depth() > class_colors && grid.axes.back().bins == depth()) {
        std::vector<double> totals(depth());
        for (std::size_t cell = 0; cell < grid.counts.size(); ++cell) {
            totals[cell % totals.size()] += grid.counts[cell];
        }
        name_classes(by_falling(totals));
    }
}

Cells Coloring::cells(const mining::Grid& grid) const {
    Cells cells{.x = grid.axes.front()};
    if (grid.axes.size() > (by_ == By::category ? 2 : 1)) {
        cells.y = grid.axes[1];
    }
    if (by_ != By::category) {
        cells.counts = grid.counts;
        if (by_ == By::mean) {
            std::vector<double>& sums = cells.parts.emplace_back(grid.counts.size());
            std::ranges::transform(grid.counts, grid.means, sums.begin(),
                                   [](double count, double mean) { return count > 0 ? count * mean : 0; });
        }
        return cells;
    }
    const std::size_t codes = grid.axes.back().bins;
    cells.counts.resize(grid.counts.size() / codes);
    cells.parts.assign(names_.size(), cells.counts);
    for (std::size_t cell = 0; cell < cells.counts.size(); ++cell) {
        for (std::size_t code = 0; code < std::min(codes, classes_.size()); ++code) {
            cells.counts[cell] += grid.counts[cell * codes + code];
            cells.parts[classes_[code]][cell] += grid.counts[cell * codes + code];
        }
    }
    return cells;
}

void Coloring::fit(double low, double high) {
    if (by_ != By::mean || !(low < high)) {
        return;
    }
    const auto [own_low, own_high] = split_limits(axis_.choice.limits);
    const double reach = std::max(-low, high);
    axis_.low = own_low.empty() ? (centred_ ? -reach : low) : axis_.low;
    axis_.high = own_high.empty() ? (centred_ ? reach : high) : axis_.high;
    axis_.high = std::max(axis_.high, std::nextafter(axis_.low, HUGE_VAL));
    axis_.whole_numbers = false;
}

Color Coloring::of_row(double position) const {
    if (by_ == By::category) {
        return category_color(classes_[std::min(static_cast<std::size_t>(position), classes_.size() - 1)]);
    }
    if (centred_ && axis_.low < 0 && axis_.high > 0) {  // Zero keeps the middle colour under any limits.
        const double signed_share = position / std::max(-axis_.low, axis_.high);
        return (*map_)(0.5 + (axis_.choice.reversed ? -signed_share : signed_share) / 2);
    }
    return (*map_)(axis_.fraction(position));
}

Color Coloring::of_cell(const Cells& cells, std::size_t index) const {
    if (by_ == By::mean) {
        return of_row(cells.parts.front()[index] / cells.counts[index]);
    }
    Color blend;
    double so_far = 0;
    for (std::size_t part = 0; part < cells.parts.size(); ++part) {
        if (const double count = cells.parts[part][index]; count > 0) {
            so_far += count;
            blend = mix(blend, category_color(part), count / so_far);
        }
    }
    return blend;
}

std::string Coloring::describe(const Cells& cells, std::size_t index) const {
    const double count = cells.counts[index];
    if (by_ == By::count || !(count > 0)) {
        return {};
    }
    if (by_ == By::mean) {
        return fmt::format("\n{} {} = {}", axis_.choice.log ? "Geometric mean" : "Mean", axis_.column.name,
                           axis_.text(cells.parts.front()[index] / count));
    }
    std::vector<double> shares;
    shares.reserve(cells.parts.size());
    for (const std::vector<double>& part : cells.parts) {
        shares.push_back(part[index] / count);
    }
    std::string text;
    for (const std::size_t part : by_falling(shares)) {
        text += shares[part] >= 0.05 ? fmt::format("\n{}: {:.0f}%", names_[part], 100 * shares[part]) : "";
    }
    return text;
}

double Coloring::key_width(Size room) const {
    if (by_ != By::category) {
        return std::max(count_key_width(), by_ == By::mean ? color_bar_width(axis_, room.height) : 0);
    }
    double width = measure(axis_.column.name, {.size = title_text_size}).width - 14;
    width = axis_.labels.size() > class_colors
                ? std::max(width, measure("00 others", {.size = tick_text_size}).width)
                : width;
    for (const std::string& name : axis_.labels) {
        width = std::max(width, measure(name, {.size = tick_text_size}).width);
    }
    return std::min(std::ceil(width) + legend_indent + 2, room.width / 4);
}

void Coloring::draw_key(Painter& painter, const Theme& theme, Rect strip, bool averaged) const {
    if (by_ == By::mean) {
        Axis bar = axis_;
        bar.column.name =
            (averaged ? (axis_.choice.log ? "Geometric mean " : "Mean ") : "") + bar.column.name;
        draw_bar_in(painter, theme, ColorMap([&](double at) { return of_row(axis_.position(at)); }), bar,
                    strip);
        return;
    }
    const double line = std::min(18.0, strip.height / static_cast<double>(names_.size() + 1));
    strip.cut_top((strip.height - line * static_cast<double>(names_.size() + 1)) / 2);
    strip.cut_left(legend_indent / 2);
    painter.text_in(strip.cut_top(line), axis_.column.name, {.color = theme.text, .size = title_text_size});
    for (std::size_t index = 0; index < names_.size(); ++index) {
        Rect row = strip.cut_top(line);
        painter.disc(row.cut_left(legend_indent / 2).centre() - Point{2.5, 0}, 4, category_color(index));
        painter.text_in(row, names_[index], {.color = theme.muted, .size = tick_text_size});
    }
}

void fit_to_means(Coloring& coloring, const Cells& cells) {
    if (coloring.by() != Coloring::By::mean) {
        return;
    }
    std::vector<double> means;
    for (std::size_t cell = 0; cell < cells.counts.size(); ++cell) {
        if (cells.counts[cell] > 0) {
            means.push_back(cells.parts.front()[cell] / cells.counts[cell]);
        }
    }
    const auto ranked = [&](std::ptrdiff_t rank) {
        std::ranges::nth_element(means, means.begin() + rank);
        return means[rank];
    };
    if (const auto count = std::ssize(means); count > 1) {
        coloring.fit(ranked(count / 200), ranked(count - 1 - count / 200));
    }
}

Axis count_axis(const Settings& settings, std::string title, double least, double greatest,
                bool log_by_default) {
    const std::string& scale = settings.text("count-scale");
    const bool log = scale == "log" || (scale == "auto" && log_by_default);
    greatest = greatest > 0 ? greatest : 1;
    // A log scale spans a decade at least, and starts at one row where there are so few.
    const double top = log && least >= 1 ? std::max(greatest, 10.0) : greatest;
    const mining::Profile counts{.column = {.name = title},
                                 .count = 1,
                                 .low = log ? std::log10(std::clamp(least, top * 1e-9, top / 10)) : 0,
                                 .high = log ? std::log10(top) : top};
    return Axis::of({.column = std::move(title), .log = log, .limits = settings.text("count-limits")}, counts,
                    {});
}

const ColorMap& count_map(const Settings& settings, const ColorMap& otherwise) {
    const std::string& name = settings.text("color-map");
    return name == "auto" ? otherwise : color_map(name);
}

double count_key_width() {
    return color_bar_width(Axis::plain("", 0, 3, true), 300);
}

void draw_bar_in(Painter& painter, const Theme& theme, const ColorMap& map, const Axis& axis, Rect strip) {
    Axis bar = axis;
    bar.column.name += axis.choice.limits.empty() ? "" : ", locked";
    const double width = color_bar_width(bar, strip.height);
    Rect room{std::min(strip.x, strip.right() + 10 - width), strip.y, width, strip.height};
    draw_color_bar(painter, theme, map, bar, room);
}

void toggle_lock(Pane& pane, std::string_view limits, const Axis& bar) {
    pane.set(limits, pane.settings().text(limits).empty() ? bar.limits_text(bar.low, bar.high) : "");
}

const ColorMap& backdrop_map(const Theme& theme) {
    static const ColorMap light{0xe4e7ec, 0xa9b0bc};
    static const ColorMap dark{0x2c313c, 0x606979};
    return theme.dark ? dark : light;
}

Color correlation_text_color(const Theme& theme, double r) {
    return mix(correlation_map(theme)((r + 1) / 2), theme.text, 0.45 * (1 - std::abs(r)));
}

std::string amount_text(double count, bool weighted) {
    return weighted ? "weight " + number_text(count)
                    : count_text(static_cast<std::uint64_t>(std::round(std::max(count, 0.0))));
}

double jitter(std::uint64_t row, std::uint64_t axis) {
    return static_cast<double>(transport::seeded_hash(axis + 1, row) >> 40U) / (1U << 24U) - 0.5;
}

}  // namespace terascope::viz
