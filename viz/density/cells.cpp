#include "viz/density/cells.hpp"

#include <algorithm>
#include <limits>

namespace terascope::viz {
namespace {

mining::GridAxis joined_bins(mining::GridAxis axis, std::uint32_t factor) {
    const std::uint32_t bins = (axis.bins + factor - 1) / factor;
    axis.high = bin_edge(axis, bins * factor);
    axis.bins = bins;
    return axis;
}

/// For each bin of `fine`, the bin of `coarse` that is nearest to its centre.
std::vector<std::uint32_t> bins_within(const mining::GridAxis& fine, const mining::GridAxis& coarse) {
    std::vector<std::uint32_t> bins(fine.bins);
    for (std::uint32_t bin = 0; bin < fine.bins; ++bin) {
        bins[bin] =
            bin_at(coarse, std::clamp(bin_edge(fine, bin + 0.5), coarse.low, coarse.high)).value_or(0);
    }
    return bins;
}

/// For each coarse bin, the width of the fine bins that `within` gives it over its own.
std::vector<double> coverage(const std::vector<std::uint32_t>& within, const mining::GridAxis& fine,
                             const mining::GridAxis& coarse, bool continuous) {
    std::vector<double> covered(coarse.bins, continuous ? 0 : 1);
    for (const std::uint32_t bin : within) {
        covered[bin] += continuous ? bin_width(fine) / bin_width(coarse) : 0;
    }
    return covered;
}

/// Which cell of a coarser grid each cell of a finer one lies in.
struct Nesting {
    Nesting(const Cells& fine, const mining::GridAxis& x, const mining::GridAxis& y)
        : columns(bins_within(fine.x, x)),
          rows(bins_within(fine.y, y)),
          height(y.bins),
          size(height * x.bins) {}

    [[nodiscard]] std::vector<double> summed(const std::vector<double>& fine) const {
        std::vector<double> sums(size);
        const double* value = fine.data();
        for (const std::size_t column : columns) {
            for (const std::size_t row : rows) {
                sums[column * height + row] += *value++;
            }
        }
        return sums;
    }

    [[nodiscard]] std::vector<double> scaled(std::vector<double> fine,
                                             const std::vector<double>& factors) const {
        double* value = fine.data();
        for (const std::size_t column : columns) {
            for (const std::size_t row : rows) {
                *value++ *= factors[column * height + row];
            }
        }
        return fine;
    }

    std::vector<std::uint32_t> columns;
    std::vector<std::uint32_t> rows;
    std::size_t height;
    std::size_t size;
};

}  // namespace

std::optional<std::uint32_t> bin_at(const mining::GridAxis& axis, double position) noexcept {
    if (position >= axis.low && position <= axis.high) {
        return std::min(static_cast<std::uint32_t>((position - axis.low) / bin_width(axis)), axis.bins - 1);
    }
    return std::nullopt;
}

std::optional<std::size_t> Cells::index_at(double at_x, double at_y) const noexcept {
    const auto column = bin_at(x, at_x);
    const auto row = bin_at(y, at_y);
    return column && row ? std::optional(index(*column, *row)) : std::nullopt;
}

double Cells::greatest() const noexcept {
    double most = 0;
    for (const double count : counts) {
        most = std::max(most, count);
    }
    return most;
}

double Cells::least() const noexcept {
    double fewest = std::numeric_limits<double>::infinity();
    for (const double count : counts) {
        fewest = count > 0 ? std::min(fewest, count) : fewest;
    }
    return fewest;
}

Cells Cells::coarsened(std::uint32_t across, std::uint32_t up) const {
    return over({joined_bins(x, across), joined_bins(y, up)});
}

Cells Cells::over(const Cells& whole) const {
    const auto nests = [](const mining::GridAxis& fine, const mining::GridAxis& coarse) {
        return fine.low == coarse.low && bin_width(fine) <= bin_width(coarse) * (1 + 1e-9);
    };
    if (!whole.counts.empty() && !(nests(x, whole.x) && nests(y, whole.y))) {  // One is from before a zoom.
        return whole.part_given({.axes = {x, y}, .counts = counts});
    }
    Cells coarse{whole.x, whole.y};
    const Nesting nesting(*this, coarse.x, coarse.y);
    coarse.counts = nesting.summed(counts);
    for (const std::vector<double>& part : parts) {
        coarse.parts.push_back(nesting.summed(part));
    }
    return coarse;
}

Cells Cells::marginal(bool along_x) const {
    Cells sums = along_x ? coarsened(1, y.bins) : coarsened(x.bins, 1);
    return {.x = along_x ? x : y, .counts = std::move(sums.counts), .parts = std::move(sums.parts)};
}

Cells Cells::part_given(const mining::Grid& coarse, std::pair<bool, bool> continuous) const {
    const mining::GridAxis& coarse_y = coarse.axes.size() > 1 ? coarse.axes[1] : y;
    const Nesting nesting(*this, coarse.axes.front(), coarse_y);
    const std::vector<double> across = coverage(nesting.columns, x, coarse.axes.front(), continuous.first);
    const std::vector<double> up = coverage(nesting.rows, y, coarse_y, continuous.second);
    std::vector<double> shares = nesting.summed(counts);
    for (std::size_t cell = 0; cell < shares.size(); ++cell) {
        const double count = coarse.counts[cell] * across[cell / up.size()] * up[cell % up.size()];
        shares[cell] = shares[cell] > 0 ? std::clamp(count / shares[cell], 0.0, 1.0) : 0;
    }
    Cells part{x, y, nesting.scaled(counts, shares)};
    for (const std::vector<double>& sums : parts) {
        part.parts.push_back(nesting.scaled(sums, shares));
    }
    return part;
}

}  // namespace terascope::viz
