#include "viz/parallel/parallel_pane.hpp"

#include <utility>

#include <fmt/core.h>

#include "transport/support/words.hpp"
#include "viz/axes/numbers.hpp"
#include "viz/density/rows.hpp"
#include "viz/parallel/arrangement.hpp"
#include "viz/parallel/bands.hpp"
#include "viz/parallel/first_columns.hpp"
#include "viz/parallel/gestures.hpp"
#include "viz/parallel/lines.hpp"

namespace terascope::viz {
namespace {

constexpr std::uint64_t most_lines_drawn = 1000;
constexpr std::uint32_t band_bins = 128;
constexpr std::uint32_t preview_bins = 48;

/// One layer of bands, kept until what it is made from changes.
struct BandLayer {
    std::string recipe;
    Cells density;
    Axis scale;
    Image image;
};

class ParallelPane final : public Pane {
public:
    ParallelPane() : Pane(parallel_settings()) {}

    void choose(const Suggestion& suggestion) override { first_columns_.choose(suggestion); }

    bool handle(const Event& event) override {
        if (!planned_) {
            return false;
        }
        const bool clicks = event.type == Event::Type::click && event.button == Event::Button::left;
        const bool points_at = event.type == Event::Type::move || clicks;
        const auto before =
            std::exchange(hovered_, points_at && lines_ ? lines_->hit(event.at) : std::nullopt);
        if (clicks && key_.contains(event.at)) {
            if (coloring_.by() == Coloring::By::mean) {
                toggle_lock(*this, "color-limits", coloring_.axis());
            } else if (coloring_.by() == Coloring::By::count && !lines_) {
                toggle_lock(*this, "count-limits", front_.scale);
            }
            return false;
        }
        if (clicks && gestures_.clear_brush(event.at)) {
            return true;
        }
        if (clicks && hovered_) {
            on_request(ShowRows{.numbers = {points_->row_numbers[*hovered_]}});
        }
        return gestures_.handle(event) || before != hovered_;
    }

    [[nodiscard]] std::string read_out(Point at) const override {
        if (pairs_.empty()) {
            return {};
        }
        if (const auto rail = rails_.title_at(at)) {
            const transport::Column& column = rails_.axes()[*rail].column;
            return title_of(column) + (column.description.empty() ? "" : "\n" + column.description) +
                   "\nDrag to move, click to turn over";
        }
        if (const auto line = lines_ ? lines_->hit(at) : std::nullopt) {
            return row_text(*points_.get(), *line, shown_axes());
        }
        const auto rail = rails_.axis_at(at);
        return rail ? axis_text(*rail, at.y) : band_text(at);
    }

    [[nodiscard]] std::string note() const override {
        if (pairs_.empty()) {
            return {};
        }
        std::string text = rows_text(
            whole_->rows, selected_ && live().empty() ? std::optional(selected_->rows) : std::nullopt);
        if (lines_ && points_->sampled()) {
            text = fmt::format("A sample of {} · {}", count_text(points_->size(), "line"), text);
        }
        if (rails_.axes().size() < arrangement_.axes().size()) {
            text += fmt::format(" · {} of {} axes", rails_.axes().size(), arrangement_.axes().size());
        }
        const auto [outside, missing] = left_out();
        text +=
            outside > 0 ? fmt::format(" · up to {} outside the axes", transport::with_commas(outside)) : "";
        text += missing > 0 ? fmt::format(" · up to {} missing", transport::with_commas(missing)) : "";

        return text + caveats_text(context().scope, shown_axes(), lines_.has_value());
    }

    [[nodiscard]] Slider slider(std::string_view /*name*/) const override {
        if (!planned_) {
            return {};
        }
        return {arrangement_.axes().size() - rails_.axes().size() + 1, [this](std::size_t first) {
                    return fmt::format("{}–{} of {}", first + 1, first + rails_.axes().size(),
                                       arrangement_.axes().size());
                }};
    }

    [[nodiscard]] std::vector<mining::GridAxis> brush_axes(Point at) const override {
        const auto rail = planned_ ? rails_.axis_at(at) : std::nullopt;
        return rail ? std::vector{rails_.axes()[*rail].grid_axis(band_bins)}
                    : std::vector<mining::GridAxis>();
    }

