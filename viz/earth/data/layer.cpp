#include "viz/earth/data/layer.hpp"

#include <fmt/core.h>

#include <utility>

namespace terascope::viz {
namespace {

constexpr std::uint64_t most_map_points = 20'000;

bool past_the_bar(const Coloring& coloring, double value) {
    const Axis& bar = coloring.axis();
    const double slack = (bar.high - bar.low) * 1e-6;
    return coloring.by() == Coloring::By::mean && (value < bar.low - slack || value > bar.high + slack);
}

double most_at_one_place(std::span<const Layer::Row> points) {
    std::map<std::pair<double, double>, double> counts;
    double most = 0;
    for (const Layer::Row& row : points) {
        most = std::max(most, ++counts[{row.place.lon, row.place.lat}]);
    }
    return most;
}

void measure_cells(Layer::Picture& picture) {
    const Cells& whole = picture.whole;
    picture.least = HUGE_VAL;
    for (std::uint32_t cell = 0; cell < whole.counts.size(); ++cell) {
        if (whole.counts[cell] > 0) {
            const double amount = picture.amount(whole, cell);
            picture.least = std::min(picture.least, amount);
            picture.greatest = std::max(picture.greatest, amount);
            picture.most_rows = std::max(picture.most_rows, whole.counts[cell]);
        }
    }
    const Cells& in_front = picture.has_selection ? picture.part : whole;
    if (picture.coloring.by() != Coloring::By::mean) {
        return;
    }
    if (picture.binned) {
        fit_to_means(picture.coloring, in_front);
    }
    for (std::size_t cell = 0; cell < in_front.counts.size(); ++cell) {
        picture.beyond +=
            past_the_bar(picture.coloring, in_front.parts.front()[cell] / in_front.counts[cell]) ? 1 : 0;
    }
}

}  // namespace

Layer::Layer(Client& client)
    : points_(client, "points"), whole_(client, "whole"), selected_(client, "selected") {}

void Layer::update(Ground& ground, const Wish& wish) {
    const PlaceColumns& places = ground.columns();
    const bool scattered = ground.kind() == Ground::Kind::scattered;
    mining::Scope scope = wish.scope;
    bool as_points = false;
    if (wish.marks == "points" || (wish.marks == "auto" && scattered)) {
        std::vector<std::string> columns{places.lon.column, places.lat.column};
        if (wish.coloring.by() != Coloring::By::count) {
            columns.push_back(wish.coloring.axis().choice.binned());
        }
        points_.ask(mining::points_query(narrowed(scope, places.filter(wish.window)), columns,
                                         {.limit = most_map_points, .selection = wish.selection}));
        as_points = wish.marks == "points" || !points_ || !points_->sampled();
    }
    if (!as_points) {
        scope.weight = scattered ? scope.weight : "";  // A cell of no weight still has its value.
        whole_.ask(wish.coloring.query(scope, ground.axes(), {{.axes = {0, 1}}}));
        if (!wish.selection.empty()) {
            selected_.ask(
                wish.coloring.query(narrowed(scope, wish.selection), ground.axes(), {{.axes = {0, 1}}}));
        }
    }
    if (as_points ? !points_.current()
                  : !whole_.current() || (!wish.selection.empty() && !selected_.current())) {
        return;
    }
    const std::string recipe =
        fmt::format("{} {} {} {} {} {}", as_points ? points_.version() : 0, whole_.version(),
                    selected_.version(), wish.selection.empty(), wish.caption, wish.look);
    if (std::exchange(built_, recipe) != recipe || !picture_ || picture_->preview) {
        picture_ = {
            .coloring = wish.coloring, .caption = wish.caption, .has_selection = !wish.selection.empty()};
        as_points ? take_points(wish) : take_cells(ground, wish);
    }
}

void Layer::take_points(const Wish& wish) {
    const mining::Points& points = *points_.get();
    Picture& picture = *picture_;
    picture.rows = points.total;
    picture.table = points;
    mining::Grid codes{.axes = {{.bins = static_cast<std::uint32_t>(wish.coloring.depth())}},
                       .counts = std::vector<double>(wish.coloring.depth())};
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Place place{points.columns[0].values[index], points.columns[1].values[index]};
        if (!place.real()) {
            ++picture.misplaced;
            continue;
        }
        const Row row{place, place.direction(),
                      points.columns.size() > 2 ? points.columns[2].values[index] : mining::undefined, index,
                      points.selected.empty() || points.selected[index] != 0};
        picture.points.push_back(row);
        picture.selected += row.selected ? 1 : 0;
        picture.beyond += past_the_bar(picture.coloring, row.value) ? 1 : 0;
        if (row.value >= 0 && row.value < static_cast<double>(codes.counts.size())) {
            ++codes.counts[static_cast<std::size_t>(row.value)];
        }
    }
    picture.coloring.favour_commonest(codes);
    picture.most_rows = most_at_one_place(picture.points);
}

void Layer::take_cells(Ground& ground, const Wish& wish) {
    const mining::Grid& grid = whole_->views.front();
    Picture& picture = *picture_;
    picture.binned = ground.kind() == Ground::Kind::scattered;
    picture.rows = picture.selected = grid.binned;
    picture.misplaced = picture.binned && wish.window == Region{} ? grid.outside : 0;
    picture.coloring.favour_commonest(grid);
    picture.whole = unpooled_ = picture.coloring.cells(grid);
    picture.cells = ground.cells(picture.whole, grid.binned);
    picture.cells->pool(picture.whole);
    if (picture.has_selection) {
        picture.selected = selected_->views.front().binned;
        picture.part = picture.coloring.cells(selected_->views.front());
        picture.cells->pool(picture.part);
    }
    measure_cells(picture);
}

void Layer::follow(std::span<const mining::Grid> live) {
    if (live.empty() || !picture_) {
        return;
    }
    const mining::Grid& coarse = live.front();
    Picture& picture = *picture_;
    picture.preview = picture.has_selection = true;
    picture.selected = coarse.binned;
    if (picture.cells) {
        picture.part = unpooled_.part_given(coarse);
        picture.cells->pool(picture.part);
        return;
    }
    Cells bins{coarse.axes[0], coarse.axes[1], std::vector<double>(coarse.counts.size())};
    const auto bin_of = [&](const Row& row) {
        return bins.index_at(row.place.lat, wrapped(row.place.lon, bins.y.low));
    };
    for (const Row& row : picture.points) {
        if (const auto bin = bin_of(row)) {
            bins.counts[*bin] +=
                static_cast<double>(picture.rows) / static_cast<double>(picture.table.size());
        }
    }
    // Which of a bin's rows are inside is not known yet, so the right share of them stands in.
    for (Row& row : picture.points) {
        const auto bin = bin_of(row);
        row.selected = bin && coarse.counts[*bin] / bins.counts[*bin] > jitter(row.index, 0) + 0.5;
    }
}

}  // namespace terascope::viz
