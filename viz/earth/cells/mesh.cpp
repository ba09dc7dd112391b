#include <array>
#include <bit>
#include <numeric>

#include "viz/earth/cells/map_cells.hpp"

namespace terascope::viz {
namespace {

constexpr Vector no_node{mining::undefined, mining::undefined, mining::undefined};

bool known(Vector node) {
    return std::isfinite(node.x + node.y + node.z);
}

Vector on_sphere(Vector vector) {
    return vector * (1 / std::sqrt(vector.dot(vector)));
}

/// Above 0 if `place` lies to the left of the great circle from `from` to `to`. Differences keep it
/// precise for cells of a few metres.
double side_of(Vector from, Vector to, Vector place) {
    const Vector a = from - place;
    const Vector b = to - place;
    return place.dot({a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x});
}

/// Each cell is the four-sided patch whose corners lie amid its node and the neighbours'. MapCells are
/// found through cubes in space, which know of no date line and no pole.
class Mesh final : public MapCells {
public:
    Mesh(std::span<const Vector> nodes, std::size_t columns)
        : nodes_(nodes.begin(), nodes.end()), first_corner_(nodes.size()) {
        std::ranges::transform(nodes_, nodes_.begin(), on_sphere);
        find_corners(columns);
        fill_cubes();
    }

    [[nodiscard]] std::uint32_t at(Place place, std::uint32_t near) const override {
        const Vector direction = place.direction();
        if (near != none && holds(near, direction)) {
            return near;
        }
        const std::size_t bucket = bucket_of(cube_of(direction));
        for (std::size_t entry = starts_[bucket]; entry < starts_[bucket + 1]; ++entry) {
            if (holds(members_[entry], direction)) {
                return members_[entry];
            }
        }
        return none;
    }

    [[nodiscard]] Region extent(std::uint32_t cell) const override {
        const Place node = Place::of(nodes_[cell]);
        return {node.lon, node.lon, node.lat, node.lat};
    }

private:
    using Cube = std::array<std::int64_t, 3>;

    void find_corners(std::size_t columns) {
        // Bins that no level fell in are no part of the mesh. A ring of made-up nodes goes round it.
        std::vector<std::size_t> row_at(nodes_.size() / columns);
        std::vector<std::size_t> column_at(columns);
        for (std::size_t cell = 0; cell < nodes_.size(); ++cell) {
            if (known(nodes_[cell])) {
                row_at[cell / columns] = column_at[cell % columns] = 1;
            }
        }
        std::partial_sum(row_at.begin(), row_at.end(), row_at.begin());
        std::partial_sum(column_at.begin(), column_at.end(), column_at.begin());
        stride_ = column_at.back() + 2;
        std::vector<Vector> padded((row_at.back() + 2) * stride_, no_node);
        for (std::size_t cell = 0; cell < nodes_.size(); ++cell) {
            if (known(nodes_[cell])) {
                const std::size_t place = row_at[cell / columns] * stride_ + column_at[cell % columns];
                padded[place] = nodes_[cell];
                first_corner_[cell] = static_cast<std::uint32_t>(place - stride_ - 1);
            }
        }
        extend(padded, 1);
        extend(padded, stride_);
        corners_.assign(padded.size(), no_node);
        for (std::size_t place = 0; place + stride_ + 1 < padded.size(); ++place) {
            corners_[place] = on_sphere(padded[place] + padded[place + 1] + padded[place + stride_] +
                                        padded[place + stride_ + 1]);
        }
    }

    /// Carries each line of nodes one step on. The step is a little long, so that the two sides of a
    /// grid that goes round the world, or is folded at the pole, leave no crack between them.
    static void extend(std::vector<Vector>& nodes, std::size_t step) {
        const std::vector<Vector> given = nodes;
        for (std::size_t place = 0; place < nodes.size(); ++place) {
            for (const std::size_t along : {step, 0 - step}) {
                const std::size_t next = place + along;
                if (!known(nodes[place]) && next < nodes.size() && next + along < nodes.size()) {
                    nodes[place] = given[next] + (given[next] - given[next + along]) * 1.1;
                }
            }
        }
    }

