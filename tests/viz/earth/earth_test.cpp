#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <numbers>
#include <random>

#include "tests/support/netcdf_file.hpp"
#include "tests/viz/driven_pane.hpp"
#include "transport/support/error.hpp"

namespace terascope::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

constexpr double one_degree = std::numbers::pi / 180;

viz::Point place_in(DrivenPane& pane, double lon, double lat) {
    return pane.at({fmt::format("{}", lon), fmt::format("{}", lat)});
}

/// Turns the map to a place, and reads what it shows there.
std::string probe(DrivenPane& pane, double lon, double lat, double zoom = 1) {
    pane->set("camera", fmt::format("{} {} {}", lon, lat, zoom));
    const viz::Point at = place_in(pane, lon, lat);
    return pane->read_out(at);
}

class Earth : public testing::Test {
protected:
    /// v is its cell's number, over time 2, member 3 (with no coordinate), level 2, lat 6 and lon 12.
    mining::Scope stacked() {
        std::vector<double> lons = counting(12);
        std::ranges::transform(lons, lons.begin(), [](double index) { return 30 * index; });
        NetcdfFile(folder_ / "stacked.nc",
                   {{"time", 2}, {"member", 3}, {"level", 2}, {"lat", 6}, {"lon", 12}})
            .add({"time",
                  NC_DOUBLE,
                  {"time"},
                  {0, 59},
                  {{"units", "days since 2001-01-01"}, {"calendar", "360_day"}}})
            .add({"level", NC_FLOAT, {"level"}, {500.1, 850.1}, {{"units", "hPa"}}})
            .add({"lat",
                  NC_FLOAT,
                  {"lat"},
                  {68.8, 41.4, 13.8, -13.8, -41.4, -68.8},
                  {{"units", "degrees_north"}}})
            .add({"lon", NC_FLOAT, {"lon"}, lons, {{"units", "degrees_east"}}})
            .add({"v", NC_DOUBLE, {"time", "member", "level", "lat", "lon"}, counting(864)});
        return scope_of(folder_ / "stacked.nc");
    }

    /// Rows spread evenly over the sphere, which `places_` then lists.
    mining::Scope scattered(int rows, double west) {
        std::mt19937 random(3);
        std::uniform_real_distribution share(0.0, 1.0);
        places_.clear();
        return csv_scope(folder_, "lon,lat,one", rows, [&](int /*row*/) {
            places_.push_back({west + 360 * share(random), std::asin(2 * share(random) - 1) / one_degree});
            return fmt::format("{},{},1", places_.back().x, places_.back().y);
        });
    }

    double count_places(const std::function<bool(double, double)>& inside) const {
        return static_cast<double>(std::ranges::count_if(
            places_, [&](viz::Point at) { return inside(std::remainder(at.x, 360), at.y); }));
    }

    ScratchFolder folder_;
    std::vector<viz::Point> places_;
};

TEST_F(Earth, ShowsOneStepOfEveryOtherDimension) {
    DrivenPane pane("earth", stacked(), {});
    EXPECT_EQ(pane.fact("rows"), 72);
    EXPECT_THAT(probe(pane, -30, 41), EndsWith("v = 95"));  // The level nearest the ground comes first.
    EXPECT_EQ(pane->slider("time").label(1), "2001-02-30");
    EXPECT_EQ(pane->slider("level").label(1), "level 500.1 hPa");
    EXPECT_EQ(pane->slider("step").steps, 3);
    pane->set("time", "1");
    pane->set("step", "2");
    pane->set("level", "1");
    EXPECT_THAT(probe(pane, -30, 41), EndsWith("v = 743"));
    EXPECT_THAT(probe(pane, -14, 89.9), EndsWith("v = 720"));
    EXPECT_THAT(probe(pane, 179, -89.9), EndsWith("v = 786"));
}

