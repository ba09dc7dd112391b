#include "viz/earth/earth_pane.hpp"

#include <fmt/core.h>

#include <utility>

#include "viz/axes/guides.hpp"
#include "viz/axes/numbers.hpp"
#include "viz/earth/data/slices.hpp"
#include "viz/earth/earth_settings.hpp"
#include "viz/earth/map_painter.hpp"
#include "viz/earth/map_words.hpp"
#include "viz/earth/region_drag.hpp"
#include "viz/earth/sphere/graticule.hpp"

namespace terascope::viz {
namespace {

constexpr double caption_height = 22;
constexpr double map_label_height = 18;
constexpr double map_title_room = 18;

/// The part of the sphere to ask about: what is seen and a margin, with edges that a small move keeps.
Region window_for(const MapView& view) {
    const Region seen = view.visible().widened(0.1);
    if (view.camera().zoom < 1.2) {
        return {};
    }
    const auto outward = [](double low, double high) {
        const double step = std::exp2(std::floor(std::log2((high - low) / 6)));
        return std::pair(std::floor(low / step) * step, std::ceil(high / step) * step);
    };
    const auto [west, east] = outward(seen.west, seen.east);
    const auto [south, north] = outward(seen.south, seen.north);
    return Region{west, east, south, north}.widened(0);
}

class EarthPane final : public Pane {
public:
    EarthPane() : Pane(earth_settings()) {}

    void choose(const Suggestion& suggestion) override { choose_earth_columns(*this, suggestion); }

    bool handle(const Event& event) override {
        using Type = Event::Type;
        if (!layer_.picture()) {
            return false;
        }
        if (event.type == Type::press) {
            drag_ = drag_for(event);
        } else if (drag_ && (event.type == Type::drag || event.type == Type::release)) {
            const Brush brush = drag_->extend(event.at, view_, ground_.columns());
            on_request(event.type == Type::drag ? Request(DragBrush{brush}) : SetBrush{brush});
        } else if (event.type == Type::click) {
            click(event.at);
        } else if (event.type == Type::double_click || event.key == "home") {
            set("camera", "");
        } else if (const MapCamera moved = view_.moved(event); moved != view_.camera()) {
            set("camera", moved.text());
        }
        for (const std::string& tool : settings().find("tool")->choices) {
            if (event.key == tool.substr(0, 1)) {
                set("tool", tool);
            }
        }
        if (event.type == Type::release || event.type == Type::click || event.type == Type::double_click) {
            drag_.reset();
        }
        return false;
    }

    [[nodiscard]] std::string read_out(Point at) const override {
        return layer_.picture()
                   ? map_read_out(*layer_.picture(), view_, at, sky(), !context().scope.weight.empty())
                   : "";
    }

    [[nodiscard]] std::string note() const override {
        if (!layer_.picture()) {
            return {};
        }
        const Region& extent = ground_.extent();
        const bool holds_all =
            window_.contains({extent.west, extent.south}) && window_.contains({extent.east, extent.north}) &&
            (window_.full_circle() || wrapped(extent.west, window_.west) + extent.width() <= window_.east);
        return map_note(*layer_.picture(), context().scope,
                        !holds_all && (!layer_.picture()->cells || ground_.windowed()));
    }

    [[nodiscard]] Slider slider(std::string_view name) const override { return slices_.slider(name); }

    [[nodiscard]] std::vector<mining::GridAxis> brush_axes(Point /*at*/) const override {
        const bool boxing =
            drag_ ? drag_->shape() == RegionDrag::Shape::box : settings().text("tool") == "box";
        return boxing && layer_.picture() ? ground_.columns().box_axes(view_.visible(), seam_of(view_))
                                          : std::vector<mining::GridAxis>();
    }

    [[nodiscard]] std::vector<LinkedView> linked_views(bool own_brush) const override {
        if (own_brush || !layer_.picture() || pending()) {
            return {};
        }
        const Coloring& coloring = layer_.picture()->coloring;
        LinkedView view{ground_.axes(), slices_.filter(), table_name_};
        if (!layer_.picture()->cells) {
            view.axes = {{ground_.columns().lat.column, 256, window_.south, window_.north},
                         ground_.columns().lon_axis(window_, 256)};
        } else if (coloring.by() != Coloring::By::count) {
            view.where = both(view.where, "notnull(" + coloring.axis().choice.binned() + ")");
        }
        return {view};
    }

    [[nodiscard]] std::map<std::string, double> facts() const override {
        if (!layer_.picture()) {
            return {};
        }
        const Layer::Picture& picture = *layer_.picture();
        return {{"rows", picture.rows},
                {"selected", picture.selected},
                {"points", picture.points.size()},
                {"outside", picture.beyond},
                {"color-low", bar().value(bar().low)},
                {"color-high", bar().value(bar().high)},
                {"longitude", view_.camera().centre.lon},
                {"latitude", view_.camera().centre.lat}};
    }

