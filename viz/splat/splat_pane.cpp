#include "viz/splat/splat_pane.hpp"

#include <fmt/core.h>

#include <numbers>

#include "transport/support/error.hpp"
#include "viz/axes/guides.hpp"
#include "viz/axes/numbers.hpp"
#include "viz/density/rows.hpp"
#include "viz/paint/marks.hpp"
#include "viz/splat/cloud.hpp"

namespace terascope::viz {
namespace {

constexpr std::array box_names{"x", "y", "z"};
constexpr std::uint64_t most_box_points = 20'000;
/// From here the diagonal along which correlated columns rise runs across the picture.
constexpr Camera box_home{30, 20};

Settings splat_settings() {
    using Type = Setting::Type;
    Settings settings;
    for (const char* name : box_names) {
        settings.declare_axis(name, name, false, true);
    }
    Coloring::declare(settings);
    settings.declare({.name = "marks",
                      .type = Type::choice,
                      .label = "Marks",
                      .help = "Auto draws points while few enough rows lie in the box, and otherwise splats",
                      .choices = {"auto", "splats", "points", "both"},
                      .in_header = true});
    settings.declare({.name = "bins",
                      .type = Type::number,
                      .label = "Bins",
                      .initial = "80",
                      .least = 8,
                      .most = 160,
                      .whole = true});
    settings.declare({.name = "splat-size",
                      .type = Type::number,
                      .label = "Splat size",
                      .initial = "1",
                      .least = 0.5,
                      .most = 8});
    settings.declare({.name = "camera"});
    return settings;
}

class SplatPane final : public Pane {
public:
    SplatPane() : Pane(splat_settings()) {}

    void choose(const Suggestion& suggestion) override {
        std::vector<std::string> columns = suggestion.asked.empty() ? suggestion.ranked : suggestion.asked;
        if (columns.size() < 3 || suggestion.asked.size() > 4) {
            transport::fail("The 3D scatter plot takes three columns, and a fourth for its colour.");
        }
        for (std::size_t axis = 0; axis < box_names.size(); ++axis) {
            set(box_names.at(axis), columns[axis]);
        }
        set("color", suggestion.color.empty() && columns.size() > 3 ? columns[3] : suggestion.color);
    }

    bool handle(const Event& event) override {
        if (event.type == Event::Type::click && shown_) {
            if (key_.contains(event.at) && coloring_.by() != Coloring::By::category) {
                const bool mean = coloring_.by() == Coloring::By::mean;
                toggle_lock(*this, mean ? "color-limits" : "count-limits",
                            mean ? coloring_.axis() : densities());
            } else if (const Cloud::Row* row = row_under(event.at)) {
                on_request(ShowRows{.numbers = {cloud_.table.row_numbers[row->index]}});
            }
        } else if (Camera moved = camera(); moved.handle(event, projection_.viewport, box_home)) {
            set("camera", moved.text());
        }
        return false;
    }

    [[nodiscard]] std::string read_out(Point at) const override {
        const Axis& bar = coloring_.axis();
        if (const Cloud::Row* row = row_under(at)) {
            return row_text(cloud_.table, row->index, shown_axes());
        }
        const Splat* densest = nullptr;
        const double reach = 1.5 * sigma_ * projection_.points_per_unit;
        for (const Splat& splat : stage_.contains(at) ? front_splats() : std::span<const Splat>()) {
            const Point off = projection_(splat.place) - at;
            if (std::abs(off.x) + std::abs(off.y) < reach &&
                (densest == nullptr || splat.weight > densest->weight)) {
                densest = &splat;
            }
        }
        if (densest == nullptr) {
            return {};
        }
        return "Fullest bin here: " + amount_text(densest->weight, !context().scope.weight.empty()) +
               box_.text(densest->place) +
               (coloring_.by() == Coloring::By::mean
                    ? "\nMean " + bar.column.name + " = " + bar.text(bar.position(densest->value))
                    : "");
    }

    [[nodiscard]] std::string note() const override {
        if (!shown_) {
            return {};
        }
        std::string text = rows_text(rows_, selecting_ ? std::optional(selected_rows_) : std::nullopt);
        if (cloud_.table.sampled()) {
            text = fmt::format("A sample of {} · {}", count_text(cloud_.rows.size(), "point"), text);
        }

        text += outside_ > 0 ? fmt::format(" · {} outside the box", count_text(outside_)) : "";
        return text + caveats_text(context().scope, shown_axes(), !with_splats_) +
               (with_splats_ && coloring_.by() != Coloring::By::count ? " · more opaque where denser" : "");
    }

