#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include "viz/paint/color.hpp"
#include "viz/paint/geometry.hpp"
#include "viz/paint/image.hpp"

namespace terascope::viz {

enum class Align : std::uint8_t { start, middle, end };

struct TextStyle {
    Color color;
    double size = 12;  ///< In points.
    bool bold = false;
    Align across = Align::start;  ///< Which part of the text lies at the given place.
    Align down = Align::middle;
    double angle = 0;  ///< Degrees, anticlockwise about that place.
    double width = 0;  ///< If above 0, longer text is cut with an ellipsis, or wrapped.
    bool wrap = false;
    bool keep_end = false;  ///< The ellipsis goes in the middle: long names often differ only at the end.
    bool fixed_pitch = false;
    Color halo{.alpha = 0};  ///< An outline that keeps text readable over a picture.
};

struct Stroke {
    Color color;
    double width = 1;
    bool dashed = false;
};

/// The room that `text` takes before it is turned.
[[nodiscard]] Size measure(std::string_view text, const TextStyle& style);

/// Draws in points on an Image, a PDF or an SVG. Text is UTF-8 and never read as markup. For one
/// thread only.
class Painter {
public:
    enum class Format : std::uint8_t { pdf, svg };
    enum class Filter : std::uint8_t { nearest, smooth };

    /// `image` must outlive the Painter.
    Painter(Image& image, double scale);
    /// The file is whole after `finish`, which throws transport::Error if it could not be written.
    Painter(const std::filesystem::path& path, Format format, Size size);
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    ~Painter();
    void finish();

    /// Pixels to a point; 0 in a PDF or SVG.
    [[nodiscard]] double scale() const noexcept;

    /// On an Image, edges fall on whole pixels.
    void fill(Rect rect, Color color, double radius = 0);
    void outline(Rect rect, const Stroke& stroke, double radius = 0);
    /// On an Image, level and upright lines are kept sharp.
    void line(Point from, Point to, const Stroke& stroke);
    /// A point that is not finite lifts the pen.
    void polyline(std::span<const Point> points, const Stroke& stroke, bool closed = false);
    void polygon(std::span<const Point> points, Color color);
    void discs(std::span<const Point> centres, double radius, Color color);
    void disc(Point centre, double radius, Color color) { discs({&centre, 1}, radius, color); }
    void circle(Point centre, double radius, const Stroke& stroke);
    /// Stretches `image` over `rect`.
    void image(const Image& image, Rect rect, Filter filter = Filter::nearest);
    Size text(Point at, std::string_view text, const TextStyle& style);
    /// Aligned within `box`, and no wider.
    Size text_in(Rect box, std::string_view text, TextStyle style);

    /// While it lives, drawing is cut to a rectangle and, if asked, measured from its corner.
    class [[nodiscard]] Clip {
    public:
        Clip(Painter& painter, Rect rect, bool move_origin = false);
        Clip(const Clip&) = delete;
        Clip& operator=(const Clip&) = delete;
        ~Clip();

    private:
        Painter& painter_;
    };

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace terascope::viz