    [[nodiscard]] std::optional<Point> locate(const std::vector<std::string>& place) const override {
        if (place == std::vector<std::string>{"bar"}) {
            return key_.centre();
        }
        if (place.size() != 2 || !parse_number(place[0]) || !parse_number(place[1])) {
            return {};
        }
        const Point at = view_.project({*parse_number(place[0]), *parse_number(place[1])});
        return view_.frame().inset(-1, -1).contains(at) ? std::optional(at) : std::nullopt;
    }

private:
    void update() override {
        const AxisChoice lon = place_choice("longitude");
        const AxisChoice lat = place_choice("latitude");
        const AxisChoice color = axis_choice("color");
        if (const std::tuple subject(context().scope.source, lon, lat, color.binned());
            std::exchange(subject_, subject) != subject) {
            layer_.clear();
        }
        if (lon.column.empty() || lat.column.empty()) {
            return;
        }
        const auto structure =
            MapStructure::of(table(), context().scope, lon.column, lat.column, color.column);
        mining::Scope scope = context().scope;
        table_name_ = scope.source.table = structure.table;
        const bool filtered = !context().selection.empty() || !scope.where.empty() || !live().empty();
        if (!ground_.survey(scope, structure, lon, lat) ||
            !slices_.update(scope, structure, settings(), ground_.revisited(), filtered)) {
            return;
        }
        // The colours keep their meaning while time runs.
        if (!color.column.empty()) {
            colors_.ask(mining::profile_query(narrowed(scope, slices_.filter_but_time()), {color.binned()}));
        }
        if (!ground_.measure(scope, slices_.first_filter()) || (!color.column.empty() && !colors_)) {
            return;
        }
        const Coloring coloring = colors_ && !color.column.empty()
                                      ? Coloring(Axis::of(color, colors_->front(), table()), settings(),
                                                 theme(), ground_.kind() != Ground::Kind::scattered)
                                      : Coloring();
        lay_out(coloring);
        if (ground_.aim(scope, slices_.filter(), window_, view_.points_per_degree() * scale(),
                        coloring.depth()) &&
            (color.column.empty() || colors_.current())) {
            layer_.update(ground_, {narrowed(scope, slices_.filter()), context().selection, window_,
                                    settings().text("marks"), coloring,
                                    fmt::format("{} {} {} {} {}", colors_.version(), color.limits,
                                                color.reversed, settings().text("color-map"), theme().dark),
                                    slices_.caption()});
        }
        layer_.follow(live());
    }

    void lay_out(const Coloring& coloring) {
        const Region home = within_limits(ground_.extent(), settings());
        const bool regional = home.width() <= 270;
        MapView::Layout layout{.shape = shape_for(home, settings()),
                               .mirrored = sky(),
                               .true_latitude = regional ? std::clamp(home.centre().lat, -75.0, 75.0) : 0};
        Rect room = area();
        const bool keyless =
            coloring.by() == Coloring::By::count && layer_.picture() && !layer_.picture()->cells;
        key_.width = room.cut_right(keyless ? 16 : coloring.key_width(room.size())).width;
        room.cut_top(caption_height);
        layout.room = room;
        const MapView first(layout, MapView::framing(layout, home, ground_.focus()));
        titled_ = (layout.shape != MapShape::globe || first.cropped()) && (sky() || room.height > 260);
        left_margin_ = std::max(Graticule(first, sky()).left_margin(), 38.0);
        layout.room.cut_left(left_margin_ + (titled_ ? map_title_room : 0));
        layout.room.cut_bottom(map_label_height + (titled_ ? map_title_room : 0));
        // New limits take the view back to them.
        const std::string limits =
            settings().text("longitude-limits") + "/" + settings().text("latitude-limits");
        if (const auto before = std::exchange(limits_, limits); before && before != limits) {
            set("camera", "");
        }
        view_ = {layout, MapCamera::parse(settings().text("camera"))
                             .value_or(MapView::framing(layout, home, ground_.focus()))};
        window_ = interacting() ? window_ : window_for(view_);
        const Rect frame = view_.frame();
        const double height = std::min(room.height, std::max(frame.height * 1.25, 150.0));
        key_ = {frame.right(), frame.centre().y - height / 2, key_.width, height};
    }

    void draw(Painter& painter) override {
        if (!layer_.picture()) {
            draw_message(painter, pending() ? "" : why_no_places(table()));
            return;
        }
        const Layer::Picture& picture = *layer_.picture();
        const ColorMap& count_colors = count_map(settings(), density_map(theme()));
        painter_.draw(painter, view_, picture,
                      {theme(), sky(), interacting(), scale(), bar(), &count_colors});
        for (const Brush& brush : context().brushes) {
            const Painter::Clip clip(painter, view_.frame().inset(-1, -1));
            const std::vector<Point> edge = view_.trace(ground_.columns().outline(brush));
            painter.polyline(edge, {theme().background.faded(0.7), 3.5});
            painter.polyline(edge, {theme().selection, 1.75});
        }
        Graticule(view_, sky()).draw_labels(painter, theme());
        if (picture.coloring.by() != Coloring::By::count) {
            picture.coloring.draw_key(painter, theme(), key_,
                                      picture.cells && (picture.binned || picture.most_rows > 1));
        } else if (picture.cells) {
            draw_bar_in(painter, theme(), count_colors, bar(), key_);
        }
        draw_titles(painter, picture);
    }

