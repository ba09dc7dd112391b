#include "viz/parallel/bands.hpp"

namespace terascope::viz {
namespace {

/// Of a category's place on its axis, the share that its band takes.
constexpr double category_band = 0.6;

/// The rows of one cell: their middle height at the left axis, and how far they rise to the right one.
struct Strand {
    float start;
    float rise;
    double amount;
};

double band_thickness(const Axis& axis, const mining::GridAxis& bins, int height) {
    const double bin = bin_width(bins) / (axis.high - axis.low) * height;
    return axis.categorical() && bin_width(bins) == 1 ? bin * category_band : bin;
}

std::vector<Strand> strands_of(const Axis& left, const Axis& right, const Cells& cells,
                               const std::vector<double>& amounts, int height) {
    std::vector<Strand> strands;
    for (std::uint32_t column = 0; column < cells.x.bins; ++column) {
        const double start = left.fraction(bin_edge(cells.x, column + 0.5)) * height;
        for (std::uint32_t row = 0; row < cells.y.bins; ++row) {
            if (const double amount = amounts[cells.index(column, row)]; amount != 0) {
                const double end = right.fraction(bin_edge(cells.y, row + 0.5)) * height;
                strands.push_back({static_cast<float>(start), static_cast<float>(end - start), amount});
            }
        }
    }
    return strands;
}

/// Replaces each value by the mean over `width` pixels around it. An empty stretch stays exactly 0.
void box_blur(std::span<double> values, double width, std::vector<double>& sums) {
    if (width <= 1) {
        return;
    }
    const double reach = std::min(width / 2 - 0.5, static_cast<double>(values.size()));
    const auto whole = static_cast<std::size_t>(reach);
    const double rest = reach - static_cast<double>(whole);
    sums.assign(whole + 2, 0.0);
    sums.resize(values.size() + 2 * whole + 3);
    double total = 0;
    for (std::size_t index = 0; index + whole + 2 < sums.size(); ++index) {
        sums[index + whole + 2] = total += index < values.size() ? values[index] : 0;
    }
    for (std::size_t index = 0; index < values.size(); ++index) {
        const double inner = sums[index + 2 * whole + 2] - sums[index + 1];
        const double outer = sums[index + 2 * whole + 3] - sums[index];
        values[index] = (inner + rest * (outer - inner)) * (1 / width);
    }
}

/// A share t of the way across, a line is at (1 − t) a + t b. With a and b even over their bins, that is
/// the middle line blurred by a box of (1 − t) times the left bin, and then by one of t times the right.
void spread(std::span<const Strand> strands, double left_bin, double right_bin, float t,
            std::span<double> column, std::vector<double>& scratch) {
    const auto top = static_cast<float>(column.size());
    for (const Strand& strand : strands) {
        const float middle = strand.start + t * strand.rise;
        if (middle >= 0 && middle <= top) {
            const float place = std::clamp(middle - 0.5F, 0.0F, top - 1.001F);
            const auto below = static_cast<int>(place);
            const double upper = strand.amount * (place - static_cast<float>(below));
            column[below] += strand.amount - upper;
            column[below + 1] += upper;
        }
    }
    box_blur(column, (1 - t) * left_bin, scratch);
    box_blur(column, t * right_bin, scratch);
}

}  // namespace

Cells band_density(std::span<const Axis> axes, std::span<const Cells> pairs, int width, int height) {
    Cells density{.x = {.bins = static_cast<std::uint32_t>(width), .low = 0, .high = 1},
                  .y = {.bins = static_cast<std::uint32_t>(height), .low = 0, .high = 1},
                  .counts = std::vector<double>(static_cast<std::size_t>(width) * height)};
    density.parts.assign(pairs.front().parts.size(), density.counts);
    const double gap = width / static_cast<double>(pairs.size());
    std::vector<double> scratch;
    for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
        const Cells& cells = pairs[pair];
        const double left_bin = band_thickness(axes[pair], cells.x, height);
        const double right_bin = band_thickness(axes[pair + 1], cells.y, height);
        const auto fill = [&](const std::vector<double>& amounts, std::vector<double>& pixels) {
            std::vector<Strand> strands = strands_of(axes[pair], axes[pair + 1], cells, amounts, height);
            for (Strand& strand : strands) {
                strand.amount *= height / 100.0;
            }
            const double from = gap * static_cast<double>(pair);
            for (auto x = std::lround(from); x < std::min<long>(std::lround(from + gap), width); ++x) {
                const auto t = static_cast<float>((static_cast<double>(x) + 0.5 - from) / gap);
                spread(strands, left_bin, right_bin, t, std::span(pixels).subspan(x * height, height),
                       scratch);
            }
        };
        fill(cells.counts, density.counts);
        for (std::size_t part = 0; part < cells.parts.size(); ++part) {
            fill(cells.parts[part], density.parts[part]);
        }
    }
    return density;
}

Axis band_scale(const Settings& settings, const Cells& density, bool weighted) {
    // A column that is nearly constant piles its rows into a thin peak, which must not pale the rest.
    constexpr std::size_t stride = 13;
    std::vector<double> some{0};
    for (std::size_t pixel = 0; pixel < density.counts.size(); pixel += stride) {
        if (density.counts[pixel] > 0) {
            some.push_back(density.counts[pixel]);
        }
    }
    const auto high = some.end() - 1 - std::ssize(some) / 150;
    std::ranges::nth_element(some, high);
    return count_axis(settings, std::string(weighted ? "Weight" : "Rows") + " per 1% of height", *high / 100,
                      *high, false);
}

Image band_image(const Cells& density, const Shading& shading) {
    Image image(static_cast<int>(density.x.bins), static_cast<int>(density.y.bins));
    const bool by_count = shading.coloring.by() == Coloring::By::count;
    for (int x = 0; x < image.width; ++x) {
        for (int y = 0; y < image.height; ++y) {
            const std::size_t pixel = density.index(x, y);
            if (const double count = density.counts[pixel]; count > 0) {
                const double level = count_fraction(shading.counts, count);
                image.at(x, image.height - 1 - y) =
                    by_count ? shading.map.pixel(level)
                             : shading.coloring.of_cell(density, pixel)
                                   .faded(0.1 + 0.9 * std::sqrt(std::clamp(2 * level, 0.0, 1.0)))
                                   .pixel();
            }
        }
    }
    return image;
}

ColorMap band_colors(const ColorMap& map) {
    return ColorMap([&](double at) {
        const double level = std::pow(at, 0.7);
        return map(level).faded(std::min(1.0, 0.28 + 5 * level));
    });
}

}  // namespace terascope::viz
