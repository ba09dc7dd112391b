#include "viz/earth/data/ground.hpp"

#include <fmt/core.h>

#include <array>

#include "transport/support/error.hpp"

namespace terascope::viz {
namespace {

/// Whether most levels are the same step apart.
bool evenly_spaced(std::span<const double> levels) {
    std::vector<double> steps;
    for (std::size_t index = 1; index < levels.size(); ++index) {
        steps.push_back(levels[index] - levels[index - 1]);
    }
    std::ranges::sort(steps);
    return steps.size() >= 2 && steps[steps.size() * 3 / 4] < 1.05 * steps[steps.size() / 10];
}

/// A grid that was saved as a plain table, perhaps without its empty cells.
bool fills_a_lattice(const mining::Profile& lat, const mining::Profile& lon) {
    return evenly_spaced(lat.levels) && evenly_spaced(lon.levels) &&
           5 * lat.count >= lat.levels.size() * lon.levels.size();
}

Region lattice_extent(std::span<const double> latitudes, std::span<const double> longitudes) {
    std::vector<Place> places;
    for (const double lat : {latitudes.front(), latitudes.back()}) {
        for (const double lon : longitudes) {
            places.push_back({lon, std::clamp(lat, -90.0, 90.0)});
        }
    }
    const Region nodes = Region::around(places);
    const auto half_step = [](double length, std::size_t levels) {
        return levels > 1 ? length / 2 / static_cast<double>(levels - 1) : 0.5;
    };
    const Region across = nodes.widened(0, half_step(nodes.width(), longitudes.size()) + 1e-4);
    const Region up = nodes.widened(0, half_step(nodes.height(), latitudes.size()));
    return {across.west, across.east, up.south, up.north};
}

std::vector<Vector> nodes_in(const mining::Grids& grids) {
    std::vector<Vector> nodes(grids.views[0].means.size());
    for (std::size_t cell = 0; cell < nodes.size(); ++cell) {
        nodes[cell] = {grids.views[0].means[cell], grids.views[1].means[cell], grids.views[2].means[cell]};
    }
    return nodes;
}

/// The levels along each of a mesh's dimensions that reach into `window`, judged from coarse nodes.
std::array<std::vector<double>, 2> levels_in(const Region& window, const mining::Grids& coarse,
                                             std::span<const mining::Profile> dimensions) {
    const std::vector<mining::GridAxis>& axes = coarse.views[0].axes;
    const std::vector<Vector> nodes = nodes_in(coarse);
    std::array<double, 2> first{HUGE_VAL, HUGE_VAL};
    std::array<double, 2> last{-1, -1};
    for (std::size_t cell = 0; cell < nodes.size(); ++cell) {
        const std::array bins{cell / axes[1].bins, cell % axes[1].bins};
        for (std::size_t axis = 0; axis < 2 && window.contains(Place::of(nodes[cell])); ++axis) {
            first.at(axis) = std::min(first.at(axis), static_cast<double>(bins.at(axis)));
            last.at(axis) = std::max(last.at(axis), static_cast<double>(bins.at(axis)));
        }
    }
    std::array<std::vector<double>, 2> levels;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        std::ranges::copy_if(dimensions[axis].levels, std::back_inserter(levels.at(axis)), [&](double level) {
            return level >= bin_edge(axes[axis], first.at(axis) - 2) &&
                   level <= bin_edge(axes[axis], last.at(axis) + 3);
        });
    }
    return levels;
}

}  // namespace

Ground::Ground(Client& client)
    : profiles_(client, "places", Partials::first),
      sample_(client, "extent", Partials::first),
      all_nodes_(client, "mesh", Partials::none),
      near_nodes_(client, "mesh in view", Partials::none) {}

