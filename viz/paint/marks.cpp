#include "viz/paint/marks.hpp"

#include <array>

namespace terascope::viz {
namespace {

/// A clear sheet of pixels over part of a picture.
class Sheet {
public:
    Sheet(Rect clip, double scale)
        : scale_(scale),
          corner_{std::round(clip.x * scale), std::round(clip.y * scale)},
          image_(static_cast<int>(std::round(clip.right() * scale) - corner_.x),
                 static_cast<int>(std::round(clip.bottom() * scale) - corner_.y)) {}

    void add(const Dot& dot, double radius) {
        const Point centre = dot.at * scale_ - corner_;
        const double reach = radius * scale_ + 0.5;
        const std::uint32_t pixel = dot.color.pixel();
        const auto [top, bottom] = covered(centre.y - reach, centre.y + reach, image_.height);
        const auto [left, right] = covered(centre.x - reach, centre.x + reach, image_.width);
        for (int y = top; y < bottom; ++y) {
            for (int x = left; x < right; ++x) {
                const Point offset = Point{x + 0.5, y + 0.5} - centre;
                blend(image_.at(x, y), pixel, reach - std::sqrt(offset.x * offset.x + offset.y * offset.y));
            }
        }
    }

    /// Walks along the longer direction, and covers a short run across it at each pixel.
    void add(const Segment& segment, double width) {
        Point from = segment.from * scale_ - corner_;
        Point to = segment.to * scale_ - corner_;
        const bool steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
        if (steep) {
            from = {from.y, from.x};
            to = {to.y, to.x};
        }
        if (from.x == to.x) {
            return;
        }
        const double slope = (to.y - from.y) / (to.x - from.x);
        const double half = width * scale_ * std::sqrt(1 + slope * slope) / 2;
        const std::uint32_t pixel = segment.color.pixel();
        const auto [first, last] =
            covered(std::round(std::min(from.x, to.x)), std::round(std::max(from.x, to.x)),
                    steep ? image_.height : image_.width);
        for (int along = first; along < last; ++along) {
            const double middle = from.y + (along + 0.5 - from.x) * slope;
            const auto [low, high] =
                covered(middle - half, middle + half, steep ? image_.width : image_.height);
            for (int across = low; across < high; ++across) {
                blend(steep ? image_.at(across, along) : image_.at(along, across), pixel,
                      std::min(across + 1.0, middle + half) - std::max(across + 0.0, middle - half));
            }
        }
    }

    [[nodiscard]] const Image& image() const noexcept { return image_; }

private:
    /// The pixels, of `count`, that a stretch touches.
    static std::pair<int, int> covered(double from, double to, int count) {
        return {static_cast<int>(std::clamp(from, 0.0, count + 0.0)),
                static_cast<int>(std::clamp(to + 0.999, 0.0, count + 0.0))};
    }

    static void blend(std::uint32_t& under, std::uint32_t over, double cover) {
        const auto scaled = [](std::uint32_t pixel, std::uint32_t of_256) {
            constexpr std::uint32_t alternate = 0x00ff00ff;
            return ((pixel & alternate) * of_256 >> 8U & alternate) |
                   ((pixel >> 8U & alternate) * of_256 & ~alternate);
        };
        over = scaled(over, static_cast<std::uint32_t>(std::clamp(cover, 0.0, 1.0) * 256));
        under = over + scaled(under, 256 - (over >> 24U));
    }

    double scale_;
    Point corner_;
    Image image_;
};

bool is_finite(const Dot& dot) {
    return std::isfinite(dot.at.x + dot.at.y);
}
bool is_finite(const Segment& segment) {
    return std::isfinite(segment.from.x + segment.from.y + segment.to.x + segment.to.y);
}

void draw_shape(Painter& painter, const Dot& dot, double radius) {
    painter.disc(dot.at, radius, dot.color);
}
void draw_shape(Painter& painter, const Segment& segment, double width) {
    painter.polyline(std::array{segment.from, segment.to}, {segment.color, width});
}

template <typename Mark>
void draw_marks(Painter& painter, Rect clip, std::span<const Mark> marks, double size) {
    const Painter::Clip cut(painter, clip);
    Sheet sheet(clip, painter.scale());
    for (const Mark& mark : marks) {
        if (is_finite(mark)) {
            painter.scale() > 0 ? sheet.add(mark, size) : draw_shape(painter, mark, size);
        }
    }
    painter.image(sheet.image(), clip);
}

}  // namespace

void draw_dots(Painter& painter, Rect clip, std::span<const Dot> dots, double radius) {
    draw_marks(painter, clip, dots, radius);
}

void draw_segments(Painter& painter, Rect clip, std::span<const Segment> segments, double width) {
    draw_marks(painter, clip, segments, width);
}

}  // namespace terascope::viz
