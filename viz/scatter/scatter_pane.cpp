#include "viz/scatter/scatter_pane.hpp"

#include "mining/algorithms/teramap.hpp"
#include "transport/support/error.hpp"
#include "transport/support/words.hpp"
#include "viz/axes/guides.hpp"
#include "viz/axes/numbers.hpp"
#include "viz/density/rows.hpp"
#include "viz/scatter/dots.hpp"
#include "viz/scatter/gestures.hpp"
#include "viz/scatter/plan.hpp"

namespace terascope::viz {
namespace {

constexpr std::uint64_t most_dots = 20'000;
constexpr double most_cells_in_haste = 100'000;

class ScatterPane final : public Pane {
public:
    ScatterPane() : Pane(scatter_settings()) {}

    void choose(const Suggestion& suggestion) override {
        if (suggestion.asked.size() > 2) {
            transport::fail("A scatter plot takes one column or two, not {}. Colour by another with --color.",
                            suggestion.asked.size());
        }
        std::vector<std::string> columns = suggestion.asked.empty() ? suggestion.ranked : suggestion.asked;
        for (const transport::Column& column : table().columns) {
            if (suggestion.asked.empty() && columns.size() < 2 &&
                std::ranges::count(columns, column.name) == 0) {
                columns.push_back(column.name);
            }
        }
        columns.resize(2);
        const auto is_date = [&](const std::string& name) {
            return table().find(name) && table().columns[*table().find(name)].kind == transport::Kind::date;
        };
        const bool swapped = suggestion.asked.empty() && is_date(columns[1]);
        set("x", columns[swapped ? 1 : 0]);
        set("y", columns[swapped ? 0 : 1]);
        set("color", suggestion.color);
    }

    bool handle(const Event& event) override {
        if (!planned_) {
            return false;
        }
        const bool points_at = event.type == Event::Type::move || event.type == Event::Type::click;
        const auto before = std::exchange(hovered_, points_at && dots_ ? dots_->hit(event.at) : std::nullopt);
        if (event.type != Event::Type::click) {
            gestures_.handle(event);
        } else if (hovered_) {
            on_request(ShowRows{.numbers = {points_->row_numbers[*hovered_]}});
        } else if (frame_.key.contains(event.at) && layers_ && coloring_.by() != Coloring::By::category) {
            const bool by_count = coloring_.by() == Coloring::By::count;
            toggle_lock(*this, by_count ? "count-limits" : "color-limits",
                        by_count ? counts() : coloring_.axis());
        } else if (event.button == Event::Button::left && !event.shift && !event.control) {
            gestures_.clear_brush();
        }
        return before != hovered_;
    }

    [[nodiscard]] std::string read_out(Point at) const override {
        if (const auto dot = dots_ ? dots_->hit(at) : std::nullopt) {
            return row_text(*points_.get(), *dot, shown_axes());
        }
        return layers_ ? cell_text(frame_, *layers_, coloring_, at, weighted()) : "";
    }

    [[nodiscard]] std::string note() const override {
        if (!layers_) {
            return {};
        }
        const mining::Grid& grid = whole_->views.front();
        const bool counted = selected_ && live().empty();
        std::vector parts{
            rows_text(grid.binned, counted ? std::optional(selected_->views.front().binned) : std::nullopt)};
        if (dots_ && points_->sampled()) {
            parts.insert(parts.begin(), "A sample of " + count_text(points_->size(), "point"));
        }
        if (grid.outside > 0) {
            parts.push_back(transport::with_commas(grid.outside) + " outside the axes");
        }
        const std::vector<Axis> axes = shown_axes();
        if (const std::uint64_t missing = whole_->rows - grid.binned - grid.outside; missing > 0) {
            const bool log = std::ranges::any_of(axes, [](const Axis& axis) { return axis.choice.log; });
            parts.push_back(transport::with_commas(missing) +
                            (log ? " missing or not positive" : " missing"));
        }
        return joined(parts, " · ") + caveats_text(context().scope, axes, dots_.has_value());
    }

    [[nodiscard]] std::vector<mining::GridAxis> brush_axes(Point at) const override {
        return planned_ ? gestures_.brush_axes(at) : std::vector<mining::GridAxis>();
    }

    [[nodiscard]] std::vector<LinkedView> linked_views(bool own_brush) const override {
        if (own_brush || !layers_) {
            return {};
        }
        if (!frame_.y) {
            return {{.axes = {layers_->whole.x}}};
        }
        return {{.axes = {frame_.x.axis.grid_axis(96), frame_.y->axis.grid_axis(96)}}};
    }

    [[nodiscard]] std::map<std::string, double> facts() const override {
        if (!layers_) {
            return {};
        }
        const mining::Grid& grid = whole_->views.front();
        return {{"rows", grid.binned},
                {"selected", (selected_ ? selected_->views.front() : grid).binned},
                {"outside", grid.outside},
                {"points", dots_ ? dots_->size() : 0},
                {"bins", layers_->whole.x.bins},
                {"r", shown_r()}};
    }

