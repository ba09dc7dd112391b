#include "viz/paint/image.hpp"

#include <png.h>

#include <bit>

#include "transport/support/error.hpp"

namespace terascope::viz {
namespace {

constexpr png_uint_32 pixel_layout =
    std::endian::native == std::endian::little ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB;

}  // namespace

Image read_png(const std::filesystem::path& path) {
    png_image png{.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_file(&png, path.c_str()) != 0) {
        if (std::max(png.width, png.height) > max_image_side) {
            png_image_free(&png);
            transport::fail("Cannot read {}: a side is over {} pixels.", path.string(), max_image_side);
        }
        png.format = pixel_layout;
        Image image(static_cast<int>(png.width), static_cast<int>(png.height));
        if (png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) != 0) {
            return image;
        }
    }
    transport::fail("Cannot read {}: {}.", path.string(), &png.message[0]);
}

void write_png(const Image& image, const std::filesystem::path& path) {
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(image.width),
                  .height = static_cast<png_uint_32>(image.height),
                  .format = pixel_layout};
    if (png_image_write_to_file(&png, path.c_str(), 0, image.pixels.data(), 0, nullptr) == 0) {
        transport::fail("Cannot write {}: {}.", path.string(), &png.message[0]);
    }
}

}  // namespace terascope::viz