    [[nodiscard]] std::map<std::string, double> facts() const override {
        return {{"rows", rows_},
                {"selected", selected_rows_},
                {"outside", outside_},
                {"points", cloud_.rows.size()},
                {"splats", cloud_.whole.size()}};
    }

    [[nodiscard]] std::optional<Point> locate(const std::vector<std::string>& place) const override {
        std::vector<double> positions;
        for (std::size_t axis = 0; axis < 3 && place.size() == 3; ++axis) {
            if (const auto position = box_.axes.at(axis).parse(place[axis])) {
                positions.push_back(*position);
            }
        }
        return positions.size() == 3
                   ? std::optional(projection_(box_.place(positions[0], positions[1], positions[2])))
                   : std::nullopt;
    }

private:
    void update() override {
        std::vector<AxisChoice> choices{axis_choice("x"), axis_choice("y"), axis_choice("z"),
                                        axis_choice("color")};
        choices.resize(choices.back().column.empty() ? 3 : 4);
        std::vector<std::string> columns(choices.size());
        std::ranges::transform(choices, columns.begin(), &AxisChoice::binned);
        const auto* profiles = std::ranges::count(columns, "") > 0
                                   ? nullptr
                                   : profiles_.ask(mining::profile_query(context().scope, columns));
        if (profiles == nullptr) {
            shown_ = shown_ && profiles_ && std::ranges::count(columns, "") == 0;
            return;
        }
        AxisBox box;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            box.axes.at(axis) = Axis::of(choices[axis], profiles->at(axis), table());
        }
        const Coloring coloring =
            choices.size() > 3
                ? Coloring(Axis::of(choices[3], profiles->back(), table()), settings(), theme())
                : Coloring();
        if (ask_for_rows(box, coloring, columns)) {
            build(box, coloring);
        }
        lay_out();
    }

    /// Says whether all the answers are there.
    bool ask_for_rows(const AxisBox& box, const Coloring& coloring, const std::vector<std::string>& columns) {
        const std::string& marks = settings().text("marks");
        std::string inside;
        for (const Axis& axis : box.axes) {
            inside = both(inside, axis.categorical() ? "notnull(" + axis.choice.operand + ")"
                                                     : fmt::format("{} <= {} <= {}", exact_text(axis.low),
                                                                   axis.choice.log ? axis.choice.binned()
                                                                                   : axis.choice.operand,
                                                                   exact_text(axis.high)));
        }
        const bool points_ready =
            marks == "splats" ||
            points_.ask(mining::points_query(narrowed(context().scope, inside), columns,
                                             {.limit = most_box_points, .selection = context().selection})) !=
                nullptr;
        const bool splats = marks != "points" && (marks != "auto" || (points_ && points_->sampled()));
        // Without splats the grids only count.
        const double room = std::cbrt(4e6 / static_cast<double>(coloring.depth()));
        const auto bins = static_cast<std::uint32_t>(splats ? std::min(settings().number("bins"), room) : 1);
        std::vector<mining::GridAxis> axes;
        axes.reserve(box.axes.size());
        for (const Axis& axis : box.axes) {
            axes.push_back(splats ? axis.grid_axis(bins)
                                  : mining::GridAxis{axis.choice.binned(), 1, axis.low, axis.high});
        }
        const auto ask = [&](Slot<mining::Grids>& slot, const mining::Scope& scope) {
            const bool plain = !splats && coloring.by() == Coloring::By::mean;
            return slot.ask((plain ? Coloring() : coloring).query(scope, axes, {{.axes = {0, 1, 2}}})) !=
                   nullptr;
        };
        const bool whole_ready = ask(whole_, context().scope);
        const bool ready = (context().selection.empty() || ask(selected_, context().selected())) &&
                           whole_ready && points_ready;
        if (ready) {
            with_splats_ = splats;
            with_points_ = !splats || marks == "both";
        }
        return ready;
    }

