#pragma once

#include <array>
#include <functional>
#include <initializer_list>
#include <string>
#include <vector>

#include "viz/paint/theme.hpp"

namespace terascope::viz {

/// Colours for 0 to 1, blended in Oklab between evenly spaced stops.
class ColorMap {
public:
    ColorMap(std::initializer_list<std::uint32_t> stops);
    explicit ColorMap(const std::function<Color(double fraction)>& color_at);

    /// Clamps; NaN gives the first colour.
    [[nodiscard]] Color operator()(double fraction) const noexcept { return colors_[step(fraction)]; }
    [[nodiscard]] std::uint32_t pixel(double fraction) const noexcept { return pixels_[step(fraction)]; }

private:
    static constexpr std::size_t steps = 256;
    [[nodiscard]] static std::size_t step(double fraction) noexcept {
        return fraction > 0 ? static_cast<std::size_t>(std::min(fraction * steps, steps - 1.0)) : 0;
    }

    std::array<Color, steps> colors_;
    std::array<std::uint32_t, steps> pixels_{};
};

/// The choices of a colour-map setting. The first is "auto".
[[nodiscard]] const std::vector<std::string>& color_map_names();

/// "auto" is diverging if `is_signed`, and viridis if not.
[[nodiscard]] const ColorMap& color_map(std::string_view name, bool is_signed = false);

/// For counts: it rises from near the theme's background.
[[nodiscard]] const ColorMap& density_map(const Theme& theme);

/// For (r + 1) / 2: blue, grey and red. The grey shows on the theme's background.
[[nodiscard]] const ColorMap& correlation_map(const Theme& theme);

/// Colours that stay apart for colour-blind readers; they repeat after eight.
[[nodiscard]] Color category_color(std::size_t code);

}  // namespace terascope::viz