    [[nodiscard]] std::array<Vector, 4> corners_of(std::uint32_t cell) const {
        const Vector* first = &corners_[first_corner_[cell]];
        return {first[0], first[1], first[stride_ + 1], first[stride_]};
    }

    [[nodiscard]] bool holds(std::uint32_t cell, Vector place) const {
        const auto [a, b, c, d] = corners_of(cell);
        const auto in_triangle = [&](Vector first, Vector second, Vector third) {
            const double side = side_of(first, second, place);
            return side != 0 && side * side_of(second, third, place) >= 0 &&
                   side * side_of(third, first, place) >= 0;
        };
        const Vector away = place - nodes_[cell];
        return away.dot(away) <= radii_[cell] * radii_[cell] &&
               (in_triangle(a, b, c) || in_triangle(c, d, a));
    }

    [[nodiscard]] Cube cube_of(Vector place) const {
        const auto step = [this](double part) { return static_cast<std::int64_t>((part + 4) / cube_side_); };
        return {step(place.x), step(place.y), step(place.z)};
    }

    [[nodiscard]] std::size_t bucket_of(const Cube& cube) const {
        const auto mixed = static_cast<std::uint64_t>(cube[0] + cube[1] * 7919 + cube[2] * 15'485'863);
        return mixed & (starts_.size() - 3);
    }

    void for_each_bucket(std::uint32_t cell, const auto& visit) const {
        const Vector reach = Vector{1, 1, 1} * radii_[cell];
        const Cube low = cube_of(nodes_[cell] - reach);
        const Cube high = cube_of(nodes_[cell] + reach);
        for (Cube cube = low; cube[2] <= high[2]; ++cube[2]) {
            for (cube[1] = low[1]; cube[1] <= high[1]; ++cube[1]) {
                for (cube[0] = low[0]; cube[0] <= high[0]; ++cube[0]) {
                    visit(bucket_of(cube));
                }
            }
        }
    }

    void fill_cubes() {
        radii_.resize(nodes_.size());
        std::vector<std::uint32_t> cells;
        for (std::uint32_t cell = 0; cell < nodes_.size(); ++cell) {
            const auto corners = corners_of(cell);
            if (known(nodes_[cell] + corners[0] + corners[1] + corners[2] + corners[3])) {
                for (const Vector corner : corners) {
                    radii_[cell] =
                        std::max(radii_[cell], std::sqrt((corner - nodes_[cell]).dot(corner - nodes_[cell])));
                }
                cells.push_back(cell);
            }
        }
        const auto radius = [this](std::uint32_t cell) { return radii_[cell]; };
        if (!cells.empty()) {
            std::vector<std::uint32_t> ranked = cells;
            const auto large = ranked.begin() + std::ssize(ranked) * 9 / 10;
            std::ranges::nth_element(ranked, large, {}, radius);
            cube_side_ = std::max(2 * radius(*large), 1e-8);
        }
        // A cell many times the size of the large ones spans a jump in the coordinates.
        std::erase_if(cells, [&](std::uint32_t cell) { return radius(cell) > 4 * cube_side_; });

        starts_.assign(std::bit_ceil(2 * cells.size()) + 2, 0);
        for (const std::uint32_t cell : cells) {
            for_each_bucket(cell, [this](std::size_t bucket) { ++starts_[bucket + 2]; });
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        members_.resize(starts_.back());
        for (const std::uint32_t cell : cells) {
            for_each_bucket(cell, [&](std::size_t bucket) { members_[starts_[bucket + 1]++] = cell; });
        }
    }

    std::vector<Vector> nodes_;
    std::vector<double> radii_;
    std::vector<std::uint32_t> first_corner_;
    std::vector<Vector> corners_;
    std::size_t stride_ = 0;
    double cube_side_ = 1;
    std::vector<std::uint32_t>
        starts_;  ///< Of each bucket in `members_`; a power of two of them, and two more.
    std::vector<std::uint32_t> members_;
};

}  // namespace

std::unique_ptr<MapCells> mesh_cells(std::span<const Vector> nodes, std::size_t columns) {
    return std::make_unique<Mesh>(nodes, columns);
}

}  // namespace terascope::viz