    void build(const AxisBox& box, const Coloring& coloring) {
        const std::tuple recipe(
            std::array{whole_.version(), selected_.version(), points_.version(), profiles_.version()},
            std::array{with_splats_, with_points_, theme().dark},
            std::array{box.axes[0].choice, box.axes[1].choice, box.axes[2].choice, coloring.axis().choice},
            settings().text("color-map"));
        if (std::exchange(built_, recipe) == recipe && shown_) {
            return;
        }
        const mining::Grid& grid = whole_->views.front();
        shown_ = true;
        box_ = box;
        coloring_ = coloring;
        coloring_.favour_commonest(grid);
        selecting_ = !context().selection.empty();
        rows_ = grid.binned;
        outside_ = grid.outside;
        selected_rows_ = selecting_ ? selected_->views.front().binned : rows_;

        cloud_ = {};
        if (with_points_) {
            cloud_.table = *points_.get();
            cloud_.rows = Cloud::rows_of(cloud_.table, box_);
        }
        if (with_splats_) {
            cloud_.whole = Cloud::splats_of(grid, box_, coloring_);
            cloud_.selected = selecting_ ? Cloud::splats_of(selected_->views.front(), box_, coloring_)
                                         : std::vector<Splat>();
            const std::uint32_t finest =
                std::max({grid.axes[0].bins, grid.axes[1].bins, grid.axes[2].bins, 32U});
            // Smaller splats would show the lattice of the bins.
            bin_sigma_ = 0.75 / finest;
        }
    }

    void lay_out() {
        Rect room = area();
        const bool keyless = coloring_.by() == Coloring::By::count && !with_splats_;
        key_ = room.cut_right(keyless ? 0 : coloring_.key_width(room.size()));
        stage_ = {0, 0, room.right(), room.bottom()};
        const double labels = axis_margin(box_.axes[2], Side::left, room.height / 2);
        room.cut_left(labels);
        room.cut_right(std::min(labels, 45.0));
        room.cut_bottom(34);
        room.cut_top(4);
        projection_ = AxisBox::projection(camera(), room);
        const Projection rest = AxisBox::projection(box_home, room);
        const double spare =
            room.width - rest.points_per_unit * (std::abs(rest.right.x) + std::abs(rest.right.y));
        key_.x -= camera() == box_home ? std::max(spare / 2 - 30, 0.0) : 0;
        sigma_ = bin_sigma_ * settings().number("splat-size");
    }

    void draw(Painter& painter) override {
        if (!shown_) {
            draw_message(painter, pending() ? "" : "Choose three columns.");
            return;
        }
        {
            const Painter::Clip clip(painter, stage_);
            box_.draw_walls(painter, theme(), projection_);
            if (with_splats_) {
                draw_splats(painter);
            }
            draw_points(painter);
        }
        {
            const Painter::Clip clip(painter, stage_.inset(0, -6));
            box_.draw_axes(painter, theme(), projection_);
        }
        if (coloring_.by() != Coloring::By::count) {
            coloring_.draw_key(painter, theme(), key_, !with_points_);
        } else if (with_splats_) {
            draw_bar_in(painter, theme(), count_map(settings(), density_map(theme())), densities(), key_);
        }
    }

    void draw_splats(Painter& painter) {
        using Carry = SplatSums::Carry;
        const Coloring::By by = coloring_.by();
        const Carry carry = by == Coloring::By::mean       ? Carry::value
                            : by == Coloring::By::category ? Carry::color
                                                           : Carry::nothing;
        const double cells = interacting() ? 60'000 : 600'000;
        SplatSums sums(cloud_.whole, selecting_ ? Carry::nothing : carry, projection_, stage_, sigma_, cells);
        greatest_ = sums.greatest() * splat_area();
        const Axis scale = densities();
        const auto paint = [&](const auto& color_of) {
            Image image(sums.width(), sums.height());
            for (std::size_t cell = 0; cell < image.pixels.size(); ++cell) {
                const double rows = sums.density(cell) * splat_area();
                if (const double fraction = rows > 0 ? count_fraction(scale, rows) : -1; fraction > -0.15) {
                    image.pixels[cell] = color_of(cell, std::min(fraction, 1.0)).pixel();
                }
            }
            painter.image(image, stage_, Painter::Filter::smooth);
        };
        // Below the bar's low end a splat fades away.
        const auto rim = [&](double fraction) {
            return std::clamp(scale.choice.log ? 1 + fraction / 0.15 : fraction * 20, 0.0, 1.0);
        };
        if (selecting_) {
            paint([&](std::size_t /*cell*/, double fraction) {
                return backdrop_map(theme())(0.2 + 0.8 * fraction).faded(rim(fraction));
            });
            sums = SplatSums(cloud_.selected, carry, projection_, stage_, sigma_, cells);
        }
        const ColorMap& counts = count_map(settings(), density_map(theme()));
        const double strength = with_points_ ? 0.6 : 1;
        paint([&](std::size_t cell, double fraction) {
            if (carry == Carry::nothing) {
                return counts(fraction).faded(rim(fraction) * strength);
            }
            const Color color = carry == Carry::color
                                    ? sums.color(cell)
                                    : coloring_.of_row(coloring_.axis().position(sums.value(cell)));
            return color.faded(rim(fraction) * strength *
                               (0.14 + 0.86 * std::pow(std::max(fraction, 0.0), 1.3)));
        });
    }

