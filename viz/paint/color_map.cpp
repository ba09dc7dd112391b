#include "viz/paint/color_map.hpp"

#include <algorithm>
#include <cmath>

namespace terascope::viz {
namespace {

using Triple = std::array<double, 3>;

// Oklab (Björn Ottosson, 2020) is a linear map of these cube roots of the cones' responses, so a
// straight line between them is a straight line in Oklab.
Triple cone_roots(Color color) {
    const auto linear = [](double part) {
        return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
    };
    const double r = linear(color.red);
    const double g = linear(color.green);
    const double b = linear(color.blue);
    return {std::cbrt(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b),
            std::cbrt(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b),
            std::cbrt(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b)};
}

Color blend(const Triple& from, const Triple& to, double share) {
    const auto cone = [&](std::size_t index) {
        return std::pow(std::lerp(from[index], to[index], share), 3);
    };
    const auto encoded = [](double part) {
        part = std::clamp(part, 0.0, 1.0);
        return part <= 0.0031308 ? part * 12.92 : 1.055 * std::pow(part, 1 / 2.4) - 0.055;
    };
    const double l = cone(0);
    const double m = cone(1);
    const double s = cone(2);
    return {encoded(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
            encoded(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
            encoded(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s)};
}

}  // namespace

ColorMap::ColorMap(std::initializer_list<std::uint32_t> stops) {
    for (std::size_t index = 0; index < steps; ++index) {
        const double place = static_cast<double>(index * (stops.size() - 1)) / (steps - 1);
        const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
        colors_[index] =
            blend(cone_roots(Color::hex(stops.begin()[stop])),
                  cone_roots(Color::hex(stops.begin()[stop + 1])), place - static_cast<double>(stop));
        pixels_[index] = colors_[index].pixel();
    }
}

ColorMap::ColorMap(const std::function<Color(double)>& color_at) {
    for (std::size_t index = 0; index < steps; ++index) {
        colors_[index] = color_at(static_cast<double>(index) / (steps - 1));
        pixels_[index] = colors_[index].pixel();
    }
}

const std::vector<std::string>& color_map_names() {
    static const std::vector<std::string> names{"auto", "viridis", "magma", "grey", "diverging"};
    return names;
}

const ColorMap& color_map(std::string_view name, bool is_signed) {
    // Viridis and magma are by Nathaniel Smith, Stéfan van der Walt and Eric Firing (CC0).
    static const ColorMap viridis{0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                  0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};
    static const ColorMap magma{0x000004, 0x1d1147, 0x51127c, 0x832681, 0xb73779,
                                0xe75263, 0xfc8961, 0xfec488, 0xfcfdbf};
    static const ColorMap grey{0x1a1a1a, 0xeeeeee};
    static const ColorMap diverging{0x173f7a, 0x5596cc, 0xf1efec, 0xd9735a, 0x7a1420};
    if (name == "diverging" || (name == "auto" && is_signed)) {
        return diverging;
    }
    if (name == "magma") {
        return magma;
    }
    return name == "grey" ? grey : viridis;
}

const ColorMap& density_map(const Theme& theme) {
    static const ColorMap light{0xc4e3dc, 0x6cbcc4, 0x3389b5, 0x2c519b, 0x1d1a55};
    static const ColorMap dark{0x2b3c66, 0x2f6ba0, 0x3aa1b3, 0x86d3b3, 0xf4f8cf};
    return theme.dark ? dark : light;
}

const ColorMap& correlation_map(const Theme& theme) {
    static const ColorMap light{0x1553b0, 0x5d93d1, 0xb0b2b6, 0xdb7c66, 0xbb1420};
    static const ColorMap dark{0x3f9bff, 0x648fc2, 0x83868d, 0xc77868, 0xff4d45};
    return theme.dark ? dark : light;
}

Color category_color(std::size_t code) {
    // After Masataka Okabe and Kei Ito.
    constexpr std::array<std::uint32_t, 8> colors{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7,
                                                  0x56b4e9, 0xd55e00, 0xc9bc1f, 0x808080};
    return Color::hex(colors[code % colors.size()]);
}

}  // namespace terascope::viz