TEST_F(Earth, AFilterLeavesCellsTheirSize) {
    mining::Scope scope = stacked();
    scope.where = "lon in (0, 90, 180, 270)";
    DrivenPane pane("earth", scope, {});
    EXPECT_THAT(probe(pane, 104, 0.1), HasSubstr("v = "));
    EXPECT_THAT(probe(pane, 106, 0.1), EndsWith("No data"));
}

TEST_F(Earth, AGridSavedAsRowsIsStillAGrid) {
    DrivenPane pane("earth",
                    csv_scope(folder_, "time,lat,lon,v", 2 * 8 * 10,
                              [](int row) {
                                  return fmt::format("2020-01-0{},{},{},{}", 1 + row / 80, 30 + row / 10 % 8,
                                                     (535 + row % 10) % 360 - (row % 10 < 5 ? 0 : 360), row);
                              }),
                    {});
    EXPECT_THAT(probe(pane, -179.6, 32.4, 10), EndsWith("v = 25"));
    EXPECT_THAT(probe(pane, -175.4, 32, 10), EndsWith("No data"));
    EXPECT_EQ(pane->slider("time").label(2), "All times");
    pane->set("time", "2");
    EXPECT_THAT(pane->note(), HasSubstr("the mean of up to 2 rows"));
}

TEST_F(Earth, ACurvilinearGridCrossesTheDateLine) {
    std::vector<double> lats;
    std::vector<double> lons;
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 4; ++column) {
            lats.push_back(40 + 4 * row + column);
            lons.push_back(std::remainder(172 + 5 * column + row, 360));
        }
    }
    NetcdfFile(folder_ / "mesh.nc", {{"member", 4}, {"y", 4}, {"x", 4}})
        .add({"la", NC_FLOAT, {"y", "x"}, lats, {{"units", "degrees_north"}}})
        .add({"lo", NC_FLOAT, {"y", "x"}, lons, {{"units", "degrees_east"}}})
        .add({"v", NC_FLOAT, {"member", "y", "x"}, counting(64), {{"coordinates", "la lo"}}});
    DrivenPane pane("earth", scope_of(folder_ / "mesh.nc"), {});
    pane->set("step", "1");
    for (std::size_t cell = 0; cell < 16; ++cell) {
        EXPECT_THAT(probe(pane, lons[cell] + 1.5, lats[cell] - 1),
                    EndsWith(fmt::format("v = {}", 16 + cell)));
    }
    EXPECT_THAT(probe(pane, 0, 46), EndsWith("No data"));
    EXPECT_THAT(probe(pane, 168, 44), EndsWith("No data"));
}

TEST_F(Earth, RotatedCoordinatesAreNotPlaces) {
    NetcdfFile(folder_ / "rotated.nc", {{"rlat", 2}, {"rlon", 2}})
        .add({"rlat", NC_FLOAT, {"rlat"}, {0, 1}, {{"units", "degrees"}, {"standard_name", "grid_latitude"}}})
        .add(
            {"rlon", NC_FLOAT, {"rlon"}, {0, 1}, {{"units", "degrees"}, {"standard_name", "grid_longitude"}}})
        .add({"v", NC_FLOAT, {"rlat", "rlon"}, counting(4)});
    for (const viz::Suggestion& asked : {viz::Suggestion{}, viz::Suggestion{{"rlon", "rlat"}}}) {
        EXPECT_THAT([&] { return DrivenPane("earth", scope_of(folder_ / "rotated.nc"), asked).fact("rows"); },
                    testing::ThrowsMessage<transport::Error>(HasSubstr("not places on the Earth")));
    }
}

