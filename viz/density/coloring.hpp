#pragma once

#include <span>

#include "viz/axes/axis.hpp"
#include "viz/density/cells.hpp"
#include "viz/paint/color_map.hpp"
#include "viz/pane/pane.hpp"

namespace terascope::viz {

/// Colours rows by a column: by its mean, or by the mix of its categories. Without a column it
/// colours by count. It also says what a grid must hold for that, and draws the key.
class Coloring {
public:
    enum class By : std::uint8_t { count, mean, category };

    /// Declares `color` as an axis, `color-map`, `count-scale` and `count-limits`.
    static void declare(Settings& settings);

    /// By count.
    Coloring() = default;
    /// Throws transport::Error if the column has too many categories. `solid` says that the cells
    /// cover their ground, as a grid's do.
    Coloring(Axis column, const Settings& settings, const Theme& theme, bool solid = false);

    [[nodiscard]] By by() const noexcept { return by_; }
    [[nodiscard]] const Axis& axis() const noexcept { return axis_; }
    /// How many cells the back end keeps for each that is drawn.
    [[nodiscard]] std::size_t depth() const noexcept { return by_ == By::category ? axis_.labels.size() : 1; }

    /// A grid query whose views also hold what the colours need.
    [[nodiscard]] mining::Query query(mining::Scope scope, std::vector<mining::GridAxis> axes,
                                      std::vector<mining::GridView> views) const;
    /// Whether a view, which may answer an earlier query, holds that.
    [[nodiscard]] bool suits(const mining::Grid& grid) const {
        return grid.means.empty() != (by_ == By::mean);
    }
    /// Gives the commonest categories of this view the colours, if there are not enough for all.
    void favour_commonest(const mining::Grid& grid);
    /// The parts are the sum of the values, or the count of each colour's categories.
    [[nodiscard]] Cells cells(const mining::Grid& grid) const;

    /// Narrows the bar to these positions, but for the user's own limits.
    void fit(double low, double high);

    /// The colour of one row, and of the rows of a cell that has some.
    [[nodiscard]] Color of_row(double position) const;
    [[nodiscard]] Color of_cell(const Cells& cells, std::size_t index) const;
    /// "Mean T = 281 K", or the shares of the commonest categories on a line each.
    [[nodiscard]] std::string describe(const Cells& cells, std::size_t index) const;

    [[nodiscard]] double key_width(Size room) const;
    /// `averaged` says that the colours are those of cells.
    void draw_key(Painter& painter, const Theme& theme, Rect strip, bool averaged) const;

private:
    void name_classes(std::span<const std::size_t> codes);

    By by_ = By::count;
    Axis axis_;
    const ColorMap* map_ = nullptr;
    bool centred_ = false;
    std::vector<std::size_t> classes_;  ///< The colour of each category.
    std::vector<std::string> names_;    ///< Of each colour.
};

/// How counts and values become colours.
struct Shading {
    const Coloring& coloring;
    const ColorMap& map;  ///< For counts.
    const Axis& counts;
    const Theme& theme;
};

/// Fits the colour bar to the cells' means, less the most extreme hundredth.
void fit_to_means(Coloring& coloring, const Cells& cells);

/// The scale for counts from `least` to `greatest`, as `count-scale` and `count-limits` ask.
[[nodiscard]] Axis count_axis(const Settings& settings, std::string title, double least, double greatest,
                              bool log_by_default);
[[nodiscard]] inline double count_fraction(const Axis& counts, double count) noexcept {
    return counts.fraction(counts.choice.log ? std::log10(static_cast<float>(count)) : count);
}
/// The chosen map, or else `otherwise`.
[[nodiscard]] const ColorMap& count_map(const Settings& settings, const ColorMap& otherwise);
/// The room for a bar of counts, whatever they turn out to be.
[[nodiscard]] double count_key_width();
/// Draws a bar at the left of `strip`.
void draw_bar_in(Painter& painter, const Theme& theme, const ColorMap& map, const Axis& axis, Rect strip);
/// What a click on a bar does: fixes its present range in the setting `limits`, or frees it.
void toggle_lock(Pane& pane, std::string_view limits, const Axis& bar);

/// Greys for all rows behind a selection.
[[nodiscard]] const ColorMap& backdrop_map(const Theme& theme);

/// The colour of `r`, dark enough to read.
[[nodiscard]] Color correlation_text_color(const Theme& theme, double r);

/// "1,204 rows", or "weight 37.5".
[[nodiscard]] std::string amount_text(double count, bool weighted);

/// From −0.5 to 0.5, and fixed for a row: it spreads the marks of one category over its place.
[[nodiscard]] double jitter(std::uint64_t row, std::uint64_t axis);

}  // namespace terascope::viz
