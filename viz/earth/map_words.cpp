#include "viz/earth/map_words.hpp"

#include <fmt/core.h>

#include "transport/support/words.hpp"
#include "viz/axes/numbers.hpp"
#include "viz/density/rows.hpp"

namespace terascope::viz {
namespace {

std::string place_text(Place place, const MapView& view, bool sky) {
    const double step = std::min(0.01, std::pow(10, std::floor(std::log10(1 / view.points_per_degree()))));
    const std::string lon = longitude_text(place.lon, step, sky);
    const std::string lat = latitude_text(place.lat, step, sky);
    return sky ? lon + "  " + lat : lat + "  " + lon;
}

std::string rows_note(const Layer::Picture& picture, bool windowed) {
    const auto selected =
        picture.has_selection && !picture.table.sampled() ? std::optional(picture.selected) : std::nullopt;
    const std::string text = rows_text(picture.rows, selected) + (windowed ? " around the view" : "");
    return picture.table.sampled()
               ? fmt::format("A sample of {} of {}", transport::with_commas(picture.table.size()), text)
               : text;
}

}  // namespace

const Layer::Row* row_at(const Layer::Picture& picture, const MapView& view, Point at) {
    const Layer::Row* nearest = nullptr;
    double least = 6;
    for (const Layer::Row& row : view.frame().contains(at) ? picture.points : std::span<const Layer::Row>()) {
        const double distance =
            (view.project(row.place, row.direction) - at).length() + (row.selected ? 0 : 2);
        if (distance <= least) {
            least = distance;
            nearest = &row;
        }
    }
    return nearest;
}

std::optional<std::uint32_t> cell_at(const Layer::Picture& picture, const MapView& view, Point at) {
    const auto place = view.frame().contains(at) && picture.cells ? view.place(at) : std::nullopt;
    const std::uint32_t cell = place ? picture.cells->at(*place) : MapCells::none;
    return cell != MapCells::none && picture.whole.counts[cell] > 0 ? std::optional(cell) : std::nullopt;
}

std::string map_read_out(const Layer::Picture& picture, const MapView& view, Point at, bool sky,
                         bool weighted) {
    if (const Layer::Row* row = row_at(picture, view, at)) {
        const std::vector<mining::PointColumn>& columns = picture.table.columns;
        std::vector<Axis> axes{{.column = columns[0].column}, {.column = columns[1].column}};
        axes.resize(columns.size(), picture.coloring.axis());
        return row_text(picture.table, row->index, axes);
    }
    const auto cell = cell_at(picture, view, at);
    if (!cell) {
        const auto place = view.frame().contains(at) ? view.place(at) : std::nullopt;
        return place ? place_text(*place, view, sky) + (picture.cells ? "\nNo data" : "") : "";
    }
    const std::string heading = place_text(picture.cells->extent(*cell).centre(), view, sky);
    const double count = picture.whole.counts[*cell];
    if (!picture.binned && count == 1 && picture.coloring.by() == Coloring::By::mean) {
        const Axis& axis = picture.coloring.axis();
        return fmt::format("{}\n{} = {}", heading, axis.column.name,
                           value_text(axis.value(picture.whole.parts.front()[*cell]), axis.column, 6));
    }
    weighted = weighted && picture.binned;
    std::string text =
        heading + "\n" + amount_text(count, weighted) + picture.coloring.describe(picture.whole, *cell);
    if (picture.has_selection) {
        text += "\nSelected: " + amount_text(picture.part.counts[*cell], weighted) +
                picture.coloring.describe(picture.part, *cell);
    }
    return text;
}

std::string map_note(const Layer::Picture& picture, const mining::Scope& scope, bool windowed) {
    std::vector<std::string> parts{rows_note(picture, windowed)};
    const std::string most = count_text(static_cast<std::uint64_t>(picture.most_rows));
    if (picture.cells && !picture.binned && picture.most_rows > 1) {
        parts.push_back(fmt::format("a cell {} up to {}",
                                    picture.coloring.by() == Coloring::By::mean ? "is the mean of" : "holds",
                                    most));
    } else if (!picture.cells &&
               static_cast<double>(picture.points.size()) < 5000 * (picture.most_rows - 2)) {
        parts.push_back(fmt::format("up to {} share a place", most));
    }
    if (picture.beyond > 0) {
        parts.push_back(count_text(picture.beyond, picture.cells ? "cell" : "point") +
                        " beyond the colour bar");
    }
    if (picture.misplaced > 0) {
        parts.push_back(count_text(picture.misplaced) + " with no place");
    }
    return joined(parts, " · ") +
           (picture.binned || !picture.cells ? caveats_text(scope, {}, !picture.cells) : "");
}

}  // namespace terascope::viz
