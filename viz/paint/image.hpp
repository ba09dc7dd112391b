#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace terascope::viz {

/// The longest side of a picture, in pixels.
inline constexpr int max_image_side = 16384;

/// Rows from the top, of pixels as Color::pixel makes them. 0 is transparent.
struct Image {
    Image() = default;
    Image(int columns, int rows, std::uint32_t fill = 0)
        : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows, fill) {}

    [[nodiscard]] std::uint32_t& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
    [[nodiscard]] std::uint32_t at(int x, int y) const {
        return pixels[static_cast<std::size_t>(y) * width + x];
    }

    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> pixels;
};

/// Both throw transport::Error.
[[nodiscard]] Image read_png(const std::filesystem::path& path);
void write_png(const Image& image, const std::filesystem::path& path);

}  // namespace terascope::viz
