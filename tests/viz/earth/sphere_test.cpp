#include <gtest/gtest.h>

#include <random>

#include "viz/earth/cells/map_cells.hpp"
#include "viz/earth/sphere/coasts.hpp"

namespace terascope::viz {
namespace {

TEST(Sphere, EveryProjectionIsUndoneByItsInverse) {
    std::mt19937 random(1);
    const auto within = [&](double reach) { return std::uniform_real_distribution(-reach, reach)(random); };
    int seen = 0;
    for (int round = 0; round < 3000; ++round) {
        const MapView view({static_cast<MapShape>(round % 3), round % 2 == 0, {30, 10, 500, 300}, within(70)},
                           {{within(180), within(90)}, std::exp(2 + within(2))});
        const Point at{280 + within(250), 160 + within(150)};
        if (const auto place = view.place(at)) {
            ++seen;
            ASSERT_LT((view.project(*place) - at).length(), 1e-6) << round;
            ASSERT_TRUE(view.visible().widened(0.1).contains(*place)) << round;
        }
    }
    EXPECT_GT(seen, 2500);
}

TEST(Sphere, EastIsToTheLeftOnTheSky) {
    for (const bool sky : {false, true}) {
        const MapView view({MapShape::equal_area, sky, {0, 0, 400, 200}}, {});
        EXPECT_EQ(view.project({30, 0}).x < 200, sky);
        EXPECT_LT(view.project({0, 30}).y, 100);
    }
}

TEST(Sphere, KnowsLandFromSea) {
    for (const Place land :
         {Place{10, 20}, {-100, 40}, {135, -25}, {0, -90}, {-180, -88}, {179.99, 67}, {-179.99, 67}}) {
        EXPECT_TRUE(is_land(land)) << land.lon << ' ' << land.lat;
    }
    for (const Place sea : {Place{0, 0}, {0, 90}, {180, 0}, {180, -70}, {330, 30}, {51, 42}}) {
        EXPECT_FALSE(is_land(sea)) << sea.lon << ' ' << sea.lat;
    }
}

TEST(Sphere, NoCoastCrossesTheFlatMap) {
    for (const double centre : {0, 100, 180}) {
        const auto points = coastlines(MapView({MapShape::flat, false, {0, 0, 720, 360}}, {{centre, 0}}), 1);
        ASSERT_GT(points.size(), 5000);
        for (std::size_t index = 1; index < points.size(); ++index) {
            ASSERT_FALSE((points[index] - points[index - 1]).length() > 20);
        }
    }
}

TEST(MapCells, ALatticeStopsAtItsEdgesAndGaps) {
    const std::vector<double> lats{10, 20, 30};
    const std::vector<double> lons{0.5, 5.5, 50.5, 55.5, 345.5, 350.5, 355.5};
    const std::vector axes{level_axis("lat", lats, 1000), level_axis("lon", lons, 1000)};
    const auto cells = lattice_cells(axes, lats, lons);
    EXPECT_EQ(cells->extent(cells->at({-1.9, 34.9})).centre(), (Place{0.5, 30}));
    EXPECT_EQ(cells->extent(cells->at({-2.1, 5.1})).centre(), (Place{355.5, 10}));
    for (const Place beyond :
         {Place{8.1, 20}, {47.9, 20}, {58.1, 20}, {180, 20}, {342.9, 20}, {0, 35.1}, {0, 4.9}}) {
        EXPECT_EQ(cells->at(beyond), MapCells::none) << beyond.lon << ' ' << beyond.lat;
    }
}

TEST(MapCells, AMeshOverAPoleGivesTheNearestNodeAndHasNoCracks) {
    constexpr int side = 21;
    const auto polar = [](double x, double y) {
        return Place{std::atan2(y, x) / radians_per_degree, 90 - std::hypot(x, y)};
    };
    std::vector<Vector> nodes;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            nodes.push_back(polar(column - 10, row - 10).direction());
        }
    }
    const auto cells = mesh_cells(nodes, side);
    std::mt19937 random(2);
    std::uniform_real_distribution along(-12.0, 12.0);
    for (int round = 0; round < 5000; ++round) {
        const double x = along(random);
        const double y = along(random);
        const std::uint32_t cell = cells->at(polar(x, y));
        if (const double out = std::max(std::abs(x), std::abs(y)); out > 10.6) {
            ASSERT_EQ(cell, MapCells::none);
        } else if (out < 10.45) {
            const std::uint32_t row = cell / side;
            ASSERT_NEAR(cell % side, x + 10, 0.51);
            ASSERT_NEAR(row, y + 10, 0.51);
        }
    }
}

}  // namespace
}  // namespace terascope::viz