    [[nodiscard]] std::vector<LinkedView> linked_views(bool /*own_brush*/) const override {
        std::vector<LinkedView> views;
        for (std::size_t pair = 0; pair < pairs_.size(); ++pair) {
            views.push_back({.axes = {rails_.axes()[pair].grid_axis(preview_bins),
                                      rails_.axes()[pair + 1].grid_axis(preview_bins)}});
        }
        return views;
    }

    /// With "place:NAME", from 1, and "reversed:NAME" for each axis.
    [[nodiscard]] std::map<std::string, double> facts() const override {
        if (pairs_.empty()) {
            return {};
        }
        std::map<std::string, double> facts{{"rows", whole_->rows},
                                            {"selected", selected_ ? selected_->rows : whole_->rows},
                                            {"outside", left_out().first},
                                            {"axes", rails_.axes().size()},
                                            {"lines", lines_ ? lines_->size() : 0}};
        double place = 0;
        for (const Axis& axis : arrangement_.axes()) {
            facts["place:" + axis.choice.column] = ++place;
            facts["reversed:" + axis.choice.column] = axis.choice.reversed ? 1 : 0;
        }
        return facts;
    }

    /// "NAME VALUE" on an axis; "NAME" alone is its title.
    [[nodiscard]] std::optional<Point> locate(const std::vector<std::string>& place) const override {
        for (std::size_t rail = 0;
             planned_ && !place.empty() && place.size() <= 2 && rail < rails_.axes().size(); ++rail) {
            const Axis& axis = rails_.axes()[rail];
            if (axis.choice.column == place.front() && place.size() == 1) {
                return Point{rails_.x(rail), rails_.plot().y - 12};
            }
            if (const auto position = axis.parse(place.back());
                position && axis.choice.column == place.front()) {
                return Point{rails_.x(rail), rails_.y(rail, *position)};
            }
        }
        return {};
    }

private:
    void update() override {
        planned_ = false;
        pairs_.clear();
        lines_.reset();
        const AxisChoice color = axis_choice("color");
        if (!color.column.empty()) {
            color_profile_.ask(mining::profile_query(context().scope, {color.binned()}));
        }
        if (!first_columns_.update() || !arrangement_.update() || !(color.column.empty() || color_profile_)) {
            return;
        }
        coloring_ = color.column.empty()
                        ? Coloring()
                        : Coloring(Axis::of(color, color_profile_->front(), table()), settings(), theme());
        lay_out();
        ask_for_grids();
        if (whole_ && coloring_.suits(whole_->views.front())) {
            build_pairs();
            place_lines();
        }
    }

    void lay_out() {
        Rect room = area();
        const bool keyed = coloring_.by() != Coloring::By::count || room.width > 420;
        const std::vector<Axis>& all = arrangement_.axes();
        const double key_width = keyed ? coloring_.key_width(room.size()) : 0;
        const std::size_t count = std::min(all.size(), Rails::room_for(room.width - key_width));
        first_ = std::min(all.size() - count, static_cast<std::size_t>(settings().number("first")));
        const bool has_bar = coloring_.by() != Coloring::By::count || !drawn_as_lines();
        key_ = room.cut_right(has_bar ? key_width : 0);
        rails_ = Rails({all.begin() + first_, all.begin() + first_ + count}, room);
        key_.y = rails_.plot().y;
        key_.height = rails_.plot().height;
        planned_ = true;
    }

    /// Whether all rows are, whatever is selected.
    [[nodiscard]] bool drawn_as_lines() const {
        const std::string& marks = settings().text("marks");
        return marks == "lines" || (marks == "auto" && whole_ && few(whole_));
    }
    [[nodiscard]] static bool few(const Slot<mining::Grids>& grids) {
        return static_cast<double>(grids->rows) <= most_lines_drawn * grids.share();
    }

    void ask_for_grids() {
        std::vector<mining::GridAxis> bins;
        std::vector<mining::GridView> views;
        for (const Axis& axis : rails_.axes()) {
            const auto place = static_cast<std::uint32_t>(bins.size());
            bins.push_back(axis.grid_axis(coloring_.depth() > 8 ? band_bins / 2 : band_bins));
            if (place > 0) {
                views.push_back({.axes = {place - 1, place}});
            }
        }
        whole_.ask(coloring_.query(context().scope, bins, views));
        if (!context().selection.empty()) {
            selected_.ask(coloring_.query(context().selected(), bins, views));
        }
    }