bool Ground::survey(const mining::Scope& scope, const MapStructure& structure, const AxisChoice& lon,
                    const AxisChoice& lat) {
    mining::Scope unfiltered{scope.source, scope.derived};
    std::vector<std::string> names{lat.column, lon.column};
    names.insert(names.end(), structure.mesh.begin(), structure.mesh.end());
    const auto* profiles = profiles_.ask(mining::profile_query(std::move(unfiltered), names));
    if (profiles == nullptr) {
        return false;
    }
    const mining::Profile& lats = profiles->at(0);
    const mining::Profile& lons = profiles->at(1);
    for (const mining::Profile* profile : {&lats, &lons}) {
        if (profile->column.kind != transport::Kind::number) {
            transport::fail("{} cannot place rows on a map: it is not a number of degrees.",
                            profile->column.name);
        }
    }
    columns_ = {lon, lat};
    if (profiles_.exact() && lons.max <= (lons.min < 0 ? 180 : 360) && lons.min >= -180) {
        columns_.turn = lons.min < 0 ? -180 : 0;
    }
    const auto has_levels = [](const mining::Profile& profile) { return !profile.levels.empty(); };
    kind_ = Kind::scattered;
    if (structure.lattice ? has_levels(lats) && has_levels(lons)
                          : structure.mesh.empty() && fills_a_lattice(lats, lons)) {
        kind_ = Kind::lattice;
    } else if (!structure.mesh.empty() && has_levels(profiles->at(2)) && has_levels(profiles->at(3))) {
        kind_ = Kind::mesh;
        moves_ =
            lats.count / lats.column.repeats > profiles->at(2).levels.size() * profiles->at(3).levels.size();
    }
    revisited_ = kind_ != Kind::scattered || lats.column.repeats > 1 ||
                 (!lats.column.coordinate && has_levels(lats) && has_levels(lons));
    return true;
}