    /// From the back to the front, and the selected rows over the others.
    void draw_points(Painter& painter) const {
        std::vector<std::pair<double, const Cloud::Row*>> order;
        order.reserve(cloud_.rows.size());
        for (const Cloud::Row& row : cloud_.rows) {
            order.emplace_back(row.place.dot(projection_.toward) + (row.selected ? 10 : 0), &row);
        }
        std::ranges::sort(order);
        std::vector<Dot> dots;
        dots.reserve(order.size());
        for (const auto& [depth, row] : order) {
            Color color = theme().whole;
            if (row->selected && coloring_.by() == Coloring::By::count) {
                color = theme().accent.faded(0.6);
            } else if (row->selected) {
                color = std::isfinite(row->value) ? coloring_.of_row(row->value) : theme().muted;
            }
            dots.push_back({projection_(row->place), color});
        }
        const double room = std::pow(projection_.points_per_unit, 2) / static_cast<double>(dots.size() + 1);
        draw_dots(painter, stage_, dots,
                  std::clamp(0.7 * std::pow(room, 0.3), 1.1, 3.5) * (with_splats_ ? 0.6 : 1));
    }

    /// So that a lone row peaks at 1.
    [[nodiscard]] double splat_area() const { return 2 * std::numbers::pi * sigma_ * sigma_; }
    [[nodiscard]] Axis densities() const {
        const bool weighted = !context().scope.weight.empty();
        return count_axis(settings(), weighted ? "Weight under a splat" : "Rows under a splat",
                          weighted ? greatest_ / 1e5 : 1, greatest_, true);
    }

    [[nodiscard]] std::vector<Axis> shown_axes() const {
        std::vector<Axis> axes(box_.axes.begin(), box_.axes.end());
        axes.resize(coloring_.by() == Coloring::By::count ? 3 : 4, coloring_.axis());
        return axes;
    }

    [[nodiscard]] std::span<const Splat> front_splats() const {
        return selecting_ ? cloud_.selected : cloud_.whole;
    }

    [[nodiscard]] const Cloud::Row* row_under(Point at) const {
        const Cloud::Row* nearest = nullptr;
        double least = 6;
        for (const Cloud::Row& row :
             shown_&& stage_.contains(at) ? cloud_.rows : std::span<const Cloud::Row>()) {
            const double distance = (projection_(row.place) - at).length() + (row.selected ? 0 : 2) -
                                    0.1 * row.place.dot(projection_.toward);
            if (distance < least) {
                least = distance;
                nearest = &row;
            }
        }
        return nearest;
    }

    [[nodiscard]] Camera camera() const { return Camera::parse(settings().text("camera"), box_home); }

    Slot<std::vector<mining::Profile>> profiles_{*this, "profiles", Partials::first};
    Slot<mining::Points> points_{*this, "points"};
    Slot<mining::Grids> whole_{*this, "whole"};
    Slot<mining::Grids> selected_{*this, "selected"};
    std::tuple<std::array<std::uint64_t, 4>, std::array<bool, 3>, std::array<AxisChoice, 4>, std::string>
        built_;

    AxisBox box_;
    Coloring coloring_;
    Cloud cloud_;
    bool shown_ = false;
    bool with_points_ = false;
    bool with_splats_ = false;
    bool selecting_ = false;

    std::uint64_t rows_ = 0;
    std::uint64_t selected_rows_ = 0;
    std::uint64_t outside_ = 0;
    double bin_sigma_ = 0.01;
    double sigma_ = 0.01;
    double greatest_ = 1;
    Projection projection_;
    Rect stage_;
    Rect key_;
};

}  // namespace

std::unique_ptr<Pane> make_splat_pane() {
    return std::make_unique<SplatPane>();
}

bool has_three_numbers(const transport::Table& table) {
    return std::ranges::count_if(table.columns, &transport::Column::numeric) >= 3;
}

}  // namespace terascope::viz
