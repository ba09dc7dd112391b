#include "viz/earth/sphere/graticule.hpp"

#include "viz/axes/guides.hpp"

namespace terascope::viz {
namespace {

/// The least round angle of at least `rough` degrees.
double round_angle(double rough) {
    const double power = std::pow(10, std::floor(std::log10(std::min(rough, 1.0))));
    for (const double factor : {1, 2, 5, 10, 15, 30, 60}) {
        if (factor * power >= rough) {
            return factor * power;
        }
    }
    return 90;
}

std::vector<Place> straight_line(Place from, Place to) {
    constexpr int steps = 96;
    std::vector<Place> places;
    for (int step = 0; step <= steps; ++step) {
        const double share = static_cast<double>(step) / steps;
        places.push_back({std::lerp(from.lon, to.lon, share), std::lerp(from.lat, to.lat, share)});
    }
    return places;
}

/// Where a line passes the lower edge of `frame`, or the left one.
std::optional<Point> edge_crossing(std::span<const Point> points, Rect frame, bool lower) {
    const Rect inner = frame.inset(0.01, 0.01);
    const auto beyond = [&](Point at) { return lower ? at.y - inner.bottom() : inner.x - at.x; };
    for (std::size_t index = 1; index < points.size(); ++index) {
        const double before = beyond(points[index - 1]);
        const double after = beyond(points[index]);
        const Point at =
            points[index - 1] + (points[index] - points[index - 1]) * (before / (before - after));
        if (before * after <= 0 && frame.inset(-0.5, -0.5).contains(at)) {
            return at;
        }
    }
    return std::nullopt;
}

bool has_room_for_label(const MapView& view, Point at) {
    return view.frame().inset(18, 8).contains(at) && view.place(at - Point{20, 0}) &&
           view.place(at + Point{20, 0});
}

/// Where a parallel leaves the left side of the sphere's rim, if it does so within the frame.
std::optional<Point> rim_crossing(std::span<const Point> points, const MapView& view) {
    for (std::size_t index = 0; index < points.size(); ++index) {
        const bool ends = index == 0 || index + 1 == points.size() ||
                          !std::isfinite(points[index - 1].x + points[index + 1].x);
        const Point at = points[index];
        const Point out = at - view.frame().centre();
        if (ends && out.x < -0.3 * out.length() && view.frame().contains(at) &&
            !view.place(at + out * (3 / out.length()))) {
            return at;
        }
    }
    return std::nullopt;
}

}  // namespace

Graticule::Graticule(const MapView& view, bool sky) : view_(view) {
    const Region seen = view.visible();
    const Place centre = view.camera().centre;
    const Rect frame = view.frame();
    const bool globe = view.layout().shape == MapShape::globe;
    const double spacing = std::clamp(std::min(frame.width, frame.height) / 6, 30.0, 110.0);
    const double up = std::min(round_angle(spacing / view.points_per_degree()), 30.0);
    // Meridians are spaced, and labelled, along the parallel in view where they stand widest apart.
    const double widest = globe && !view.cropped() && std::abs(centre.lat) > 60
                              ? std::copysign(45, centre.lat)
                              : std::clamp(0.0, seen.south, seen.north);
    const double nudge = 1 / view.points_per_degree();
    const double apart =
        (view.project({centre.lon + nudge, widest}) - view.project({centre.lon, widest})).length();
    const double across = round_angle(std::max(spacing, 50.0) * nudge / (apart > 0 ? apart : 1));

    const Region drawn = seen.widened(0.02);
    // Round a pole the meridians would crowd into a blot.
    const double top = globe ? 90 - std::min(up / 3, 10.0) : 90;
    for (double count = std::ceil(seen.west / across - 1e-6); count * across <= seen.east + across * 1e-6;
         ++count) {
        const double lon = count * across;
        lines_.push_back(
            {view.trace(straight_line({lon, std::max(drawn.south, -top)}, {lon, std::min(drawn.north, top)})),
             longitude_text(lon, across, sky), true, view.project({lon, widest})});
    }
    const double west = std::max(seen.west - seen.width() / 50, centre.lon - 180 + 1e-9);
    const double east = std::min(seen.east + seen.width() / 50, centre.lon + 180 - 1e-9);
    for (double count = std::ceil(seen.south / up - 1e-6); count * up <= seen.north + up * 1e-6; ++count) {
        const double lat = count * up;
        if (std::abs(lat) < 90 || view.layout().shape == MapShape::flat) {
            lines_.push_back({view.trace(straight_line({west, lat}, {east, lat})),
                              latitude_text(lat, up, sky), false,
                              view.project({(std::floor(centre.lon / across) + 0.5) * across, lat})});
        }
    }
}

std::vector<Point> Graticule::points() const {
    std::vector<Point> all;
    for (const Line& line : lines_) {
        all.insert(all.end(), line.points.begin(), line.points.end());
        all.push_back({std::nan(""), 0});
    }
    return all;
}

double Graticule::left_margin() const {
    double width = 0;
    for (const Line& line : lines_) {
        width = std::max(width, line.meridian ? 0 : measure(line.label, {.size = tick_text_size}).width);
    }
    return width + 7;
}

void Graticule::draw_labels(Painter& painter, const Theme& theme) const {
    const Rect frame = view_.frame();
    std::vector<Rect> taken;
    const auto put = [&](const Line& line, Point at, Point outward, const TextStyle& style) {
        const Size size = measure(line.label, style);
        const Point middle = at + Point{outward.x * (size.width / 2 + 6), outward.y * (size.height / 2 + 4)};
        const Rect box = Rect{middle.x, middle.y, 0, 0}.inset(-size.width / 2 - 3, -size.height / 2 + 1);
        if (claim_room(taken, box)) {
            painter.text(middle, line.label, style);
        }
    };
    const TextStyle beside{.color = theme.muted, .size = tick_text_size, .across = Align::middle};
    const TextStyle over{
        .color = theme.text, .size = 9.5, .across = Align::middle, .halo = theme.background.faded(0.9)};

    const bool polar = view_.layout().shape == MapShape::globe && std::abs(view_.camera().centre.lat) > 55;
    for (const bool meridians : {false, true}) {
        std::vector<const Line*> left_over;
        std::size_t labelled = 0;
        for (const Line& line : lines_) {
            if (line.meridian != meridians) {
                continue;
            }
            const Point outward = meridians ? Point{0, 1} : Point{-1, 0};
            const auto edge = edge_crossing(line.points, frame, meridians);
            const auto rim = meridians || polar ? std::nullopt : rim_crossing(line.points, view_);
            if (edge && view_.cropped()) {
                painter.line(*edge, *edge + outward * 4, {theme.line});
                put(line, *edge, outward, beside);
            } else if (rim) {
                put(line, *rim,
                    {-1, std::clamp((rim->y - frame.centre().y) / frame.height * 2, -1.0, 1.0) * 0.8},
                    beside);
            } else {
                left_over.push_back(&line);
                continue;
            }
            ++labelled;
        }
        for (const Line* line : labelled < 2 ? left_over : std::vector<const Line*>()) {
            const Point at = line->middle;
            if (has_room_for_label(view_, at)) {
                put(*line, at, {}, over);
            }
        }
    }
}

}  // namespace terascope::viz
