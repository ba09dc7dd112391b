#include <utility>

#include "viz/earth/cells/map_cells.hpp"

namespace terascope::viz {
namespace {

/// A pool is a block of bins, and goes by the first of them.
class Pools final : public MapCells {
public:
    Pools(const Cells& bins, std::uint32_t height) : lat_(bins.x), lon_(bins.y), height_(height) {
        for (std::uint32_t row = 0; row < lat_.bins; row += height_) {
            const auto [south, north] = parallels(row);
            const double round = (lon_.high - lon_.low) * std::cos((south + north) / 2 * radians_per_degree);
            const double square = std::round(round / (bin_width(lat_) * height_));
            in_row_.push_back(static_cast<std::uint32_t>(std::clamp<double>(square, 1, lon_.bins)));
        }
    }

    [[nodiscard]] std::uint32_t at(Place place, std::uint32_t /*near*/) const override {
        const auto row = bin_at(lat_, place.lat);
        const auto column = bin_at(lon_, wrapped(place.lon, lon_.low));
        return row && column ? pool_of(*row, *column) : none;
    }

    [[nodiscard]] Region extent(std::uint32_t cell) const override {
        const std::uint32_t pools = in_row_[cell / lon_.bins / height_];
        const std::uint32_t column = cell % lon_.bins;
        const auto [south, north] = parallels(cell / lon_.bins);
        return {bin_edge(lon_, column), bin_edge(lon_, first_column(column * pools / lon_.bins + 1, pools)),
                south, north};
    }

    void pool(Cells& bins) const override {
        for (std::uint32_t bin = 0; bin < bins.counts.size(); ++bin) {
            if (bins.counts[bin] != 0) {
                const std::uint32_t first = pool_of(bin / lon_.bins, bin % lon_.bins);
                const auto move = [&](std::vector<double>& sums) {
                    sums[first] += first == bin ? 0 : std::exchange(sums[bin], 0);
                };
                move(bins.counts);
                std::ranges::for_each(bins.parts, move);
            }
        }
    }

private:
    [[nodiscard]] std::pair<double, double> parallels(std::uint32_t first_row) const {
        return {bin_edge(lat_, first_row), bin_edge(lat_, std::min(first_row + height_, lat_.bins))};
    }

    [[nodiscard]] std::uint32_t first_column(std::uint32_t pool, std::uint32_t pools) const {
        return (pool * lon_.bins + pools - 1) / pools;
    }

    [[nodiscard]] std::uint32_t pool_of(std::uint32_t row, std::uint32_t column) const {
        const std::uint32_t pools = in_row_[row / height_];
        return row / height_ * height_ * lon_.bins + first_column(column * pools / lon_.bins, pools);
    }

    mining::GridAxis lat_;
    mining::GridAxis lon_;
    std::uint32_t height_;               ///< In bins.
    std::vector<std::uint32_t> in_row_;  ///< How many pools each row of pools has.
};

}  // namespace

std::unique_ptr<MapCells> pooled_cells(const Cells& bins, std::uint64_t rows) {
    // With this many rows to a pool, evenly scattered rows leave one pool in 400 empty.
    constexpr double enough_rows = 6;
    constexpr std::uint32_t fewest_pools_high = 24;
    for (std::uint32_t height = 1;; height += (height + 3) / 4) {
        auto pools = std::make_unique<Pools>(bins, height);
        Cells pooled{.counts = bins.counts};
        pools->pool(pooled);
        const auto filled = std::ranges::count_if(pooled.counts, [](double count) { return count > 0; });
        if (static_cast<double>(rows) >= enough_rows * static_cast<double>(filled) ||
            height * fewest_pools_high >= bins.x.bins) {
            return pools;
        }
    }
}

}  // namespace terascope::viz
