#include "viz/paint/painter.hpp"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <pango/pangocairo.h>

#include <array>
#include <map>
#include <numbers>
#include <tuple>

#include "transport/support/error.hpp"

namespace terascope::viz {

template <auto release>
struct Releases {
    void operator()(auto* object) const { release(object); }
};
using Surface = std::unique_ptr<cairo_surface_t, Releases<cairo_surface_destroy>>;
using Layout = std::unique_ptr<PangoLayout, Releases<g_object_unref>>;

namespace {

constexpr double quarter_turn = std::numbers::pi / 2;

Surface surface_over(const Image& image) {
    auto* bytes = reinterpret_cast<unsigned char*>(const_cast<std::uint32_t*>(image.pixels.data()));
    return Surface(cairo_image_surface_create_for_data(bytes, CAIRO_FORMAT_ARGB32, image.width, image.height,
                                                       image.width * 4));
}

/// Unhinted, so that text takes the same room at every scale and in every format.
PangoContext* font_context() {
    static PangoContext* const context = [] {
        PangoContext* made = pango_font_map_create_context(pango_cairo_font_map_get_default());
        cairo_font_options_t* options = cairo_font_options_create();
        cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
        cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
        cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
        pango_cairo_context_set_font_options(made, options);
        cairo_font_options_destroy(options);
        return made;
    }();
    return context;
}

bool has_centred_lines(const TextStyle& style) {
    return style.wrap && style.across == Align::middle && !style.fixed_pitch;
}

Layout shape(std::string_view text, const TextStyle& style) {
    Layout layout(pango_layout_new(font_context()));
    PangoFontDescription* font = pango_font_description_new();
    pango_font_description_set_family(font,
                                      style.fixed_pitch ? "DejaVu Sans Mono,monospace" : "Inter,sans-serif");
    pango_font_description_set_weight(font, style.bold ? PANGO_WEIGHT_SEMIBOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(font, style.size * PANGO_SCALE);
    pango_layout_set_font_description(layout.get(), font);
    pango_font_description_free(font);
    const std::unique_ptr<char, Releases<g_free>> valid(
        g_utf8_make_valid(text.empty() ? "" : text.data(), std::ssize(text)));
    pango_layout_set_text(layout.get(), valid.get(), -1);
    if (style.width > 0) {
        pango_layout_set_width(layout.get(), static_cast<int>(style.width) * PANGO_SCALE);
        pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
        pango_layout_set_alignment(layout.get(),
                                   has_centred_lines(style) ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT);
        const PangoEllipsizeMode cut = style.keep_end ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_END;
        pango_layout_set_ellipsize(layout.get(), style.wrap ? PANGO_ELLIPSIZE_NONE : cut);
        pango_layout_set_single_paragraph_mode(layout.get(), style.wrap ? FALSE : TRUE);
    }
    return layout;
}

/// Shaping costs more than drawing, and most text is the same from frame to frame.
PangoLayout* layout_for(std::string_view text, const TextStyle& style) {
    constexpr std::size_t most_kept = 2000;
    constexpr std::size_t longest_text = 4000;
    static std::map<std::tuple<std::string, double, int, int>, Layout> kept;
    if (kept.size() > most_kept) {
        kept.clear();
    }
    text = text.substr(0, longest_text);
    const int flags = (style.bold ? 1 : 0) + (style.wrap ? 2 : 0) + (style.fixed_pitch ? 4 : 0) +
                      (style.keep_end ? 8 : 0) + (has_centred_lines(style) ? 16 : 0);
    Layout& layout = kept[{std::string(text), style.size, static_cast<int>(style.width), flags}];
    if (!layout) {
        layout = shape(text, style);
    }
    return layout.get();
}

Size size_of(PangoLayout* layout) {
    int width = 0;
    int height = 0;
    pango_layout_get_size(layout, &width, &height);
    return {pango_units_to_double(width), pango_units_to_double(height)};
}

double share_of(Align align) {
    return static_cast<int>(align) / 2.0;
}

}  // namespace

Size measure(std::string_view text, const TextStyle& style) {
    return size_of(layout_for(text, style));
}

struct Painter::State {
    State(Surface target, double pixels_per_point)
        : surface(std::move(target)),
          owner(cairo_create(surface.get())),
          cairo(owner.get()),
          scale(pixels_per_point) {
        cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    }

