#include "app/desktop/script/baseline.hpp"

#include <cmath>

#include "transport/support/error.hpp"

namespace terascope::app {
namespace {

constexpr int faint_difference = 20;      ///< Of 255: rounding in another processor's rendering.
constexpr double tolerated_share = 2e-4;  ///< Less than one changed word.

bool differ(std::uint32_t left, std::uint32_t right) {
    for (unsigned shift = 0; shift < 24; shift += 8) {
        if (std::abs(static_cast<int>(left >> shift & 255U) - static_cast<int>(right >> shift & 255U)) >
            faint_difference) {
            return true;
        }
    }
    return false;
}

/// Why the two differ, or nothing. `marked` becomes a pale copy with the differences in red.
std::string difference(const viz::Image& actual, const viz::Image& expected, viz::Image& marked) {
    marked = actual;
    std::size_t count = 0;
    for (int y = 0; y < actual.height; ++y) {
        for (int x = 0; x < actual.width; ++x) {
            const bool wrong =
                x >= expected.width || y >= expected.height || differ(actual.at(x, y), expected.at(x, y));
            marked.at(x, y) = wrong ? 0xffff0000U : 0xffc0c0c0U | (actual.at(x, y) >> 2U & 0x3f3f3fU);
            count += wrong ? 1 : 0;
        }
    }
    if (actual.width != expected.width || actual.height != expected.height) {
        return fmt::format("it is {}x{}, not {}x{}", actual.width, actual.height, expected.width,
                           expected.height);
    }
    return static_cast<double>(count) > tolerated_share * static_cast<double>(actual.pixels.size())
               ? fmt::format("{} pixels differ", count)
               : "";
}

}  // namespace

void compare_with_baseline(const viz::Image& actual, const std::filesystem::path& baseline, bool renew) {
    viz::Image marked;
    const bool exists = std::filesystem::exists(baseline);
    const std::string reason = difference(actual, exists ? viz::read_png(baseline) : viz::Image{}, marked);
    if (reason.empty()) {
        return;
    }
    if (renew) {
        viz::write_png(actual, baseline);
        fmt::print("Renewed {}\n", baseline.string());
        return;
    }
    const std::string stem = std::filesystem::absolute(baseline.stem());
    viz::write_png(actual, stem + ".actual.png");
    viz::write_png(marked, stem + ".difference.png");
    transport::fail("The picture does not match {0}: {1}. See {2}.actual.png and {2}.difference.png.",
                    baseline.string(), exists ? reason : "there is no such baseline", stem);
}

}  // namespace terascope::app
