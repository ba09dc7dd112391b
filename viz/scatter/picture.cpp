#include "viz/scatter/picture.hpp"

#include <numeric>

namespace terascope::viz {
namespace {

constexpr std::uint32_t no_bin = ~0U;

/// The bin that each of so many pixels along an axis shows.
std::vector<std::uint32_t> bins_along(const Ruler& ruler, const mining::GridAxis& bins, int pixels) {
    std::vector<std::uint32_t> shown(pixels);
    for (int pixel = 0; pixel < pixels; ++pixel) {
        shown[pixel] = ruler.bin_shown(bins, ruler.axis.position((pixel + 0.5) / pixels)).value_or(no_bin);
    }
    return shown;
}

/// The stretch of an axis, in fractions, that shows one bin.
struct Bar {
    std::uint32_t bin;
    double from;
    double to;
};

std::vector<Bar> bars_along(const Ruler& ruler, const mining::GridAxis& bins, double length) {
    const int samples = std::max(1, static_cast<int>(length * 8));
    std::vector<Bar> bars;
    int sample = 0;
    for (const std::uint32_t bin : bins_along(ruler, bins, samples)) {
        if (bars.empty() || bars.back().bin != bin) {
            bars.push_back({bin, 1.0 * sample / samples, 0});
        }
        bars.back().to = 1.0 * ++sample / samples;
    }
    std::erase_if(bars, [](const Bar& bar) { return bar.bin == no_bin; });
    for (Bar& bar : bars) {
        const double wide = (bar.to - bar.from) * length;
        const double gap = (ruler.axis.categorical() ? wide * 0.2 : (wide > 7 ? 1 : 0)) / length / 2;
        bar = {bar.bin, bar.from + gap, bar.to - gap};
    }
    return bars;
}

/// A bar between two heights, as fractions of `box`. It rises, or runs to the right.
Rect bar_in(Rect box, bool rising, const Bar& bar, double foot, double head) {
    const double depth = rising ? box.height : box.width;
    foot = std::clamp(foot, 0.0, 1.0) * depth;
    head = std::max(std::min(head, 1.0) * depth, 1.0);  // A single row still shows.
    return rising ? Rect::between({box.x + bar.from * box.width, box.bottom() - foot},
                                  {box.x + bar.to * box.width, box.bottom() - head})
                  : Rect::between({box.x + foot, box.bottom() - bar.from * box.height},
                                  {box.x + head, box.bottom() - bar.to * box.height});
}

void draw_marginal(Painter& painter, const Ruler& ruler, Rect box, bool rising, const Layers& layers,
                   Color color, const Theme& theme) {
    const double length = rising ? box.width : box.height;
    const Cells& whole = layers.whole;
    const double tallest = whole.greatest();
    const std::vector<Bar> bars = bars_along(ruler, whole.x, length);
    const auto draw = [&](const Cells& cells, Color fill) {
        for (const Bar& bar : bars) {
            if (const double count = cells.counts[bar.bin]; count > 0) {
                painter.fill(bar_in(box, rising, bar, 0, count / tallest), fill);
            }
        }
    };
    draw(whole, layers.selected ? backdrop_map(theme)(0.6) : color);
    if (layers.selected) {
        draw(*layers.selected, color);
    }
}

std::vector<std::uint32_t> cell_pixels(const Layers& layers, const Shading& shading) {
    const Cells& front = layers.front();
    const double least = layers.whole.least();
    const double decades = std::max(1.0, std::log10(layers.whole.greatest() / least));
    const ColorMap& greys = backdrop_map(shading.theme);
    const auto height = [&](double count) { return std::log10(static_cast<float>(count / least)) / decades; };
    std::vector<std::uint32_t> pixels(front.counts.size());
    for (std::size_t cell = 0; cell < pixels.size(); ++cell) {
        const double count = front.counts[cell];
        const double all = layers.whole.counts[cell];
        if (count <= 0) {
            pixels[cell] = all > 0 ? greys.pixel(height(all)) : 0;
            continue;
        }
        Color color = shading.coloring.by() == Coloring::By::count
                          ? shading.map(count_fraction(shading.counts, count))
                          : shading.coloring.of_cell(front, cell);
        if (shading.coloring.by() == Coloring::By::category) {
            color = mix(shading.theme.background, color, std::clamp(0.6 + 0.6 * height(count), 0.0, 1.0));
        }
        // A preview gives some cells a part of a row.
        pixels[cell] = (count < least ? mix(greys(height(all)), color, count / least) : color).pixel();
    }
    return pixels;
}

}  // namespace

std::pair<std::uint32_t, std::uint32_t> smoothing(const Cells& cells, std::uint64_t rows, Size plot) {
    constexpr double widest_cell = 4;  // Points.
    constexpr double enough_rows = 7;  // In an average cell that has any.
    const Size fine{plot.width / cells.x.bins, plot.height / cells.y.bins};
    const double finest = std::min(fine.width, fine.height);
    std::pair<std::uint32_t, std::uint32_t> factors{1, 1};
    const auto filled = [](const Cells& some) {
        return static_cast<double>(
            std::ranges::count_if(some.counts, [](double count) { return count != 0; }));
    };
    double used = filled(cells);
    for (std::uint32_t factor = 2;
         static_cast<double>(rows) < enough_rows * used && factor * finest <= widest_cell * 1.05;
         factor += 1 + factor / 5) {
        const auto along = [&](double width) {
            return static_cast<std::uint32_t>(std::max(1.0, std::round(factor * finest / width)));
        };
        factors = {along(fine.width), along(fine.height)};
        used = filled(cells.coarsened(factors.first, factors.second));
    }
    return factors;
}

Layers marginal_of(const Layers& layers, const Frame& frame, bool along_x) {
    const Ruler& ruler = along_x ? frame.x : *frame.y;
    const Cells fine = layers.whole.marginal(along_x);
    const double rows =
        std::reduce(fine.counts.begin(), fine.counts.end()) / std::min(1.0, layers.whole.least());
    const double most = std::max(12.0, (along_x ? frame.plot.width : frame.plot.height) / 3);
    const double wanted = std::clamp(3 * std::cbrt(rows), 12.0, most);
    const bool each_shown = ruler.places() <= std::min(3 * wanted, 1.5 * most) || ruler.axis.categorical();
    const auto factor =
        static_cast<std::uint32_t>(each_shown ? 1 : std::max(1.0, std::round(fine.x.bins / wanted)));
    Layers marginal{fine.coarsened(factor, 1)};
    if (layers.selected) {
        marginal.selected = layers.selected->marginal(along_x).coarsened(factor, 1);
    }
    return marginal;
}

void draw_density(Painter& painter, const Frame& frame, const Layers& layers, const Shading& shading,
                  double scale) {
    const Cells& cells = layers.whole;
    const std::vector<std::uint32_t> pixels = cell_pixels(layers, shading);
    Image image(static_cast<int>(std::lround(frame.plot.width * scale)),
                static_cast<int>(std::lround(frame.plot.height * scale)));
    const std::vector<std::uint32_t> columns = bins_along(frame.x, cells.x, image.width);
    const std::vector<std::uint32_t> rows = bins_along(*frame.y, cells.y, image.height);
    for (int y = 0; y < image.height; ++y) {
        const std::uint32_t row = rows[image.height - 1 - y];
        for (int x = 0; x < image.width && row != no_bin; ++x) {
            image.at(x, y) = columns[x] == no_bin ? 0 : pixels[cells.index(columns[x], row)];
        }
    }
    painter.image(image, frame.plot);
}

void draw_marginals(Painter& painter, const Frame& frame, const Layers& layers, Color color,
                    const Theme& theme) {
    if (frame.top.height > 0) {
        draw_marginal(painter, frame.x, frame.top, true, marginal_of(layers, frame, true), color, theme);
        draw_marginal(painter, *frame.y, frame.side, false, marginal_of(layers, frame, false), color, theme);
    }
}

void draw_histogram(Painter& painter, const Frame& frame, const Layers& layers, const Shading& shading) {
    const Cells& front = layers.front();
    const Coloring::By by = shading.coloring.by();
    for (const Bar& bar : bars_along(frame.x, front.x, frame.plot.width)) {
        if (const double all = layers.whole.counts[bar.bin]; layers.selected && all > 0) {
            painter.fill(bar_in(frame.plot, true, bar, 0, count_fraction(shading.counts, all)),
                         backdrop_map(shading.theme)(0.6));
        }
        const double count = front.counts[bar.bin];
        if (count <= 0) {
            continue;
        }
        const double head = count_fraction(shading.counts, count);
        if (by != Coloring::By::category) {
            painter.fill(
                bar_in(frame.plot, true, bar, 0, head),
                by == Coloring::By::mean ? shading.coloring.of_cell(front, bar.bin) : shading.map(0.6));
            continue;
        }
        // Each takes its share of the bar as drawn: stacked on a log scale, the lowest would swell.
        double foot = 0;
        for (std::size_t part = 0; part < front.parts.size(); ++part) {
            if (const double share = front.parts[part][bar.bin] / count * std::clamp(head, 0.0, 1.0);
                share > 0) {
                painter.fill(bar_in(frame.plot, true, bar, foot, foot + share), category_color(part));
                foot += share;
            }
        }
    }
}

}  // namespace terascope::viz
