#include "tests/support/reference.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace terascope::test {

Reference::Reference(const Doubles& x, const Doubles& y, const Doubles& weights)
    : min_x(NAN), max_x(NAN), mean_x(NAN), deviation_x(NAN), r(NAN) {
    const auto weight = [&](std::size_t row) -> long double { return weights.empty() ? 1 : weights[row]; };
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < x.size(); ++row) {
        if (std::isfinite(x[row]) && std::isfinite(y[row]) && std::isfinite(weight(row))) {
            rows.push_back(row);
            min_x = std::fmin(min_x, x[row]);
            max_x = std::fmax(max_x, x[row]);
        }
    }
    count = rows.size();
    if (count == 0) {
        return;
    }
    const auto sum = [&](const auto& term) {
        return std::accumulate(rows.begin(), rows.end(), 0.0L, [&](long double total, std::size_t row) {
            return total + weight(row) * term(row);
        });
    };
    const long double total = sum([](std::size_t) { return 1; });
    const auto centred = [&](const Doubles& values) {
        const long double first = values[rows.front()];
        const long double mean = sum([&](std::size_t row) { return values[row] - first; }) / total;
        return [&values, first, mean](std::size_t row) { return values[row] - first - mean; };
    };
    const auto u = centred(x);
    const auto v = centred(y);
    const long double uu = sum([&](std::size_t row) { return u(row) * u(row); });
    const long double vv = sum([&](std::size_t row) { return v(row) * v(row); });
    mean_x = static_cast<double>(x[rows.front()] - u(rows.front()));
    if (count > 1) {
        deviation_x = static_cast<double>(std::sqrt(uu / (total - sum(weight) / total)));
    }
    if (uu > 0 && vv > 0) {
        r = static_cast<double>(sum([&](std::size_t row) { return u(row) * v(row); }) / std::sqrt(uu * vv));
    }
}

std::optional<std::size_t> reference_bin(double value, double low, double high, std::size_t bins) {
    if (!(value >= low && value <= high)) {
        return std::nullopt;
    }
    const double step = (high - low) / static_cast<double>(bins);
    std::size_t first = 0;
    for (std::size_t end = bins; end - first > 1;) {
        const std::size_t middle = (first + end) / 2;
        (static_cast<double>(middle) * step + low <= value ? first : end) = middle;
    }
    return first;
}

double reference_information(const Doubles& histogram, std::size_t bins) {
    const double total = std::accumulate(histogram.begin(), histogram.end(), 0.0);
    Doubles x(bins);
    Doubles y(bins);
    for (std::size_t cell = 0; cell < histogram.size(); ++cell) {
        x[cell / bins] += histogram[cell] / total;
        y[cell % bins] += histogram[cell] / total;
    }
    double bits = total > 0 ? 0 : NAN;
    for (std::size_t cell = 0; cell < histogram.size(); ++cell) {
        const double share = histogram[cell] / total;
        bits += share > 0 ? share * std::log2(share / x[cell / bins] / y[cell % bins]) : 0;
    }
    return bits;
}

Doubles reference_ranks(const Doubles& values) {
    Doubles sorted;
    std::copy_if(values.begin(), values.end(), std::back_inserter(sorted),
                 [](double value) { return std::isfinite(value); });
    std::sort(sorted.begin(), sorted.end());
    Doubles ranks;
    for (const double value : values) {
        const auto [first, end] = std::equal_range(sorted.begin(), sorted.end(), value);
        ranks.push_back(std::isfinite(value)
                            ? static_cast<double>((first - sorted.begin()) + (end - sorted.begin())) / 2
                            : NAN);
    }
    return ranks;
}

bool close(double a, double b, double tolerance) {
    return (std::isnan(a) && std::isnan(b)) || std::abs(a - b) <= tolerance;
}

}  // namespace terascope::test
