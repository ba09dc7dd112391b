#include "viz/teramap/teramap_pane.hpp"

#include <array>

#include "mining/algorithms/teramap.hpp"
#include "transport/support/error.hpp"
#include "viz/axes/guides.hpp"
#include "viz/axes/numbers.hpp"
#include "viz/teramap/matrix.hpp"

namespace terascope::viz {
namespace {

constexpr std::size_t most_in_view = 24;

Settings teramap_settings() {
    using Type = Setting::Type;
    return Settings({
        {.name = "columns", .type = Type::columns, .label = "Columns", .in_header = true},
        {.name = "view",
         .type = Type::choice,
         .label = "View",
         .help = "Terrains, or a flat view from the top",
         .choices = {"3D", "top"},
         .in_header = true},
        {.name = "height",
         .type = Type::choice,
         .label = "Height",
         .help = "How the count of rows becomes height",
         .choices = {"sqrt", "linear", "log"},
         .in_header = true},
        {.name = "bins",
         .type = Type::number,
         .label = "Bins",
         .initial = "32",
         .least = 4,
         .most = 128,
         .whole = true},
        {.name = "in-view",
         .type = Type::number,
         .label = "Columns in view",
         .initial = "8",
         .least = 2,
         .most = most_in_view,
         .whole = true},
        {.name = "first", .type = Type::slider, .label = "Columns"},
        {.name = "camera"},
    });
}

class TeraMapPane final : public Pane {
public:
    TeraMapPane() : Pane(teramap_settings()) {}

    void choose(const Suggestion& suggestion) override {
        std::vector<std::string> columns = suggestion.asked.empty() ? suggestion.ranked : suggestion.asked;
        if (suggestion.asked.size() == 1) {
            transport::fail("The 3D Histogram needs two columns or more.");
        }
        const std::size_t room = size().width > 800 ? 16 : 8;
        set("in-view", std::to_string(suggestion.asked.empty() && columns.size() > room + 1
                                          ? room
                                          : std::clamp<std::size_t>(columns.size(), room, most_in_view)));
        set("columns", list_text(columns));
    }

    bool handle(const Event& event) override {
        if (event.type == Event::Type::move || event.type == Event::Type::leave) {
            const auto hit = event.type == Event::Type::move ? hit_at(event.at) : std::nullopt;
            const auto before = std::exchange(hovered_, hit ? std::optional(hit->terrain) : std::nullopt);
            return before != hovered_;
        }
        if (const auto hit = hit_at(event.at); hit && event.type == Event::Type::click) {
            const mining::PairStatistics& pair = whole_->pairs[hit->terrain];
            on_request(OpenPair{in_view_[pair.x], in_view_[pair.y]});
            return false;
        }
        Event turned = event;
        turned.shift = event.shift || flat();  // The top view pans, and does not turn.
        if (Camera moved = camera(); moved.handle(turned, viewport_, home())) {
            set("camera", moved.text());
            hovered_.reset();
        }
        return false;
    }

    [[nodiscard]] std::string read_out(Point at) const override {
        const auto hit = hit_at(at);
        if (!hit) {
            return {};
        }
        const mining::PairStatistics& pair = whole_->pairs[hit->terrain];
        std::string text = fmt::format("{} × {}\nr = {}    n = {}", columns_[pair.x].name,
                                       columns_[pair.y].name, signed_text(pair.r, 3), count_text(pair.count));
        if (const mining::PairStatistics* part = selected_pair(pair)) {
            text +=
                fmt::format("\nSelected: r = {}    n = {}", signed_text(part->r, 3), count_text(part->count));
        }
        text += fmt::format("\nMutual information {} bits", number_text(pair.mutual_information, 2));
        for (const auto& [index, fraction] :
             {std::pair(pair.x, hit->within.x), std::pair(pair.y, hit->within.y)}) {
            const transport::Column& column = columns_[index];
            const Axis axis{.column = column, .low = edges_[index].low, .high = edges_[index].high};
            text += fmt::format("\n{} = {}", column.name, axis.text(axis.position(fraction)));
            text += column.repeats > 1 ? fmt::format("  (repeated {}×)", column.repeats) : "";
        }
        return text;
    }

    [[nodiscard]] std::string note() const override {
        if (!whole_) {
            return {};
        }
        std::string text = selected_ ? count_text(selected_->rows, "selected row") + " over all rows in grey"
                                     : count_text(whole_->rows);
        text += listed_ > in_view_.size() ? fmt::format(" · {} of {} columns", in_view_.size(), listed_) : "";
        text += fmt::format(" · {}: {} {} within each pair", flat() ? "shade" : "height",
                            settings().text("height"), whole_->weighted ? "weight" : "count");
        return outside_ > 0 ? text + fmt::format(" · up to {} outside", count_text(outside_)) : text;
    }

    [[nodiscard]] Slider slider(std::string_view /*name*/) const override {
        return {listed_ - in_view_.size() + 1, [this](std::size_t first) {
                    return fmt::format("{}–{} of {}", first + 1, first + in_view_.size(), listed_);
                }};
    }

