#include <tuple>

#include "mining/statistics/bins.hpp"
#include "viz/earth/cells/map_cells.hpp"

namespace terascope::viz {
namespace {

/// The stretch of latitude or longitude that one level stands for.
struct Band {
    double level = 0;
    std::uint32_t bin = 0;
    double low = 0;
    double high = 0;
};

/// `period` is 360 for longitudes, and infinite for latitudes.
std::vector<Band> bands_of(std::span<const double> levels, const mining::GridAxis& axis, double period) {
    const std::vector<std::uint32_t> bins = bins_of(levels, axis);
    std::vector<Band> bands;
    for (std::size_t index = 0; index < levels.size(); ++index) {
        bands.push_back({std::isinf(period) ? levels[index] : wrapped(levels[index], 0), bins[index]});
    }
    std::ranges::stable_sort(bands, {}, &Band::level);
    const auto alike = [](const Band& first, const Band& second) {
        return second.level - first.level < 1e-9;
    };
    bands.erase(std::unique(bands.begin(), bands.end(), alike), bands.end());

    const std::size_t count = bands.size();
    const auto gap_after = [&](std::size_t index) {
        index %= count;
        return index + 1 < count ? bands[index + 1].level - bands[index].level
                                 : bands.front().level + period - bands.back().level;
    };
    // A stretched grid's steps change slowly. A sudden long one is the grid's edge, or a hole in it.
    const auto is_edge = [&](std::size_t index) {
        const auto [shorter, longer] = std::minmax({gap_after(index + count - 1), gap_after(index + 1)});
        return count == 1 || gap_after(index) > std::min(1.75 * longer, 4 * shorter);
    };
    double shortest = count == 1 ? 1 : period;
    for (std::size_t index = 0; index < count; ++index) {
        shortest = std::min(shortest, gap_after(index));
    }
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t before = index + count - 1;
        const auto reach = [&](std::size_t side, std::size_t other) {
            return (!is_edge(side)   ? gap_after(side)
                    : is_edge(other) ? shortest
                                     : gap_after(other)) /
                       2 +
                   1e-9;
        };
        bands[index].low = bands[index].level - reach(before, index);
        bands[index].high = bands[index].level + reach(index, before);
    }
    return bands;
}

std::uint32_t band_bin(std::span<const Band> bands, double position) {
    const auto band = std::ranges::lower_bound(bands, position, {}, &Band::high);
    return band != bands.end() && band->low <= position ? band->bin : MapCells::none;
}

/// The least and the greatest level in each bin.
using LevelRanges = std::vector<std::pair<double, double>>;

LevelRanges levels_by_bin(std::span<const Band> bands, const mining::GridAxis& axis) {
    LevelRanges levels(axis.bins, {mining::undefined, mining::undefined});
    for (const Band& band : bands) {
        if (band.bin != MapCells::none) {
            auto& [least, greatest] = levels[band.bin];
            const double level = std::isnan(least) ? band.level : wrapped(band.level, least - 180);
            least = std::fmin(least, level);
            greatest = std::fmax(greatest, level);
        }
    }
    return levels;
}

class Lattice final : public MapCells {
public:
    Lattice(std::span<const mining::GridAxis> axes, std::span<const double> latitudes,
            std::span<const double> longitudes)
        : rows_(bands_of(latitudes, axes[0], std::numeric_limits<double>::infinity())),
          columns_(bands_of(longitudes, axes[1], 360)),
          latitudes_(levels_by_bin(rows_, axes[0])),
          longitudes_(levels_by_bin(columns_, axes[1])) {
        double round = 0;
        for (const Band& band : columns_) {
            round += band.high - band.low;
        }
        // A global grid with no room for another row, as a Gaussian one has none, reaches the pole.
        for (const auto& [band, edge, pole] : {std::tuple(rows_.front(), &rows_.front().low, -90.0),
                                               std::tuple(rows_.back(), &rows_.back().high, 90.0)}) {
            if (round > 359.99 && std::abs(pole - band.level) < 0.99 * (band.high - band.low)) {
                *edge = pole;
            }
        }
    }

    [[nodiscard]] std::uint32_t at(Place place, std::uint32_t /*near*/) const override {
        const std::uint32_t row = band_bin(rows_, place.lat);
        const std::uint32_t column = band_bin(columns_, wrapped(place.lon, columns_.front().low));
        return row == none || column == none ? none
                                             : row * static_cast<std::uint32_t>(longitudes_.size()) + column;
    }

    [[nodiscard]] Region extent(std::uint32_t cell) const override {
        const auto [west, east] = longitudes_[cell % longitudes_.size()];
        const auto [south, north] = latitudes_[cell / longitudes_.size()];
        return {west, east, south, north};
    }

private:
    std::vector<Band> rows_;
    std::vector<Band> columns_;
    LevelRanges latitudes_;
    LevelRanges longitudes_;
};

}  // namespace

mining::GridAxis level_axis(std::string column, std::span<const double> levels, std::uint32_t most) {
    const double range = levels.back() - levels.front();
    const auto centred = [&](double bins) {
        const double half =
            bins > 1 ? range / (bins - 1) / 2 : std::max(0.5, std::abs(levels.front()) * 1e-9);
        return mining::GridAxis{column, static_cast<std::uint32_t>(bins), levels.front() - half,
                                levels.back() + half};
    };
    mining::GridAxis even = centred(std::min<double>(static_cast<double>(levels.size()), most));
    const std::vector<std::uint32_t> bins = bins_of(levels, even);
    if (std::ranges::adjacent_find(bins) == bins.end()) {
        return even;
    }
    double shortest = range;
    for (std::size_t index = 1; index < levels.size(); ++index) {
        shortest = std::min(shortest, levels[index] - levels[index - 1]);
    }
    return centred(std::min<double>(std::ceil(range / shortest * 1.01) + 1, most));
}

std::vector<std::uint32_t> bins_of(std::span<const double> values, const mining::GridAxis& axis) {
    std::vector<std::int32_t> codes(values.size() + mining::code_padding);
    mining::bin_codes(values, {axis.low, axis.high, axis.bins}, codes.data());
    std::vector<std::uint32_t> bins(values.size());
    for (std::size_t index = 0; index < bins.size(); ++index) {
        const auto code = static_cast<std::uint32_t>(codes[index]);
        bins[index] = code < mining::Bins::first_bin ? MapCells::none : code - mining::Bins::first_bin;
    }
    return bins;
}

bool same_axes(std::span<const mining::GridAxis> first, std::span<const mining::GridAxis> second) {
    const auto fields = [](const mining::GridAxis& axis) {
        return std::tie(axis.column, axis.bins, axis.low, axis.high);
    };
    return std::ranges::equal(first, second, {}, fields, fields);
}

std::unique_ptr<MapCells> lattice_cells(std::span<const mining::GridAxis> axes,
                                        std::span<const double> latitudes,
                                        std::span<const double> longitudes) {
    return std::make_unique<Lattice>(axes, latitudes, longitudes);
}

}  // namespace terascope::viz