bool Ground::measure(const mining::Scope& scope, const std::string& layer) {
    layer_ = layer;
    if (kind_ != Kind::lattice && sample_.ask(mining::points_query(narrowed(scope, revisited_ ? layer : ""),
                                                                   {columns_.lon.column, columns_.lat.column},
                                                                   {.limit = 20'000})) == nullptr) {
        return false;
    }
    if (const std::pair versions(profiles_.version(), sample_.version());
        std::exchange(measured_, versions) == versions) {
        return true;
    }
    focus_ = {0, 20};
    if (kind_ == Kind::lattice) {
        extent_ = lattice_extent(profiles_->at(0).levels, profiles_->at(1).levels);
        return true;
    }
    std::vector<Place> places;
    Vector sum;
    for (std::size_t index = 0; index < sample_->size(); ++index) {
        places.push_back({sample_->columns[0].values[index], sample_->columns[1].values[index]});
        sum = places.back().real() ? sum + places.back().direction() : sum;
    }
    if (kind_ == Kind::scattered && std::hypot(sum.x, sum.y) > 0.1 * static_cast<double>(places.size())) {
        focus_ = {std::round(Place::of(sum).lon), std::round(Place::of(sum).lat)};
    }
    // The cells of a coarse mesh reach well beyond its nodes.
    const Region around = Region::around(places);
    extent_ =
        around.widened(kind_ == Kind::mesh ? 0.6 / std::sqrt(static_cast<double>(places.size()) + 1) : 0.01,
                       around.width() + around.height() > 0 ? 1e-4 : 5);
    return true;
}

bool Ground::aim(const mining::Scope& scope, const std::string& slice, const Region& window,
                 double resolution, std::size_t depth) {
    const std::size_t most_cells = std::min<std::size_t>(1'100'000, 4'000'000 / depth);
    if (kind_ == Kind::mesh) {
        return aim_at_mesh({scope.source, scope.derived, moves_ ? slice : layer_}, window, most_cells / 3);
    }
    // Scattered rows get bins of two pixels.
    resolution = std::min(resolution / (kind_ == Kind::lattice ? 1 : 2),
                          std::sqrt(static_cast<double>(most_cells) / (window.width() * window.height())));
    if (kind_ == Kind::lattice) {
        aim_at_lattice(window, resolution, most_cells);
        return true;
    }
    const auto bins = [&](double degrees) {
        return static_cast<std::uint32_t>(std::clamp(degrees * resolution, 1.0, 8192.0));
    };
    windowed_ = true;
    axes_ = {{columns_.lat.column, bins(window.height()), window.south, window.north},
             columns_.lon_axis(window, bins(window.width()))};
    return true;
}

void Ground::aim_at_lattice(const Region& window, double resolution, std::size_t most_cells) {
    constexpr std::uint32_t most_bins = 1U << 16U;
    latitudes_ = profiles_->at(0).levels;
    longitudes_ = profiles_->at(1).levels;
    std::string lon = columns_.lon.column;
    const auto fits = [&](double rows, double columns) {
        axes_ = {level_axis(columns_.lat.column, latitudes_, static_cast<std::uint32_t>(std::max(rows, 1.0))),
                 level_axis(lon, longitudes_, static_cast<std::uint32_t>(std::max(columns, 1.0)))};
        return std::size_t{axes_[0].bins} * axes_[1].bins <= most_cells;
    };
    windowed_ = !fits(most_bins, most_bins);
    if (!windowed_) {
        return;
    }
    // Too fine to take whole: the part in view, and if need be a bin to a pixel.
    const Region near = window.widened(0, 2 * std::max(bin_width(axes_[0]), bin_width(axes_[1])));
    const mining::GridAxis across = columns_.lon_axis(near, 1);
    lon = across.column;
    const auto keep = [](std::vector<double>& levels, double low, double high) {
        const double any = levels.front();
        std::erase_if(levels, [&](double level) { return level < low || level > high; });
        levels.resize(std::max<std::size_t>(levels.size(), 1), any);
    };
    if (lon != columns_.lon.column) {
        std::ranges::transform(longitudes_, longitudes_.begin(),
                               [&](double level) { return wrapped(level, across.low); });
        std::ranges::sort(longitudes_);
        longitudes_.erase(std::unique(longitudes_.begin(), longitudes_.end()), longitudes_.end());
    }
    keep(latitudes_, near.south, near.north);
    keep(longitudes_, across.low, across.high);
    if (!fits(most_bins, most_bins)) {
        fits((latitudes_.back() - latitudes_.front()) * resolution,
             (longitudes_.back() - longitudes_.front()) * resolution);
    }
}

bool Ground::aim_at_mesh(mining::Scope scope, const Region& window, std::size_t most_cells) {
    const auto dimensions = std::span(*profiles_.get()).subspan(2);
    const std::string& lat = columns_.lat.operand;
    scope = narrowed(std::move(scope), fmt::format("abs({}) <= 90.001", lat));
    const auto ask = [&](Slot<mining::Grids>& slot, std::span<const double> rows,
                         std::span<const double> columns) {
        const double stride = std::ceil(
            std::sqrt(static_cast<double>(rows.size() * columns.size()) / static_cast<double>(most_cells)));
        const auto most = [&](std::span<const double> levels) {
            return static_cast<std::uint32_t>(std::ceil(static_cast<double>(levels.size()) / stride) *
                                              (stride > 1 ? 1 : 2));
        };
        axes_ = {level_axis(dimensions[0].column.name, rows, most(rows)),
                 level_axis(dimensions[1].column.name, columns, most(columns))};
        // Means of directions, as a mean of longitudes is wrong at the date line.
        const auto part = [&](const char* function) {
            return fmt::format("cos(radians({})) * {}(radians({}))", lat, function, columns_.lon.operand);
        };
        nodes_ = &slot;
        windowed_ = nodes_ == &near_nodes_;
        return slot.ask(mining::grid_query(
            scope, axes_,
            {{{0, 1}, part("cos")}, {{0, 1}, part("sin")}, {{0, 1}, "sin(radians(" + lat + "))"}}));
    };
    const mining::Grids* all = ask(all_nodes_, dimensions[0].levels, dimensions[1].levels);
    if (all == nullptr || axes_[0].bins >= dimensions[0].levels.size() || window == Region{}) {
        return all != nullptr;
    }
    const auto [rows, columns] = levels_in(window, *all, dimensions);
    return rows.empty() || columns.empty() || ask(near_nodes_, rows, columns) != nullptr;
}

std::shared_ptr<const MapCells> Ground::cells(const Cells& bins, std::uint64_t rows) {
    if (kind_ == Kind::scattered) {
        return pooled_cells(bins, rows);
    }
    const std::uint64_t version = profiles_.version() + all_nodes_.version() + near_nodes_.version();
    if (std::exchange(cells_version_, version) != version || !same_axes(cells_axes_, axes_)) {
        cells_axes_ = axes_;
        cells_ = kind_ == Kind::lattice ? lattice_cells(axes_, latitudes_, longitudes_)
                                        : mesh_cells(nodes_in(*nodes_->get()), axes_[1].bins);
    }
    return cells_;
}

}  // namespace terascope::viz