    [[nodiscard]] std::map<std::string, double> facts() const override {
        if (!whole_ || whole_->pairs.empty()) {
            return {};
        }
        return {{"rows", whole_->rows},
                {"selected", selected_ ? selected_->rows : whole_->rows},
                {"pairs", terrains_.size()},
                {"best-r", whole_->pairs.front().r},
                {"outside", outside_}};
    }

    [[nodiscard]] std::optional<Point> locate(const std::vector<std::string>& place) const override {
        const auto index = [&](const std::string& name) {
            return static_cast<std::size_t>(std::ranges::find(in_view_, name) - in_view_.begin());
        };
        if (place.size() != 2 || place[0] == place[1] ||
            std::max(index(place[0]), index(place[1])) >= in_view_.size()) {
            return {};
        }
        const auto [x, y] = std::minmax({index(place[0]), index(place[1])});
        return projection_(Matrix(in_view_.size()).corner(x, y) + Vector{0.5, 0.5, relief() / 2});
    }

private:
    void update() override {
        in_view_ = settings().list("columns");
        listed_ = in_view_.size();
        const auto count = std::min(listed_, static_cast<std::size_t>(settings().number("in-view")));
        const auto first = std::min(listed_ - count, static_cast<std::size_t>(settings().number("first")));
        in_view_ = {in_view_.begin() + first, in_view_.begin() + first + count};
        if (count < 2) {
            terrains_.clear();
            return;
        }
        const auto bins = static_cast<unsigned>(settings().number("bins"));
        whole_.ask(mining::teramap_query(context().scope, in_view_, {.bins = bins, .send_histograms = true}));
        if (const auto* profiles = profiles_.ask(mining::profile_query(context().scope, in_view_))) {
            ask_for_grids(*profiles, bins);
        }
        build();
    }

    /// A TeraMap's bins span its own rows, so a selection, and a whole without its outliers, are grids.
    void ask_for_grids(const std::vector<mining::Profile>& profiles, unsigned bins) {
        std::vector<mining::GridAxis> axes;
        std::vector<mining::GridView> views;
        bool outliers = false;
        for (std::uint32_t y = 0; y < profiles.size(); ++y) {
            const mining::Profile& profile = profiles[y];
            axes.push_back({in_view_[y], bins, profile.count > 0 ? profile.low : 0,
                            profile.count > 0 ? profile.high : 1});
            outliers = outliers || profile.low > profile.min || profile.high < profile.max;
            for (std::uint32_t x = 0; x < y; ++x) {
                views.push_back({.axes = {x, y}});
            }
        }
        if (outliers) {
            whole_grids_.ask(mining::grid_query(context().scope, axes, views));
        }
        if (!context().selection.empty()) {
            selected_.ask(mining::teramap_query(context().selected(), in_view_, {.bins = 0}));
            selected_grids_.ask(mining::grid_query(context().selected(), axes, views));
        }
    }

    /// Lays out the terrains, if what they are made from has changed.
    void build() {
        const std::array<std::uint64_t, 7> recipe{whole_.version(),
                                                  selected_.version(),
                                                  whole_grids_.version(),
                                                  selected_grids_.version(),
                                                  flat() ? 1U : 0U,
                                                  theme().dark ? 1U : 0U,
                                                  static_cast<std::uint64_t>(height())};
        if (std::exchange(built_, recipe) == recipe) {
            return;
        }
        terrains_.clear();
        columns_.clear();
        edges_.clear();
        hovered_.reset();
        outside_ = 0;
        if (!whole_) {
            return;
        }
        for (const mining::ColumnStatistics& column : whole_->columns) {
            columns_.push_back(column.column);
            edges_.push_back({column.low, column.high});
        }
        for (const mining::PairStatistics& pair : whole_->pairs) {
            terrains_.push_back(terrain_of(pair));
        }
        build_terrains(scene_, terrains_, relief(), theme());
    }

    Terrain terrain_of(const mining::PairStatistics& pair) {
        Terrain terrain{.corner = Matrix(columns_.size()).corner(pair.x, pair.y),
                        .bins = whole_->bins,
                        .heights = heights_of(pair.histogram, height())};
        const std::size_t view = pair.y * (pair.y - 1) / 2 + pair.x;
        const auto usable = [&](const Slot<mining::Grids>& grids) {
            return grids && view < grids->views.size() &&
                   grids->views[view].axes.front().bins == terrain.bins;
        };
        if (usable(whole_grids_)) {
            const mining::Grid& grid = whole_grids_->views[view];
            terrain.heights = heights_of(grid.counts, height());
            edges_[pair.x] = {grid.axes[0].low, grid.axes[0].high};
            edges_[pair.y] = {grid.axes[1].low, grid.axes[1].high};
            outside_ = std::max(outside_, grid.outside);
        }
        if (usable(selected_grids_)) {
            terrain.footprint =
                std::exchange(terrain.heights, heights_of(selected_grids_->views[view].counts, height()));
        }
        const double r = shown_r(pair);
        terrain.color = std::isnan(r) ? theme().whole : correlation_map(theme())((r + 1) / 2);
        return terrain;
    }