    void build_pairs() {
        coloring_.favour_commonest(whole_->views.front());
        const bool has_selected =
            !context().selection.empty() && selected_ && coloring_.suits(selected_->views.front());
        for (std::size_t pair = 0; pair < whole_->views.size(); ++pair) {
            Layers& layers = pairs_.emplace_back(Layers{coloring_.cells(whole_->views[pair])});
            if (live().size() == whole_->views.size()) {
                layers.selected = layers.whole.part_given(
                    live()[pair], {rails_.axes()[pair].continuous(), rails_.axes()[pair + 1].continuous()});
            } else if (has_selected) {
                layers.selected = coloring_.cells(selected_->views[pair]);
            }
        }
        ++previews_;
    }

    void place_lines() {
        all_lines_ = drawn_as_lines();
        const bool selected_lines =
            settings().text("marks") == "auto" && !context().selection.empty() && selected_ && few(selected_);
        if (!all_lines_ && !selected_lines) {
            return;
        }
        std::vector<std::string> columns;
        for (const Axis& axis : shown_axes()) {
            columns.push_back(axis.choice.binned());
        }
        points_.ask(mining::points_query(
            all_lines_ ? context().scope : context().selected(), columns,
            {.limit = most_lines_drawn, .selection = all_lines_ ? context().selection : ""}));
        if (points_ && (all_lines_ || (live().empty() && points_.current() && !points_->sampled()))) {
            lines_.emplace(*points_.get(), rails_,
                           live().empty() ? std::span<const Layers>() : std::span(pairs_));
        }
    }

    void draw(Painter& painter) override {
        if (pairs_.empty()) {
            if (!pending()) {
                draw_message(painter, "Choose two columns or more.");
            }
            return;
        }
        const ColorMap& plain_map = count_map(settings(), density_map(theme()));
        const ColorMap map = band_colors(plain_map);
        if (pairs_.front().selected && !(lines_ && all_lines_)) {
            draw_bands(painter, behind_, false, Coloring(), band_colors(backdrop_map(theme()), 0.75));
        }
        if (lines_) {
            lines_->draw(painter, {coloring_, plain_map, front_.scale, theme()}, hovered_);
        } else {
            draw_bands(painter, front_, pairs_.front().selected.has_value(), coloring_, map);
        }
        rails_.draw(painter, theme());
        for (std::size_t pair = 0; pair < pairs_.size() && live().empty(); ++pair) {
            rails_.draw_correlation(painter, theme(), pair, arrangement_.r(first_ + pair));
        }
        gestures_.draw(painter);
        if (coloring_.by() != Coloring::By::count) {
            coloring_.draw_key(painter, theme(), key_, !lines_);
        } else if (key_.width > 0 && !lines_) {
            draw_bar_in(painter, theme(), map, front_.scale, key_);
        }
    }

    void draw_bands(Painter& painter, BandLayer& layer, bool of_selected, const Coloring& coloring,
                    const ColorMap& map) {
        const Rect plot = rails_.plot();
        const bool previewed = of_selected && !live().empty();
        std::string recipe = fmt::format("{} {} {} {} {} {} {} {}", whole_.version(),
                                         of_selected ? selected_.version() + 1 : 0, previewed ? previews_ : 0,
                                         plot.width, plot.height, scale(), theme().dark, first_);
        for (const Setting& setting : settings().declared()) {
            recipe += settings().text(setting.name) + '\n';
        }
        for (const Axis& axis : shown_axes()) {
            recipe += fmt::format("{} {} {} ", axis.low, axis.high, axis.choice.reversed);
        }
        const bool coarse = previewed || interacting();
        if (layer.recipe != recipe && !(coarse && layer.recipe == recipe + "coarse")) {
            constexpr double most_pixels = 4e6;
            const double pixels = plot.width * plot.height;
            const double fineness =
                coarse ? std::min(0.7, std::sqrt(8e4 / pixels))
                       : std::min(scale(),
                                  std::sqrt(most_pixels / (0.75 + static_cast<double>(coloring.depth()) / 4) /
                                            pixels));
            std::vector<Cells> cells;
            for (const Layers& pair : pairs_) {
                const Cells& fine = of_selected ? pair.front() : pair.whole;
                const auto factor = [&](const mining::GridAxis& bins) {
                    return coarse && bins.bins > 64 ? 2U : 1U;
                };
                cells.push_back(fine.coarsened(factor(fine.x), factor(fine.y)));
                cells.back().parts.resize(coloring.by() == Coloring::By::count ? 0 : fine.parts.size());
            }
            layer.density =
                band_density(rails_.axes(), cells, static_cast<int>(std::lround(plot.width * fineness)),
                             static_cast<int>(std::lround(plot.height * fineness)));
            layer.scale = band_scale(&layer == &front_ ? settings() : parallel_settings(), layer.density,
                                     !context().scope.weight.empty());
            layer.image = band_image(layer.density, {coloring, map, layer.scale, theme()});
            layer.recipe = recipe + (coarse ? "coarse" : "");
        }
        painter.image(layer.image, plot,
                      coarse && scale() > 1 ? Painter::Filter::nearest : Painter::Filter::smooth);
    }