TEST_F(Earth, RegionsCrossTheDateLineAndGoRoundThePoles) {
    for (const double west : {-180, 0}) {
        DrivenPane pane("earth", scattered(3000, west), {});
        const auto drag = [&](const char* tool, const char* camera, const std::vector<viz::Point>& places) {
            pane->set("tool", tool);
            pane->set("camera", camera);
            std::vector<viz::Point> path(places.size());
            std::ranges::transform(places, path.begin(),
                                   [&](viz::Point at) { return place_in(pane, at.x, at.y); });
            pane.drag(path);
            return pane.fact("selected");
        };
        EXPECT_EQ(drag("box", "180 0 1", {{160, -10}, {-150, 30}}), count_places([](double lon, double lat) {
                      return (lon >= 160 || lon <= -150) && lat >= -10 && lat <= 30;
                  }));
        EXPECT_EQ(drag("box", "0 0 1", {{20, -10}, {-30, 30}}), count_places([](double lon, double lat) {
                      return lon >= -30 && lon <= 20 && lat >= -10 && lat <= 30;
                  }));
        EXPECT_EQ(drag("box", "0 -90 1", {{45, -60}, {-135, -70}}),
                  count_places([](double, double lat) { return lat <= -60; }));
        EXPECT_EQ(drag("circle", "170 10 1", {{170, 0}, {-160, 0}}), count_places([](double lon, double lat) {
                      return std::cos(lat * one_degree) * std::cos((lon - 170) * one_degree) >=
                             std::cos(30 * one_degree);
                  }));
        std::vector<viz::Point> ring;
        for (int lon = 0; lon < 360; lon += 3) {
            ring.push_back({lon + 0.0, 50});
        }
        EXPECT_NEAR(drag("lasso", "30 80 1", ring),
                    count_places([](double, double lat) { return lat >= 50; }), 3);
        pane->set("projection", "flat");
        EXPECT_NEAR(drag("lasso", "180 0 1", {{150, 0}, {-150, 0}, {-150, 60}}),
                    count_places([](double lon, double lat) {
                        return lat >= 0 && std::abs(lon) >= 150 && lat <= std::remainder(lon - 150, 360);
                    }),
                    2);
    }
}

TEST_F(Earth, ManyRowsAreBinnedWithoutHolesAndBecomePointsOnZooming) {
    DrivenPane pane("earth", scattered(40'000, 0), {{"lon", "lat"}});
    EXPECT_EQ(pane.fact("points"), 0);
    EXPECT_EQ(pane.fact("rows"), 40'000);
    int holes = 0;
    pane->set("camera", "0 90 1");
    const viz::Point pole = place_in(pane, 0, 90);
    for (int x = -40; x < 40; x += 4) {
        for (int y = -40; y < 40; y += 4) {
            holes += pane->read_out(pole + viz::Point{x + 0.5, y + 0.5}).ends_with("No data") ? 1 : 0;
        }
    }
    EXPECT_LT(holes, 8);

    EXPECT_THAT(probe(pane, places_[77].x, places_[77].y, 30), HasSubstr("Row 78\n"));
    pane.click(place_in(pane, places_[77].x, places_[77].y));
    EXPECT_THAT(std::get<viz::ShowRows>(pane.last_request.value()).numbers, testing::ElementsAre(77));
    pane->set("camera", "");
    pane->set("marks", "points");
    EXPECT_THAT(pane->note(), HasSubstr("A sample of 20,000 of 40,000 rows"));
}

TEST_F(Earth, ShowsTheKnownValuesOfAwkwardFiles) {
    SKIP_WITHOUT_SHARED_DATA();
    const auto files = nlohmann::json::parse(read_file(shared_path("data/awkward/expected.json")))["files"];
    for (const char* name : {"lon_0_360.nc", "lat_descending.nc", "curvilinear.nc"}) {
        DrivenPane pane("earth", scope_of(shared_path(fmt::format("data/awkward/{}", name))), {});
        for (const char* projection : {"globe", "flat", "equal-area"}) {
            pane->set("projection", projection);
            for (const auto& known : files.at(name).at("probes")) {
                const std::string text = probe(pane, known["lon"], known["lat"]);
                EXPECT_EQ(std::stod(text.substr(text.find('=') + 1)), known["value"]) << name << text;
            }
            for (const auto& empty : files.at(name).value("empty_places", nlohmann::json::array())) {
                EXPECT_THAT(probe(pane, empty["lon"], empty["lat"]), EndsWith("No data"));
            }
        }
    }
}

}  // namespace
}  // namespace terascope::test