    [[nodiscard]] double snap(double place) const {
        return scale > 0 ? std::round(place * scale) / scale : place;
    }
    [[nodiscard]] Rect snap(Rect rect) const {
        return {snap(rect.x), snap(rect.y), snap(rect.right()) - snap(rect.x),
                snap(rect.bottom()) - snap(rect.y)};
    }
    [[nodiscard]] Stroke snap(Stroke stroke) const {
        stroke.width = scale > 0 ? std::max(snap(stroke.width), 1 / scale) : stroke.width;
        return stroke;
    }

    void use(Color color) const {
        cairo_set_source_rgba(cairo, color.red, color.green, color.blue, color.alpha);
    }
    void fill(Color color) const {
        use(color);
        cairo_fill(cairo);
    }
    void stroke(const Stroke& stroke) const {
        constexpr std::array dashes{4.0, 3.0};
        use(stroke.color);
        cairo_set_line_width(cairo, stroke.width);
        cairo_set_dash(cairo, dashes.data(), stroke.dashed ? 2 : 0, 0);
        cairo_stroke(cairo);
    }
    void trace(std::span<const Point> points) const {
        for (const Point point : points) {
            if (std::isfinite(point.x + point.y)) {
                cairo_line_to(cairo, point.x, point.y);
            } else {
                cairo_new_sub_path(cairo);
            }
        }
    }
    void trace(Rect rect, double radius) const {
        radius = std::min({radius, rect.width / 2, rect.height / 2});
        if (radius <= 0) {
            cairo_rectangle(cairo, rect.x, rect.y, rect.width, rect.height);
            return;
        }
        const Rect inner = rect.inset(radius, radius);
        cairo_new_sub_path(cairo);
        cairo_arc(cairo, inner.right(), inner.bottom(), radius, 0, quarter_turn);
        cairo_arc(cairo, inner.x, inner.bottom(), radius, quarter_turn, 2 * quarter_turn);
        cairo_arc(cairo, inner.x, inner.y, radius, 2 * quarter_turn, 3 * quarter_turn);
        cairo_arc(cairo, inner.right(), inner.y, radius, 3 * quarter_turn, 4 * quarter_turn);
        cairo_close_path(cairo);
    }

