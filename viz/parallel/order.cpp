#include "viz/parallel/order.hpp"

#include <utility>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace terascope::viz {
namespace {

using Path = std::vector<std::size_t>;

/// Held and Karp: the best path through a set that ends at a column extends the best through the rest.
Path exact_path(const Relations& strengths) {
    const std::size_t count = strengths.size();
    std::vector<double> best(count << count);  // At [set * count + end].
    const auto best_before = [&](std::size_t rest, const std::vector<double>& to_end) {
        std::pair<double, std::size_t> found{-1, 0};
        for (std::size_t left = rest; left != 0; left &= left - 1) {
            const auto before = static_cast<std::size_t>(std::countr_zero(left));
            found = std::max(found, {best[rest * count + before] + to_end[before], before});
        }
        return found;
    };
    const std::size_t all = (std::size_t{1} << count) - 1;
    for (std::size_t set = 1; set <= all; ++set) {
        for (std::size_t left = std::has_single_bit(set) ? 0 : set; left != 0; left &= left - 1) {
            const auto end = static_cast<std::size_t>(std::countr_zero(left));
            best[set * count + end] = best_before(set ^ (std::size_t{1} << end), strengths[end]).first;
        }
    }
    Path path;
    const std::vector<double> nothing(count);
    for (std::size_t rest = all; rest != 0; rest ^= std::size_t{1} << path.back()) {
        path.push_back(best_before(rest, path.empty() ? nothing : strengths[path.back()]).second);
    }
    return path;
}

Path greedy_path(const Relations& strengths, std::size_t start) {
    Path path(strengths.size());
    std::iota(path.begin(), path.end(), 0);
    std::swap(path[0], path[start]);
    for (auto next = path.begin() + 1; next != path.end(); ++next) {
        std::iter_swap(next, std::ranges::max_element(next, path.end(), {}, [&](std::size_t column) {
                           return strengths[next[-1]][column];
                       }));
    }
    return path;
}

/// Reverses stretches (2-opt) and swaps neighbouring ones (Or-opt) while that gains anything.
void improve(const Relations& strengths, Path& path) {
    constexpr double least_gain = 1e-12;
    const auto size = std::ssize(path);
    const auto link = [&](std::ptrdiff_t a, std::ptrdiff_t b) {
        return std::min(a, b) < 0 || std::max(a, b) >= size ? 0 : strengths[path[a]][path[b]];
    };
    const auto rearrange = [&](std::ptrdiff_t from, std::ptrdiff_t to) {
        const double ends = link(from - 1, from) + link(to - 1, to);
        if (link(from - 1, to - 1) + link(from, to) > ends + least_gain) {
            std::reverse(path.begin() + from, path.begin() + to);
            return true;
        }
        for (std::ptrdiff_t middle = from + 1; middle < to; ++middle) {
            if (link(from - 1, middle) + link(to - 1, from) + link(middle - 1, to) >
                ends + link(middle - 1, middle) + least_gain) {
                std::rotate(path.begin() + from, path.begin() + middle, path.begin() + to);
                return true;
            }
        }
        return false;
    };
    for (bool gained = true; std::exchange(gained, false);) {
        for (std::ptrdiff_t from = 0; from < size; ++from) {
            for (std::ptrdiff_t to = from + 2; to <= size; ++to) {
                gained = rearrange(from, to) || gained;
            }
        }
    }
}

Path good_path(const Relations& strengths) {
    constexpr std::size_t starts = 12;
    std::pair<double, Path> best{-1, {}};
    for (std::size_t start = 0; start < starts; ++start) {
        Path path = greedy_path(strengths, start * strengths.size() / starts);
        improve(strengths, path);
        double total = 0;
        for (std::size_t place = 1; place < path.size(); ++place) {
            total += strengths[path[place - 1]][path[place]];
        }
        best = std::max(best, {total, std::move(path)});
    }
    return best.second;
}

}  // namespace

std::vector<std::size_t> best_order(const Relations& relations) {
    Relations strengths = relations;
    for (std::vector<double>& row : strengths) {
        // Rounded, so that the last digits of r, which vary with the order of the blocks, break no ties.
        std::ranges::transform(row, row.begin(),
                               [](double r) { return std::isnan(r) ? 0 : std::round(std::abs(r) * 0x1p24); });
    }
    Path path = strengths.size() <= most_axes_ordered_exactly ? exact_path(strengths) : good_path(strengths);
    if (!path.empty() && path.back() < path.front()) {
        std::ranges::reverse(path);
    }
    return path;
}

std::vector<bool> untangling_flips(const Relations& relations, const std::vector<std::size_t>& order,
                                   const std::vector<bool>& forced) {
    constexpr double weakest = 0.1;  // A flip for less would surprise, and untangle nothing.
    std::vector<bool> flips(order.size());
    const auto relation = [&](std::size_t place) { return relations[order[place - 1]][order[place]]; };
    for (std::size_t first = 0, last = 1; first < order.size(); first = last++) {
        for (; last < order.size() && std::abs(relation(last)) >= weakest; ++last) {
            flips[last] = flips[last - 1] != (relation(last) < 0);
        }
        // A run of related axes is as untangled the other way up.
        int votes = 0;
        for (std::size_t place = first; place < last; ++place) {
            votes += (flips[place] ? 1 : -1) * (forced[order[place]] ? -static_cast<int>(order.size()) : 1);
        }
        for (std::size_t place = first; place < last; ++place) {
            flips[place] = forced[order[place]] || flips[place] != (votes > 0);
        }
    }
    return flips;
}

double association(const mining::Grid& table) {
    std::vector<double> across(table.axes[0].bins);
    std::vector<double> up(table.axes[1].bins);
    for (std::size_t cell = 0; cell < table.counts.size(); ++cell) {
        across[cell / up.size()] += table.counts[cell];
        up[cell % up.size()] += table.counts[cell];
    }
    double phi_squared = -1;
    for (std::size_t cell = 0; cell < table.counts.size(); ++cell) {
        if (const double count = table.counts[cell]; count > 0) {
            phi_squared += count * count / (across[cell / up.size()] * up[cell % up.size()]);
        }
    }
    const auto freedom = [](const std::vector<double>& totals) {
        return static_cast<double>(std::ranges::count_if(totals, [](double total) { return total > 0; })) - 1;
    };
    const double rows = static_cast<double>(table.binned) - 1;
    const double fewer = std::min(freedom(across), freedom(up));
    const double squared =
        (phi_squared - freedom(across) * freedom(up) / rows) / (fewer - fewer * fewer / rows);
    return fewer > 0 && fewer < rows ? std::sqrt(std::clamp(squared, 0.0, 1.0)) : 0;
}

double trend(const mining::Grid& table) {
    const auto sum = [&](const auto& term) {
        double total = 0;
        const double* count = table.counts.data();
        for (std::uint32_t x = 0; x < table.axes[0].bins; ++x) {
            for (std::uint32_t y = 0; y < table.axes[1].bins; ++y) {
                total += *count++ * term(x, y);
            }
        }
        return total;
    };
    const double rows = std::reduce(table.counts.begin(), table.counts.end());
    const double mean_x = sum([](double x, double /*y*/) { return x; }) / rows;
    const double mean_y = sum([](double /*x*/, double y) { return y; }) / rows;
    return sum([&](double x, double y) { return (x - mean_x) * (y - mean_y); }) /
           std::sqrt(sum([&](double x, double /*y*/) { return (x - mean_x) * (x - mean_x); }) *
                     sum([&](double /*x*/, double y) { return (y - mean_y) * (y - mean_y); }));
}

}  // namespace terascope::viz