    /// "X Y" in the plot; "X" alone in the histogram of x.
    [[nodiscard]] std::optional<Point> locate(const std::vector<std::string>& place) const override {
        if (!planned_ || place.empty() || place.size() > (frame_.y ? 2 : 1)) {
            return {};
        }
        const auto x = frame_.x.axis.parse(place.front());
        const auto y = place.size() == 2 ? frame_.y->axis.parse(place.back()) : 0.5;
        if (!x || !y) {
            return {};
        }
        const Point at = frame_.place({*x, *y});
        return place.size() == 1 && frame_.y ? Point{at.x, frame_.top.centre().y} : at;
    }

private:
    void update() override {
        planned_ = false;
        dots_.reset();
        std::vector<AxisChoice> choices;
        std::vector<std::string> profiled;
        for (const char* name : {"x", "y", "color"}) {
            const AxisChoice& choice = choices.emplace_back(axis_choice(name));
            if (!choice.column.empty()) {
                profiled.insert(profiled.end(), {choice.binned(), choice.column});
            }
        }
        std::optional<Layers> earlier = std::exchange(layers_, std::nullopt);
        if (choices[0].column.empty()) {
            return;
        }
        profiles_.ask(mining::profile_query(context().scope, profiled));
        if (!profiles_) {
            return;
        }
        const std::vector<mining::Profile>& profiles = *profiles_.get();
        coloring_ =
            choices[2].column.empty()
                ? Coloring()
                : Coloring(Axis::of(choices[2], profiles[profiles.size() - 2], table()), settings(), theme());
        frame_ = plan_frame(*this, area(), choices, profiles, coloring_);
        planned_ = true;
        ask_for_grids(plan_bins(*this, frame_, profiles.front().count, coloring_.depth()));
        if (whole_ && coloring_.suits(whole_->views.front())) {
            layers_ = std::move(earlier);
            build_layers();
            place_dots();
        }
    }

    void ask_for_grids(const std::vector<mining::GridAxis>& bins) {
        const mining::GridView view{.axes = frame_.y ? std::vector{0U, 1U} : std::vector{0U}};
        const bool has_r = frame_.y && !frame_.x.axis.categorical() && !frame_.y->axis.categorical() &&
                           bins[0].column != bins[1].column && !frame_.gridded();
        const auto ask = [&](const mining::Scope& scope, Slot<mining::Grids>& grid,
                             Slot<mining::TeraMap>& r) {
            grid.ask(coloring_.query(scope, bins, {view}));
            if (has_r) {
                r.ask(mining::teramap_query(scope, {bins[0].column, bins[1].column}, {.bins = 0}));
            }
        };
        ask(context().scope, whole_, whole_r_);
        if (!context().selection.empty()) {
            ask(context().selected(), selected_, selected_r_);
        }
    }

    /// Makes cells of the grids that have changed.
    void build_layers() {
        const mining::Grid& grid = whole_->views.front();
        coloring_.favour_commonest(grid);
        const bool answered = std::exchange(built_whole_, whole_.version()) != whole_.version() || !layers_;
        const bool fresh = std::exchange(built_in_haste_, in_haste()) != in_haste() || answered;
        if (fresh) {
            const Cells fine = coloring_.cells(grid);
            if (answered) {
                const bool free = frame_.y && settings().number("bins") == 0;
                joining_ = free ? smoothing(fine, grid.binned, frame_.plot.size()) : std::pair(1U, 1U);
            }
            const auto [across, up] = joining_;
            const double cells = static_cast<double>(fine.counts.size()) / across / up;
            const auto more = static_cast<std::uint32_t>(
                in_haste() ? std::ceil(std::sqrt(cells / most_cells_in_haste)) : 1);
            layers_ = {fine.coarsened(across * more, up * more)};
        }
        const std::uint64_t recipe = live().empty() ? selected_.version() : ~0ULL;
        const bool stale = std::exchange(built_selected_, recipe) != recipe || fresh;
        if (!live().empty()) {
            layers_->selected = layers_->whole.part_given(
                live().front(), {frame_.x.axis.continuous() && frame_.x.levels.empty(),
                                 frame_.y && frame_.y->axis.continuous() && frame_.y->levels.empty()});
        } else if (stale && !context().selection.empty() && selected_ &&
                   coloring_.suits(selected_->views.front())) {
            layers_->selected = coloring_.cells(selected_->views.front()).over(layers_->whole);
        } else if (stale) {
            layers_->selected.reset();
        }
    }

    void place_dots() {
        const std::string& marks = settings().text("marks");
        const double in_view =
            static_cast<double>(whole_->views.front().binned) / std::max(whole_.share(), 1e-9);
        const double room = std::min<double>(most_dots, frame_.plot.width * frame_.plot.height / 7);
        // Where few places can hold rows, points would hide each other, and cells count them.
        const bool piled = frame_.y && frame_.x.places() * frame_.y->places() < 2 * in_view;

        const bool wanted = frame_.y && (marks == "points" ||
                                         (marks == "auto" && in_view <= room && !piled && !frame_.gridded()));
        if (wanted) {
            points_.ask(points_in_view(context(), shown_axes(), most_dots));
        }
        if (wanted && points_ && (marks == "points" || !points_->sampled())) {
            dots_.emplace(*points_.get(), frame_, live().empty() ? nullptr : &*layers_);
        } else {
            fit_to_means(coloring_, layers_->whole);
        }
    }

