#pragma once

#include <cstdint>

namespace terascope::viz {

/// sRGB and opacity, each from 0 to 1.
struct Color {
    double red = 0;
    double green = 0;
    double blue = 0;
    double alpha = 1;

    [[nodiscard]] static constexpr Color hex(std::uint32_t rgb) noexcept {
        return {(rgb >> 16U & 255U) / 255.0, (rgb >> 8U & 255U) / 255.0, (rgb & 255U) / 255.0};
    }
    [[nodiscard]] constexpr Color faded(double opacity) const noexcept {
        return {red, green, blue, alpha * opacity};
    }
    /// As an Image holds it.
    [[nodiscard]] constexpr std::uint32_t pixel() const noexcept {
        const auto byte = [this](double part) {
            return (static_cast<std::uint32_t>(part * alpha * 510) + 1) / 2;
        };
        return byte(1) << 24U | byte(red) << 16U | byte(green) << 8U | byte(blue);
    }

    bool operator==(const Color&) const = default;
};

/// `from` at 0 and `to` at 1.
[[nodiscard]] constexpr Color mix(Color from, Color to, double share) noexcept {
    const auto part = [share](double a, double b) { return a + (b - a) * share; };
    return {part(from.red, to.red), part(from.green, to.green), part(from.blue, to.blue),
            part(from.alpha, to.alpha)};
}

}  // namespace terascope::viz
