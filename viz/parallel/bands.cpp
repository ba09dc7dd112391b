#include "viz/parallel/bands.hpp"

namespace terascope::viz {
namespace {

/// Of the place of a category, or of one of a few numbers, the share that its band takes.
constexpr double category_band = 0.6;

/// The rows of one cell: their middle height at the left axis, and how far they rise to the right one.
struct Strand {
    float start;
    float rise;
    double amount;
};

double band_thickness(const Axis& axis, const mining::GridAxis& bins, int height) {
    const double bin = bin_width(bins) / (axis.high - axis.low) * height;
    return (axis.categorical() && bin_width(bins) == 1) || bins.bins <= 12 ? bin * category_band : bin;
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

/// Fills the column of pixels a share `t` of the way across. Each strand adds a step up at its lower
/// edge and one down at its upper, and a running sum does the rest. Neighbouring strands meet exactly,
/// so columns that rise together show no ripple.
void spread(std::span<const Strand> strands, double thickness, float t, std::span<double> column,
            std::vector<double>& steps) {
    steps.assign(column.size() + 2, 0.0);
    const auto top = static_cast<float>(column.size());
    const auto half = static_cast<float>(thickness / 2);
    const auto add_step = [&](float edge, double amount) {
        edge = std::clamp(edge, 0.0F, top);
        const auto pixel = static_cast<int>(edge);
        const double later = amount * (edge - static_cast<float>(pixel));
        steps[pixel] += amount - later;
        steps[pixel + 1] += later;
    };
    double size = 0;
    for (const Strand& strand : strands) {
        const float middle = strand.start + t * strand.rise;
        add_step(middle - half, strand.amount);
        add_step(middle + half, -strand.amount);
        size += std::abs(strand.amount);
    }
    double level = 0;
    for (std::size_t pixel = 0; pixel < column.size(); ++pixel) {
        level += steps[pixel];
        column[pixel] = std::abs(level) > 1e-13 * size ? level * (1 / thickness) : 0;  // Empty stays empty.
    }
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
                spread(strands, std::lerp(left_bin, right_bin, double{t}), t,
                       std::span(pixels).subspan(x * height, height), scratch);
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
    // A PDF viewer blends wholly clear pixels into their neighbours as black.
    Image image(static_cast<int>(density.x.bins), static_cast<int>(density.y.bins),
                shading.theme.background.faded(1.0 / 255).pixel());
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

ColorMap band_colors(const ColorMap& map, double faintest) {
    return ColorMap([&](double at) {
        const double level = std::pow(at, 0.7);
        return map(level).faded(std::min(1.0, faintest + 5 * level));
    });
}

}  // namespace terascope::viz