    void draw(Painter& painter) override {
        if (!layers_) {
            if (!pending()) {
                draw_message(painter, "Choose a column for X.");
            }
            return;
        }
        const Axis count_scale = counts();
        const ColorMap map =
            count_colors(settings(), theme(), shown_r(), dots_ ? 0.3 : (layers_->selected ? 0.15 : 0));
        const Shading shading{coloring_, map, count_scale, theme()};
        const Axis& upright = frame_.y ? frame_.y->axis : count_scale;
        if (frame_.y) {
            draw_grid_lines(painter, theme(), frame_.x.axis, frame_.plot, Side::bottom);
        }
        draw_grid_lines(painter, theme(), upright, frame_.plot, Side::left);
        if (dots_) {
            dots_->draw(painter, frame_.plot, shading, hovered_);
        } else if (frame_.y) {
            draw_density(painter, frame_, *layers_, shading, in_haste() ? 1 : scale());
        } else {
            draw_histogram(painter, frame_, *layers_, shading);
        }
        const bool by_count = coloring_.by() == Coloring::By::count;
        draw_marginals(painter, frame_, *layers_,
                       by_count ? map(0.5) : (layers_->selected ? theme().muted : theme().line), theme());
        draw_axis(painter, theme(), frame_.x.axis, frame_.plot, Side::bottom);
        draw_axis(painter, theme(), upright, frame_.plot, Side::left);
        gestures_.draw_brushes(painter);
        if (live().empty()) {
            draw_correlation(painter, theme(), frame_, shown_r(),
                             selected_r_ ? r_in(whole_r_) : mining::undefined);
        }
        if (!by_count) {
            coloring_.draw_key(painter, theme(), frame_.key, !dots_);
        } else if (frame_.y) {
            draw_bar_in(painter, theme(), map, count_scale, frame_.key);
        }
        if (whole_->views.front().binned == 0 && !pending()) {
            draw_message(painter,
                         whole_->rows == 0 ? "No row passes the filter." : "No rows lie in this view.");
        }
    }

    [[nodiscard]] Axis counts() const {
        const std::string unit = weighted() ? "Weight" : "Rows";
        if (dots_) {
            Axis nearby = count_axis(settings(), "Points nearby", 1, dots_->most_neighbours(), false);
            nearby.whole_numbers = !nearby.choice.log;
            return nearby;
        }
        if (frame_.y) {
            return count_axis(settings(), unit + " per cell", layers_->whole.least(),
                              layers_->front().greatest(), true);
        }
        Axis heights =
            count_axis(settings(), unit, layers_->whole.least() / 2, layers_->whole.greatest() * 1.04, false);
        heights.whole_numbers = !weighted() && !heights.choice.log;
        return heights;
    }

    [[nodiscard]] std::vector<Axis> shown_axes() const {
        std::vector<Axis> axes{frame_.x.axis};
        if (frame_.y) {
            axes.push_back(frame_.y->axis);
        }
        if (coloring_.by() != Coloring::By::count) {
            axes.push_back(coloring_.axis());
        }
        return axes;
    }

    [[nodiscard]] double shown_r() const { return r_in(selected_r_ ? selected_r_ : whole_r_); }
    [[nodiscard]] static double r_in(const Slot<mining::TeraMap>& map) {
        return map && !map->pairs.empty() ? map->pairs.front().r : mining::undefined;
    }
    [[nodiscard]] bool in_haste() const { return interacting() || !live().empty(); }
    [[nodiscard]] bool weighted() const { return !context().scope.weight.empty(); }

    Slot<std::vector<mining::Profile>> profiles_{*this, "profiles", Partials::first};
    Slot<mining::Grids> whole_{*this, "whole"};
    Slot<mining::Grids> selected_{*this, "selected"};
    Slot<mining::TeraMap> whole_r_{*this, "correlation"};
    Slot<mining::TeraMap> selected_r_{*this, "selected correlation"};
    Slot<mining::Points> points_{*this, "points", Partials::none};

    bool planned_ = false;
    Frame frame_;
    Coloring coloring_;
    ScatterGestures gestures_{*this, frame_};
    std::optional<Layers> layers_;
    std::pair<std::uint32_t, std::uint32_t> joining_;
    bool built_in_haste_ = false;
    std::uint64_t built_whole_ = 0;
    std::uint64_t built_selected_ = 0;
    std::optional<Dots> dots_;
    std::optional<std::size_t> hovered_;
};

}  // namespace

std::unique_ptr<Pane> make_scatter_pane() {
    return std::make_unique<ScatterPane>();
}

}  // namespace terascope::viz