    [[nodiscard]] std::string axis_text(std::size_t rail, double y) const {
        const Axis& axis = rails_.axes()[rail];
        const double position = axis.position(rails_.fraction(y));
        const bool is_left = rail < pairs_.size();
        const Layers& pair = pairs_[is_left ? rail : rail - 1];
        std::string text = axis.column.name + " = " + axis.text(position);
        const auto amount = [&](const Cells& cells) {
            const Cells along = cells.marginal(is_left);
            const auto bin = bin_at(along.x, position);
            return amount_text(bin ? along.counts[*bin] : 0, !context().scope.weight.empty());
        };
        return text + "\n" + amount(pair.whole) + " in this band" +
               (pair.selected ? ", " + amount(*pair.selected) + " selected" : "");
    }

    [[nodiscard]] std::string band_text(Point at) const {
        const Rect plot = rails_.plot();
        if (lines_ || !plot.contains(at) || front_.density.counts.empty()) {
            return {};
        }
        const std::size_t pixel =
            *front_.density.index_at((at.x - plot.x) / plot.width, rails_.fraction(at.y));
        return fmt::format("{}: {}{}", front_.scale.column.name, number_text(front_.density.counts[pixel], 3),
                           front_.density.parts.empty() ? "" : coloring_.describe(front_.density, pixel));
    }

    /// The most rows that any one pair leaves out: outside its axes, and for want of a value.
    [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> left_out() const {
        std::pair<std::uint64_t, std::uint64_t> most;
        for (const mining::Grid& grid : whole_->views) {
            most = {std::max(most.first, grid.outside),
                    std::max(most.second, whole_->rows - grid.binned - grid.outside)};
        }
        return most;
    }

    [[nodiscard]] std::vector<Axis> shown_axes() const {
        std::vector<Axis> axes = rails_.axes();
        if (coloring_.by() != Coloring::By::count) {
            axes.push_back(coloring_.axis());
        }
        return axes;
    }

    FirstColumns first_columns_{*this};
    Arrangement arrangement_{*this};
    Slot<std::vector<mining::Profile>> color_profile_{*this, "colour profile", Partials::first};
    Slot<mining::Grids> whole_{*this, "whole"};
    Slot<mining::Grids> selected_{*this, "selected"};
    Slot<mining::Points> points_{*this, "lines", Partials::none};

    bool planned_ = false;
    Coloring coloring_;
    Rails rails_;
    std::size_t first_ = 0;
    Rect key_;
    RailGestures gestures_{*this, rails_, arrangement_.axes()};
    std::vector<Layers> pairs_;
    std::uint64_t previews_ = 0;
    BandLayer behind_;
    BandLayer front_;
    bool all_lines_ = false;
    std::optional<Lines> lines_;
    std::optional<std::size_t> hovered_;
};

}  // namespace

std::unique_ptr<Pane> make_parallel_pane() {
    return std::make_unique<ParallelPane>();
}

bool has_two_columns(const transport::Table& table) {
    return table.columns.size() >= 2;
}

}  // namespace terascope::viz
