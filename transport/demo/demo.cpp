#include "transport/demo/demo.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>

#include "transport/open/source_spec.hpp"
#include "transport/support/error.hpp"
#include "transport/support/hash.hpp"

namespace terascope::transport {
namespace {

constexpr std::size_t latitudes = 180;
constexpr std::size_t longitudes = 360;
constexpr std::size_t cells = latitudes * longitudes;
constexpr std::size_t default_steps = 540;
constexpr float days_per_step = 6;
constexpr float degree = std::numbers::pi_v<float> / 180;

enum class Field : std::uint8_t {
    time,
    lat,
    lon,
    temperature,
    humidity,
    pressure,
    wind,
    sunlight,
    rain,
    sea
};

Table demo_table(std::uint64_t steps) {
    const auto field = [](const char* name, const char* units, const char* description) {
        return Column{.name = name, .type = ValueType::float32, .units = units, .description = description};
    };
    const auto axis = [&](const char* name, const char* units, Role role, std::uint64_t size) {
        Column column = field(name, units, "");
        column.role = role;
        column.repeats = steps * cells / size;
        column.coordinate = true;
        return column;
    };
    Table table{
        .name = "demo",
        .title = "Synthetic climate (generated, not observed)",
        .rows = steps * cells,
        .columns = {axis("time", "days since 2000-01-01", Role::time, steps),
                    axis("lat", "degrees_north", Role::latitude, latitudes),
                    axis("lon", "degrees_east", Role::longitude, longitudes),
                    field("temperature", "K", "Air temperature"),
                    field("humidity", "g/kg", "Specific humidity"),
                    field("pressure", "hPa", "Surface pressure"), field("wind", "m/s", "Eastward wind"),
                    field("sunlight", "W/m2", "Sunlight at the surface"),
                    field("rain", "mm/day", "Precipitation"),
                    field("sst", "K", "Sea surface temperature; missing over land")},
        .grid = {{"time", steps}, {"lat", latitudes}, {"lon", longitudes}},
        .notes = {{.text = "synthetic: generated from a seed, not observed or simulated"}},
        .synthetic = true};
    table.columns.front().kind = Kind::date;
    table.columns.front().calendar = "noleap";
    return table;
}

/// What all cells on one circle of latitude share on one day.
struct Circle {
    Circle(float day_number, float latitude) : day(day_number), lat(latitude) {
        const float sun_latitude = -23.4F * std::cos((std::fmod(day, 365.0F) + 10) * (360 / 365.0F) * degree);
        const float cosine = std::cos(lat * degree);
        sun = std::max(0.0F, std::cos((lat - sun_latitude) * degree));
        warmth = 246 + 42 * cosine * cosine + 14 * sun;
        belts = std::cos(6 * lat * degree);
        jet = -9 * std::cos(4 * lat * degree) * cosine;
        storms = 0.35F + std::abs(std::sin(2 * lat * degree));
    }

    float day, lat, sun, warmth, belts, jet, storms;
};

float square(float value) {
    return value * value;
}

/// `random` holds the weather: its bytes, summed in fours, are two bell-shaped deviates.
float field_value(Field field, const Circle& circle, float lon, float height, std::uint64_t random) {
    const auto deviate = [](std::uint32_t bits) {
        const std::uint32_t halves = (bits & 0xff00ffU) + ((bits >> 8U) & 0xff00ffU);
        return (static_cast<float>((halves & 0xffffU) + (halves >> 16U)) - 510) / 148;
    };
    const float heat = deviate(static_cast<std::uint32_t>(random));
    const float storm = deviate(static_cast<std::uint32_t>(random >> 32U));
    const float land = std::max(height, 0.0F);
    const float temperature = circle.warmth - 13 * land + 2.5F * circle.storms * heat;
    switch (field) {
        case Field::time:
            return circle.day;
        case Field::lat:
            return circle.lat;
        case Field::lon:
            return lon;
        case Field::temperature:
            return temperature;
        case Field::humidity:
            return 14 * square(square((temperature - 215) / 85)) * (1 + 0.12F * storm);
        case Field::pressure:
            return 1012 - 5 * circle.belts - 60 * land - 5 * circle.storms * storm;
        case Field::wind:
            return circle.jet + 2.2F * circle.storms * (0.6F * storm + 0.8F * heat);
        case Field::sunlight:
            return circle.sun * (290 - 28 * storm - 20 * circle.belts);
        case Field::rain:
            return (2 + circle.belts) * (0.2F + circle.sun) * square(square(1 + 0.17F * storm));
        case Field::sea:
            break;
    }
    return height > 0 ? std::nanf("") : std::max(271.35F, 0.75F * circle.warmth + 76 + 0.7F * heat);
}

class DemoSource final : public EvenSource {
public:
    explicit DemoSource(std::uint64_t steps) : EvenSource(demo_table(steps), cells), heights_(cells) {
        for (std::size_t row = 0; row < latitudes; ++row) {
            for (std::size_t column = 0; column < longitudes; ++column) {
                const float y = latitude(row) * degree;
                const float x = longitude(column) * degree;
                heights_[row * longitudes + column] =
                    std::cos(y) *
                        (0.7F * std::sin(2 * x + 3 * y) + 0.5F * std::sin(3 * x) * std::cos(4 * y)) -
                    0.2F;
            }
        }
    }

    [[nodiscard]] Values read(std::size_t column, std::size_t block) const override {
        ValuesBuffer buffer(cells, plain_decoding(ValueType::float32));
        const auto out = buffer.as<float>();
        for (std::size_t row = 0; row < latitudes; ++row) {
            const Circle circle(static_cast<float>(block) * days_per_step, latitude(row));
            for (std::size_t place = 0; place < longitudes; ++place) {
                const std::size_t cell = row * longitudes + place;
                out[cell] = field_value(static_cast<Field>(column), circle, longitude(place), heights_[cell],
                                        seeded_hash(1, first_row(block) + cell));
            }
        }
        return buffer.values;
    }

private:
    static float latitude(std::size_t row) { return static_cast<float>(row) - 89.5F; }
    static float longitude(std::size_t column) { return static_cast<float>(column) + 0.5F; }

    std::vector<float> heights_;  ///< Above zero is land.
};

}  // namespace

std::shared_ptr<const Source> open_demo(std::string_view location) {
    constexpr double most_rows = 1e11;
    const std::string_view count = location.substr(demo_location.size());
    double rows = default_steps * cells;
    if (!count.empty() && (std::from_chars(count.begin(), count.end(), rows).ptr != count.end() ||
                           !(rows >= 1 && rows <= most_rows))) {
        fail("Cannot open {}: after the colon goes a number of rows, up to {:g}.", location, most_rows);
    }
    return std::make_shared<DemoSource>(static_cast<std::uint64_t>(std::ceil(rows / cells)));
}

}  // namespace terascope::transport
