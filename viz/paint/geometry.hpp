#pragma once

#include <algorithm>
#include <cmath>

namespace terascope::viz {

/// A place in a picture, in points from its top left. A point is `scale` pixels.
struct Point {
    double x = 0;
    double y = 0;

    friend Point operator+(Point a, Point b) noexcept { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) noexcept { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(Point a, double factor) noexcept { return {a.x * factor, a.y * factor}; }
    [[nodiscard]] double length() const noexcept { return std::hypot(x, y); }
    bool operator==(const Point&) const = default;
};

struct Size {
    double width = 0;
    double height = 0;

    bool operator==(const Size&) const = default;
};

struct Rect {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    [[nodiscard]] static Rect between(Point a, Point b) noexcept {
        return {std::min(a.x, b.x), std::min(a.y, b.y), std::abs(a.x - b.x), std::abs(a.y - b.y)};
    }

    [[nodiscard]] double right() const noexcept { return x + width; }
    [[nodiscard]] double bottom() const noexcept { return y + height; }
    [[nodiscard]] Point origin() const noexcept { return {x, y}; }
    [[nodiscard]] Point centre() const noexcept { return {x + width / 2, y + height / 2}; }
    [[nodiscard]] Size size() const noexcept { return {width, height}; }
    [[nodiscard]] bool contains(Point at) const noexcept {
        return at.x >= x && at.x < right() && at.y >= y && at.y < bottom();
    }
    [[nodiscard]] Point clamp(Point at) const noexcept {
        return {std::clamp(at.x, x, right()), std::clamp(at.y, y, bottom())};
    }
    [[nodiscard]] Rect inset(double across, double down) const noexcept {
        return {x + across, y + down, std::max(0.0, width - 2 * across), std::max(0.0, height - 2 * down)};
    }

    /// Each `cut` takes a strip off one side, and returns the strip.
    Rect cut_left(double amount) noexcept {
        amount = std::min(amount, width);
        x += amount;
        width -= amount;
        return {x - amount, y, amount, height};
    }
    Rect cut_right(double amount) noexcept {
        amount = std::min(amount, width);
        width -= amount;
        return {right(), y, amount, height};
    }
    Rect cut_top(double amount) noexcept {
        amount = std::min(amount, height);
        y += amount;
        height -= amount;
        return {x, y - amount, width, amount};
    }
    Rect cut_bottom(double amount) noexcept {
        amount = std::min(amount, height);
        height -= amount;
        return {x, bottom(), width, amount};
    }

    bool operator==(const Rect&) const = default;
};

}  // namespace terascope::viz
