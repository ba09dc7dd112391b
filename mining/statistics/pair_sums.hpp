#pragma once

#include <cmath>
#include <cstdint>

namespace terascope::mining {

/// Weighted sums of one variable about an origin that lies among its values. Raw squares would
/// cancel on timestamps; so would a running mean, which a double holds only to 1e-7 at 1e9.
struct ShiftedSums {
    double origin = 0;
    double sum = 0;      ///< Of w (x - origin).
    double squares = 0;  ///< Of w (x - origin)².

    /// Sum of w (x - mean)².
    [[nodiscard]] double spread(double weight) const noexcept { return squares - sum * sum / weight; }

    /// Whether over `1 - share` of the squares is lost in taking the spread.
    [[nodiscard]] bool cancels(double weight, double share) const noexcept {
        return std::abs(squares * weight - sum * sum) < share * std::abs(squares * weight);
    }

    void serialize(auto& archive) { archive(origin, sum, squares); }
};

/// All that Pearson's r needs, over the rows where both columns are finite.
struct PairSums {
    std::uint64_t count = 0;
    double weight = 0;  ///< The count, if rows have no weights.
    ShiftedSums x;
    ShiftedSums y;
    double products = 0;  ///< Of w (x - x.origin) (y - y.origin).

    /// With d = old origin - new origin, Σw(u + d) = Σwu + dΣw, and the squares and products follow.
    void move_origins(double to_x, double to_y) noexcept {
        const double dx = x.origin - to_x;
        const double dy = y.origin - to_y;
        const double sum_x = x.sum + dx * weight;
        const double sum_y = y.sum + dy * weight;
        products += dx * y.sum + dy * sum_x;
        x = {to_x, sum_x, x.squares + dx * (x.sum + sum_x)};
        y = {to_y, sum_y, y.squares + dy * (y.sum + sum_y)};
    }

    /// The origins meet in proportion to the weights, so they stay near the means.
    void merge(PairSums other) noexcept {
        if (count == 0 || other.count == 0) {
            *this = count == 0 ? other : *this;
            return;
        }
        const double pull =
            other.weight == 0 ? 0 : std::abs(other.weight) / (std::abs(weight) + std::abs(other.weight));
        move_origins(x.origin + pull * (other.x.origin - x.origin),
                     y.origin + pull * (other.y.origin - y.origin));
        other.move_origins(x.origin, y.origin);
        count += other.count;
        weight += other.weight;
        x = {x.origin, x.sum + other.x.sum, x.squares + other.x.squares};
        y = {y.origin, y.sum + other.y.sum, y.squares + other.y.squares};
        products += other.products;
    }

    /// NaN if either column is constant. It is rounded to 12 decimals, which is below its accuracy,
    /// so that the order of adding does not reorder pairs whose r is the same.
    [[nodiscard]] double correlation() const noexcept {
        constexpr double rounding_noise = 1e-12;
        const double spread_x = x.spread(weight);
        const double spread_y = y.spread(weight);
        if (!(spread_x > rounding_noise * std::abs(x.squares) &&
              spread_y > rounding_noise * std::abs(y.squares))) {
            return std::nan("");
        }
        const double r = (products - x.sum * y.sum / weight) / std::sqrt(spread_x) / std::sqrt(spread_y);
        return std::fmin(1.0, std::fmax(-1.0, std::round(r * 1e12) / 1e12)) + 0.0;
    }

    void serialize(auto& archive) { archive(count, weight, x, y, products); }
};

}  // namespace terascope::mining