    Surface surface;
    std::unique_ptr<cairo_t, Releases<cairo_destroy>> owner;
    cairo_t* cairo;
    double scale;  ///< 0 where there are no pixels.
};

Painter::Painter(Image& image, double scale) : state_(std::make_unique<State>(surface_over(image), scale)) {
    cairo_scale(state_->cairo, scale, scale);
}

Painter::Painter(const std::filesystem::path& path, Format format, Size size) {
    const auto create = format == Format::pdf ? cairo_pdf_surface_create : cairo_svg_surface_create;
    state_ = std::make_unique<State>(Surface(create(path.c_str(), size.width, size.height)), 0);
}

Painter::~Painter() = default;

void Painter::finish() {
    const cairo_status_t drawn = cairo_status(state_->cairo);
    cairo_surface_finish(state_->surface.get());
    for (const cairo_status_t status : {drawn, cairo_surface_status(state_->surface.get())}) {
        if (status != CAIRO_STATUS_SUCCESS) {
            transport::fail("Cannot write the figure: {}.", cairo_status_to_string(status));
        }
    }
}

double Painter::scale() const noexcept {
    return state_->scale;
}

void Painter::fill(Rect rect, Color color, double radius) {
    state_->trace(state_->snap(rect), radius);
    state_->fill(color);
}

void Painter::outline(Rect rect, const Stroke& stroke, double radius) {
    const Stroke sharp = state_->snap(stroke);
    state_->trace(state_->snap(rect).inset(sharp.width / 2, sharp.width / 2), radius);
    state_->stroke(sharp);
}

void Painter::line(Point from, Point to, const Stroke& stroke) {
    const Stroke sharp = from.x == to.x || from.y == to.y ? state_->snap(stroke) : stroke;
    const auto centred = [&](double place) {
        return state_->snap(place - sharp.width / 2) + sharp.width / 2;
    };
    if (from.x == to.x) {
        from.x = to.x = centred(from.x);
    } else if (from.y == to.y) {
        from.y = to.y = centred(from.y);
    }
    polyline(std::array{from, to}, sharp);
}

void Painter::polyline(std::span<const Point> points, const Stroke& stroke, bool closed) {
    state_->trace(points);
    if (closed) {
        cairo_close_path(state_->cairo);
    }
    state_->stroke(stroke);
}

void Painter::polygon(std::span<const Point> points, Color color) {
    state_->trace(points);
    state_->fill(color);
}

void Painter::discs(std::span<const Point> centres, double radius, Color color) {
    state_->use(color);
    for (const Point centre : centres) {
        cairo_arc(state_->cairo, centre.x, centre.y, radius, 0, 4 * quarter_turn);
        cairo_fill(state_->cairo);
    }
}

void Painter::circle(Point centre, double radius, const Stroke& stroke) {
    cairo_arc(state_->cairo, centre.x, centre.y, radius, 0, 4 * quarter_turn);
    state_->stroke(stroke);
}

void Painter::image(const Image& image, Rect rect, Filter filter) {
    rect = state_->snap(rect);
    if (image.pixels.empty() || !(rect.width > 0 && rect.height > 0)) {
        return;
    }
    cairo_t* cairo = state_->cairo;
    const Surface source = surface_over(image);
    cairo_save(cairo);
    cairo_translate(cairo, rect.x, rect.y);
    cairo_scale(cairo, rect.width / image.width, rect.height / image.height);
    cairo_set_source_surface(cairo, source.get(), 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo),
                             filter == Filter::smooth ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_NEAREST);
    if (state_->scale > 0) {
        cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
    }
    cairo_rectangle(cairo, 0, 0, image.width, image.height);
    cairo_fill(cairo);
    cairo_restore(cairo);
    cairo_surface_finish(source.get());  // A PDF or SVG takes its own copy of the pixels now.
}

Size Painter::text(Point at, std::string_view text, const TextStyle& style) {
    PangoLayout* layout = layout_for(text, style);
    const Size size = size_of(layout);
    if (!std::isfinite(at.x + at.y)) {
        return size;
    }
    cairo_t* cairo = state_->cairo;
    PangoRectangle lines;
    pango_layout_get_extents(layout, nullptr, &lines);
    Point corner{-size.width * share_of(style.across) - pango_units_to_double(lines.x),
                 -size.height * share_of(style.down)};
    cairo_save(cairo);
    if (style.angle == 0) {
        corner = {state_->snap(at.x + corner.x), state_->snap(at.y + corner.y)};
    } else {
        cairo_translate(cairo, state_->snap(at.x), state_->snap(at.y));
        cairo_rotate(cairo, -style.angle / 90 * quarter_turn);
    }
    if (style.halo.alpha > 0) {
        cairo_move_to(cairo, corner.x, corner.y);
        pango_cairo_layout_path(cairo, layout);
        state_->stroke({style.halo, 3});
    }
    state_->use(style.color);
    cairo_move_to(cairo, corner.x, corner.y);
    pango_cairo_show_layout(cairo, layout);
    cairo_new_path(cairo);
    cairo_restore(cairo);
    return size;
}

Size Painter::text_in(Rect box, std::string_view text, TextStyle style) {
    style.width = std::max(box.width, 1.0);
    return this->text({box.x + box.width * share_of(style.across), box.y + box.height * share_of(style.down)},
                      text, style);
}

Painter::Clip::Clip(Painter& painter, Rect rect, bool move_origin) : painter_(painter) {
    const State& state = *painter_.state_;
    rect = state.snap(rect);
    cairo_save(state.cairo);
    state.trace(rect, 0);
    cairo_clip(state.cairo);
    if (move_origin) {
        cairo_translate(state.cairo, rect.x, rect.y);
    }
}

Painter::Clip::~Clip() {
    cairo_restore(painter_.state_->cairo);
}

}  // namespace terascope::viz
