#include "viz/earth/sphere/coasts.hpp"

#include <charconv>

#include "resources/resources.hpp"

namespace terascope::viz {
namespace {

struct Coast {
    std::vector<Place> places;
    std::vector<Vector> directions;
};

template <typename Number>
std::vector<Number> take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    std::vector<Number> numbers;
    for (const char* at = line.begin(); at < line.end(); ++at) {
        at = std::from_chars(at, line.end(), numbers.emplace_back()).ptr;
    }
    return numbers;
}

/// resources/README.md describes the file.
const std::vector<Coast>& all_coasts() {
    static const std::vector<Coast> coasts = [] {
        std::string_view text = resources::file("coastlines.txt");
        const auto header = take_line<double>(text);
        std::vector<Coast> read;
        while (!text.empty()) {
            const auto steps = take_line<int>(text);
            Coast coast;
            Place place{header.at(1), header.at(2)};
            for (std::size_t index = 0; index + 1 < steps.size(); index += 2) {
                place = {place.lon + steps[index] * header.at(3),
                         place.lat + steps[index + 1] * header.at(4)};
                coast.places.push_back(place);
                coast.directions.push_back(place.direction());
            }
            // A ring round the South Pole, and single steps along the date line, only close polygons.
            if (place.lat > -89 && coast.places.size() > 2) {
                read.push_back(std::move(coast));
            }
        }
        return read;
    }();
    return coasts;
}

constexpr int meridians_per_degree = 50;
constexpr int land_meridians = 360 * meridians_per_degree;

/// For each of many meridians, the latitudes at which it meets a coast, from the north.
std::vector<std::vector<float>> coast_crossings() {
    std::vector<std::vector<float>> crossings(land_meridians);
    for (const Coast& coast : all_coasts()) {
        for (std::size_t index = 1; index < coast.places.size(); ++index) {
            const Place from = coast.places[index - 1];
            const Place to = coast.places[index];
            const double start = (from.lon + 540) * meridians_per_degree - 0.5;
            const double end = (wrapped(to.lon, from.lon - 180) + 540) * meridians_per_degree - 0.5;
            for (int meridian = static_cast<int>(std::min(start, end)) + 1; meridian <= std::max(start, end);
                 ++meridian) {
                crossings[meridian % land_meridians].push_back(
                    static_cast<float>(std::lerp(from.lat, to.lat, (meridian - start) / (end - start))));
            }
        }
    }
    for (std::vector<float>& latitudes : crossings) {
        std::ranges::sort(latitudes, std::greater{});
    }
    return crossings;
}

/// The North Pole is at sea.
bool inland(const std::vector<float>& crossings, double lat) {
    return (std::ranges::lower_bound(crossings, lat, std::greater{}) - crossings.begin()) % 2 == 1;
}

enum class Square : std::uint8_t { sea, land, coast };

int square_of(int meridian, double lat) {
    return std::clamp(static_cast<int>(lat + 90), 0, 179) * 360 + meridian / meridians_per_degree;
}

/// It fits in the processor's cache, as the crossings do not, and settles most places.
std::vector<Square> surface_by_degree(const std::vector<std::vector<float>>& crossings) {
    std::vector<Square> squares(360 * 180);
    for (int meridian = 0; meridian < land_meridians; meridian += meridians_per_degree) {
        for (int lat = -90; lat < 90; ++lat) {
            squares[square_of(meridian, lat)] =
                inland(crossings[meridian], lat + 0.5) ? Square::land : Square::sea;
        }
    }
    for (int meridian = 0; meridian < land_meridians; ++meridian) {
        for (const float lat : crossings[meridian]) {
            squares[square_of(meridian, lat)] = Square::coast;
        }
    }
    return squares;
}

}  // namespace

std::vector<Point> coastlines(const MapView& view, double tolerance) {
    const Rect near = view.frame().inset(-view.points_per_degree() * 2, -view.points_per_degree() * 2);
    std::vector<Point> points;
    std::size_t start = 0;
    Point last;
    const auto lift_pen = [&] {
        if (points.size() < start + 2) {
            points.resize(start);
        } else {
            points.insert(points.end(), {last, {std::nan(""), std::nan("")}});
            start = points.size();
        }
    };
    for (const Coast& coast : all_coasts()) {
        for (std::size_t index = 0; index < coast.places.size(); ++index) {
            const Point at = view.project(coast.places[index], coast.directions[index]);
            if (!near.contains(at) ||
                (index > 0 && view.cuts(coast.places[index - 1].lon, coast.places[index].lon))) {
                lift_pen();
                continue;
            }
            last = at;
            if (points.size() == start ||
                std::abs(at.x - points.back().x) + std::abs(at.y - points.back().y) > tolerance) {
                points.push_back(at);
            }
        }
        lift_pen();
    }
    return points;
}

bool is_land(Place place) {
    static const auto crossings = coast_crossings();
    static const auto squares = surface_by_degree(crossings);
    const int meridian = std::clamp(static_cast<int>((wrapped(place.lon, -180) + 180) * meridians_per_degree),
                                    0, land_meridians - 1);
    const Square square = squares[square_of(meridian, place.lat)];
    return square == Square::coast ? inland(crossings[meridian], place.lat) : square == Square::land;
}

}  // namespace terascope::viz