    void draw(Painter& painter) override {
        if (terrains_.empty() || whole_->rows == 0) {
            if (!pending()) {
                draw_message(painter, in_view_.size() < 2 ? "Choose two numeric columns or more."
                                                          : "No row passes the filter.");
            }
            return;
        }
        Rect room = area();
        draw_color_bar(painter, theme(), correlation_map(theme()), Axis::plain("Correlation r", -1, 1), room);
        const Rect stage{0, 0, room.right(), room.bottom()};
        const Size labels = Matrix::label_room(columns_, room.size());
        room.cut_left(labels.width);
        room.cut_bottom(labels.height);
        viewport_ = room;
        const Matrix matrix(columns_.size());
        projection_ = Projection::of(camera(), home(), viewport_, matrix.outline(relief()));
        scene_.draw(painter, stage, projection_, theme().background, scale(),
                    interacting() || pending() ? 1 / scale() : 2);

        const Painter::Clip clip(painter, {0, 0, stage.width, stage.height + 4});
        std::pair<std::size_t, std::size_t> marked;
        if (hovered_) {
            marked = {whole_->pairs[*hovered_].x, whole_->pairs[*hovered_].y};
            const auto at = [&](double x, double y) {
                return projection_(terrains_[*hovered_].corner + Vector{x, y, 0});
            };
            painter.polyline(std::array{at(0, 0), at(1, 0), at(1, 1), at(0, 1)}, {theme().accent, 1.5}, true);
        }
        matrix.draw_labels(painter, theme(), projection_, columns_, labels, marked);
        if (flat() && projection_.points_per_unit >= 34) {
            draw_correlations(painter);
        }
    }

    /// Each goes in the upper corner that its pair's trend leaves empty.
    void draw_correlations(Painter& painter) const {
        for (std::size_t index = 0; index < terrains_.size(); ++index) {
            const double r = shown_r(whole_->pairs[index]);
            painter.text(projection_(terrains_[index].corner + Vector{r < 0 ? 0.96 : 0.04, 0.98, 0}),
                         signed_text(r),
                         {.color = theme().text,
                          .size = 10,
                          .across = r < 0 ? Align::end : Align::start,
                          .down = Align::start,
                          .halo = theme().background.faded(0.6)});
        }
    }

    [[nodiscard]] const mining::PairStatistics* selected_pair(const mining::PairStatistics& pair) const {
        if (!selected_) {
            return nullptr;
        }
        const auto found = std::ranges::find_if(
            selected_->pairs, [&](const auto& other) { return other.x == pair.x && other.y == pair.y; });
        return found == selected_->pairs.end() ? nullptr : &*found;
    }
    [[nodiscard]] double shown_r(const mining::PairStatistics& pair) const {
        const mining::PairStatistics* part = selected_pair(pair);
        return part != nullptr ? part->r : pair.r;
    }
    [[nodiscard]] std::optional<Matrix::Hit> hit_at(Point at) const {
        return Matrix::hit(projection_, at, terrains_, relief());
    }
    [[nodiscard]] bool flat() const { return settings().text("view") == "top"; }
    [[nodiscard]] Height height() const {
        const std::vector<std::string>& names = settings().find("height")->choices;
        return static_cast<Height>(std::ranges::find(names, settings().text("height")) - names.begin());
    }
    [[nodiscard]] double relief() const { return flat() ? 0 : 0.6; }
    [[nodiscard]] Camera home() const { return flat() ? Camera{0, 90} : Camera{-10, 42}; }
    [[nodiscard]] Camera camera() const {
        const Camera saved = Camera::parse(settings().text("camera"), home());
        return (saved.elevation == 90 && saved.azimuth == 0) == flat() ? saved : home();
    }

    Slot<mining::TeraMap> whole_{*this, "whole"};
    Slot<mining::TeraMap> selected_{*this, "selected"};
    Slot<std::vector<mining::Profile>> profiles_{*this, "profiles", Partials::first};
    Slot<mining::Grids> whole_grids_{*this, "whole without outliers"};
    Slot<mining::Grids> selected_grids_{*this, "selected histograms"};

    std::size_t listed_ = 0;
    std::vector<std::string> in_view_;
    std::array<std::uint64_t, 7> built_{};
    std::vector<transport::Column> columns_;
    std::vector<mining::BrushIndex::Interval> edges_;
    std::vector<Terrain> terrains_;  ///< In the order of the whole's pairs.
    std::uint64_t outside_ = 0;
    std::optional<std::size_t> hovered_;
    Scene scene_;
    Rect viewport_{0, 0, 1, 1};
    Projection projection_;
};

}  // namespace

std::unique_ptr<Pane> make_teramap_pane() {
    return std::make_unique<TeraMapPane>();
}

bool has_pairs(const transport::Table& table) {
    return std::ranges::count_if(table.columns, &transport::Column::numeric) >= 2;
}

}  // namespace terascope::viz