    void draw_titles(Painter& painter, const Layer::Picture& picture) const {
        const Rect frame = view_.frame();
        const TextStyle plain{.color = theme().text, .size = title_text_size, .across = Align::middle};
        if (titled_) {
            const auto title = [&](const char* name, const char* on_earth) {
                return sky() ? settings().text(name) : on_earth;
            };
            painter.text({frame.centre().x, frame.bottom() + map_label_height + map_title_room / 2 + 1},
                         title("longitude", "Longitude"), plain);
            TextStyle upright = plain;
            upright.angle = 90;
            const double labels = std::min(std::max(left_margin_, Graticule(view_, sky()).left_margin()),
                                           frame.x - map_title_room);
            painter.text({frame.x - labels - map_title_room / 2, frame.centre().y},
                         title("latitude", "Latitude"), upright);
        }
        // The slice matters more than the description, which gives way to it.
        const transport::Column& column = picture.coloring.axis().column;
        const std::string steps =
            (column.description.empty() || picture.caption.empty() ? "" : " · ") + picture.caption;
        TextStyle muted{.color = theme().muted, .size = title_text_size, .width = area().width};
        const double steps_width = measure(steps, muted).width;
        const TextStyle bold{.color = theme().text,
                             .size = title_text_size,
                             .bold = true,
                             .width = std::max(area().width - steps_width, 1.0)};
        const double width = measure(column.description, bold).width + steps_width;
        Point at{std::max(area().x, std::min(frame.centre().x - width / 2, area().right() - width)),
                 frame.y - caption_height / 2 - 4};
        at.x += painter.text(at, column.description, bold).width;
        painter.text(at, steps, muted);
    }

    /// Shift and Ctrl, which add and take away, draw a box in place of a pan.
    [[nodiscard]] std::optional<RegionDrag> drag_for(const Event& event) const {
        using Shape = RegionDrag::Shape;
        const std::string& tool = settings().text("tool");
        if (event.button != Event::Button::left || (tool == "pan" && !event.shift && !event.control)) {
            return std::nullopt;
        }
        return RegionDrag(tool == "circle"  ? Shape::circle
                          : tool == "lasso" ? Shape::lasso
                                            : Shape::box,
                          event.at);
    }

    void click(Point at) {
        const Layer::Picture& picture = *layer_.picture();
        const auto cell = cell_at(picture, view_, at);
        if (key_.contains(at) && picture.coloring.by() != Coloring::By::category) {
            toggle_lock(*this, picture.coloring.by() == Coloring::By::mean ? "color-limits" : "count-limits",
                        bar());
        } else if (const Layer::Row* row = row_at(picture, view_, at)) {
            on_request(ShowRows{.numbers = {picture.table.row_numbers[row->index]}});
        } else if (drag_ && !context().brushes.empty()) {
            on_request(SetBrush{{.key = "region"}});
        } else if (cell) {
            // The Rows pane has no index columns, and then shows every step at that place.
            on_request(ShowRows{
                .where = both(ground_.columns().filter(picture.cells->extent(*cell).widened(0, 1e-6)),
                              slices_.filter_within(table()))});
        }
    }

    /// The scale of the colour bar.
    [[nodiscard]] Axis bar() const {
        const Layer::Picture& picture = *layer_.picture();
        if (picture.coloring.by() != Coloring::By::count || !picture.cells) {
            return picture.coloring.axis();
        }
        const std::string what = context().scope.weight.empty() || !picture.binned ? "Rows" : "Weight";
        return count_axis(settings(), what + (picture.binned ? " per square degree" : " per cell"),
                          picture.least, picture.greatest, true);
    }

    [[nodiscard]] AxisChoice place_choice(const char* name) const {
        return {.column = settings().text(name), .operand = operand(settings().text(name), table())};
    }
    [[nodiscard]] bool sky() const { return settings().flag("sky"); }

    Ground ground_{*this};
    Slices slices_{*this};
    Slot<std::vector<mining::Profile>> colors_{*this, "colour range", Partials::first};
    Layer layer_{*this};

    std::tuple<transport::SourceSpec, AxisChoice, AxisChoice, std::string> subject_;
    std::string table_name_;
    std::optional<std::string> limits_;
    MapView view_;
    Region window_;
    Rect key_;
    double left_margin_ = 0;
    bool titled_ = false;
    MapPainter painter_;
    std::optional<RegionDrag> drag_;
};

}  // namespace

std::unique_ptr<Pane> make_earth_pane() {
    return std::make_unique<EarthPane>();
}

}  // namespace terascope::viz
