#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "tests/support/files.hpp"
#include "tests/support/netcdf_file.hpp"

namespace terascope::test {
namespace {

using testing::HasSubstr;
using transport::Role;
using List = std::vector<double>;

TEST(NetcdfConventions, NotATimeIsMissing) {
    const ScratchFolder folder;
    NetcdfFile(folder / "a.nc", {{"n", 2}})
        .add({"seen", NC_INT64, {"n"}, {-0x1p63, 1}, {{"units", "days since 2000-01-01"}}})
        .add({"lag", NC_INT64, {"n"}, {2, -0x1p63}, {{"units", "days"}, {"dtype", "timedelta64[ns]"}}});
    const auto source = table_at(folder / "a.nc");
    EXPECT_EQ(cells_of(*source, "seen"), "- 1");
    EXPECT_EQ(cells_of(*source, "lag"), "2 -");
}

TEST(NetcdfConventions, AMeshNamesItsCoordinatesAndConnectivity) {
    const ScratchFolder folder;
    NetcdfFile(folder / "a.nc", {{"face", 2}, {"corner", 3}})
        .add({"mesh",
              NC_INT,
              {},
              {0},
              {{"cf_role", "mesh_topology"}, {"face_coordinates", "x"}, {"face_node_connectivity", "nodes"}}})
        .add({"nodes", NC_INT, {"face", "corner"}, counting(6)})
        .add({"x", NC_FLOAT, {"face"}, {1, 2}})
        .add({"depth", NC_FLOAT, {"face"}, {3, 4}});
    const auto source = table_at(folder / "a.nc");
    EXPECT_EQ(column_names(*source), "x depth");
    EXPECT_TRUE(column_of(*source, "x").coordinate);
}

TEST(NetcdfConventions, DecodesMissingUnsignedAndPackedValuesInEveryFormat) {
    const struct {
        NetcdfFile::Variable variable;
        const char* cells;
    } cases[] = {
        {{"fills",
          NC_FLOAT,
          {"n"},
          {1e20, -999, 3, -2},
          {{"_FillValue", List{1e20}}, {"missing_value", List{-999, -2}}}},
         "- - 3 -"},
        {{"double_marker", NC_FLOAT, {"n"}, {1e20, 1, 2, 3}, {{"missing_value", List{1e20}, NC_DOUBLE}}},
         "- 1 2 3"},
        {{"text_marker", NC_INT, {"n"}, {-99, 1, 2, 3}, {{"missing_value", "-99"}}}, "- 1 2 3"},
        {{"nan_marker", NC_SHORT, {"n"}, {0, 1, 2, 3}, {{"missing_value", List{NAN}, NC_DOUBLE}}}, "0 1 2 3"},
        {{"unwritten", NC_FLOAT, {"n"}, {1, 2}}, "1 2 - -"},
        {{"unwritten_short", NC_SHORT, {"n"}, {1}}, "1 - - -"},
        {{"never_written", NC_DOUBLE, {"n"}}, "- - - -"},
        {{"bytes", NC_BYTE, {"n"}, {-127, 0, 1, 2}}, "-127 0 1 2"},
        {{"own_fill", NC_SHORT, {"n"}, {-32767, 9, 1, 2}, {{"_FillValue", List{9}}}}, "-32767 - 1 2"},
        {{"packed",
          NC_SHORT,
          {"n"},
          {-3, -2, 10, 11},
          {{"scale_factor", List{-0.5}, NC_FLOAT},
           {"add_offset", List{100}, NC_FLOAT},
           {"valid_range", List{-2, 10}}}},
         "- 101 95 -"},
        {{"unpacked_limits",
          NC_SHORT,
          {"n"},
          {-300, 0, 500, 501},
          {{"scale_factor", List{0.01}, NC_FLOAT},
           {"add_offset", List{280}, NC_FLOAT},
           {"valid_range", List{278, 285}, NC_FLOAT}}},
         "- 280 285 -"},
        {{"float_limit", NC_FLOAT, {"n"}, {0.1, 0.2, 0, -1}, {{"valid_max", List{0.1}, NC_DOUBLE}}},
         "0.1 - 0 -1"},
        {{"reversed_limits", NC_INT, {"n"}, {1, 2, 3, 4}, {{"valid_range", List{9, 0}}}}, "1 2 3 4"},
        {{"unsigned",
          NC_SHORT,
          {"n"},
          {-1, -6, -5, 7},
          {{"_Unsigned", "true"}, {"_FillValue", List{-1}}, {"valid_range", List{0, -6}}}},
         "- 65530 - 7"},
        {{"signed", NC_BYTE, {"n"}, {-1, -6, -5, 7}, {{"_Unsigned", "false"}}}, "-1 -6 -5 7"},
        {{"unsigned_by_range", NC_BYTE, {"n"}, {-1, -6, 0, 7}, {{"valid_range", List{0, 254}, NC_SHORT}}},
         "- 250 0 7"},
    };
    for (const int format : {0, NC_64BIT_OFFSET, NC_64BIT_DATA, NC_NETCDF4, NC_NETCDF4 | NC_CLASSIC_MODEL}) {
        const ScratchFolder folder;
        {
            NetcdfFile file(folder / "a.nc", {{"n", 4}}, format);
            for (const auto& each : cases) {
                file.add(each.variable);
            }
        }
        const auto source = table_at(folder / "a.nc");
        EXPECT_EQ(source->table().columns.size(), std::size(cases));
        for (const auto& each : cases) {
            EXPECT_EQ(cells_of(*source, each.variable.name), each.cells)
                << each.variable.name << " in format " << format;
        }
        EXPECT_THAT(report_of(*source), HasSubstr("masked fills: -999 is its missing_value"));
        EXPECT_THAT(report_of(*source), HasSubstr("unpacked packed: stored int16 × -0.5 + 100"));
    }
}

TEST(NetcdfConventions, FindsRolesByAttributes) {
    const struct {
        const char* name;
        std::vector<NetcdfFile::Attribute> attributes;
        Role role;
    } cases[] = {
        {"y", {{"units", "degrees north"}}, Role::latitude},
        {"x", {{"units", "degreeE"}}, Role::longitude},
        {"y", {{"units", "degrees"}, {"standard_name", "latitude"}}, Role::latitude},
        {"lat", {}, Role::none},
        {"lat", {{"units", "degrees_north"}, {"standard_name", "grid_latitude"}}, Role::none},
        {"y", {{"axis", "Y"}, {"units", "m"}}, Role::none},
        {"p", {{"units", "hPa"}}, Role::level},
        {"d", {{"units", "m"}, {"positive", "Down"}}, Role::level},
        {"t", {{"units", "days since 2001-1-1"}, {"calendar", "360_day"}}, Role::time},
        {"time", {{"units", "K"}}, Role::none},
    };
    const ScratchFolder folder;
    for (const auto& [name, attributes, role] : cases) {
        NetcdfFile(folder / "a.nc", {{name, 2}}, 0)
            .add({name, NC_FLOAT, {name}, {1, 2}, attributes})
            .add({"ps", NC_FLOAT, {name}, {1, 2}, {{"units", "Pa"}}});
        const auto source = table_at(folder / "a.nc");
        EXPECT_EQ(column_of(*source, name).role, role) << name;
        EXPECT_EQ(column_of(*source, name).kind == transport::Kind::date, role == Role::time);
        EXPECT_EQ(column_of(*source, "ps").role, Role::none);
    }
}

TEST(NetcdfConventions, TakesTruePlacesFromARotatedGrid) {
    const ScratchFolder folder;
    NetcdfFile(folder / "a.nc", {{"rlat", 1}, {"rlon", 2}})
        .add({"rlat", NC_FLOAT, {"rlat"}, {0}, {{"units", "degrees_north"}}})
        .add({"pole", NC_INT, {}, {}, {{"grid_mapping_name", "rotated_latitude_longitude"}}})
        .add({"clon",
              NC_DOUBLE,
              {"rlat", "rlon"},
              {std::numbers::pi, 0},
              {{"units", "radian"}, {"standard_name", "longitude"}}})
        .add({"height", NC_FLOAT, {}, {2}, {{"positive", "up"}}})
        .add({"t",
              NC_FLOAT,
              {"rlat", "rlon"},
              {5, 6},
              {{"grid_mapping", "pole"}, {"coordinates", "clon height absent"}}});
    const auto source = table_at(folder / "a.nc");
    EXPECT_EQ(column_names(*source), "rlat clon t height");
    EXPECT_EQ(column_of(*source, "rlat").role, Role::none);
    EXPECT_EQ(column_of(*source, "clon").role, Role::longitude);
    EXPECT_EQ(cells_of(*source, "clon"), "180 0");
    EXPECT_EQ(cells_of(*source, "height"), "2 2");
}

TEST(NetcdfConventions, BroadcastsAndChoosesTheSmallestGrid) {
    const ScratchFolder folder;
    NetcdfFile(folder / "a.nc", {{"lev", 2}, {"lat", 2}, {"lon", 3}, {"nv", 2}, {"depth", 2}})
        .add({"lat", NC_FLOAT, {"lat"}, {10, 20}, {{"bounds", "edges"}}})
        .add({"edges", NC_FLOAT, {"lat", "nv"}, {5, 15, 15, 25}})
        .add({"lon", NC_FLOAT, {"lon"}, {1, 2, 3}})
        .add({"soil", NC_FLOAT, {"depth", "lon"}, counting(6)})
        .add({"ps", NC_FLOAT, {"lon", "lat"}, counting(6)})
        .add({"t", NC_FLOAT, {"lev", "lat", "lon"}, counting(12)});
    const auto source = table_at(folder / "a.nc");
    EXPECT_EQ(source->table().name, "lev,lat,lon");
    EXPECT_EQ(column_names(*source), "lat lon ps t");
    EXPECT_EQ(cells_of(*source, "ps"), "0 2 4 1 3 5 0 2 4 1 3 5");
    EXPECT_EQ(cells_of(*source, "lat"), "10 10 10 20 20 20 10 10 10 20 20 20");
    EXPECT_EQ(column_of(*source, "lon").repeats, 4);
    EXPECT_THAT(report_of(*source), HasSubstr("ps: repeated 2× along lev"));
    EXPECT_THAT(report_of(*source), HasSubstr("edges: it holds the cell bounds of \"lat\""));
    EXPECT_THAT(report_of(*source), HasSubstr("soil: it has other dimensions (depth, lon)"));

    EXPECT_EQ(table_at(folder / "a.nc", {"ps", "lat"})->table().rows, 6);
    EXPECT_EQ(cells_of(*table_at(folder / "a.nc", {"lon"}), "lon"), "1 2 3");
    EXPECT_EQ(table_at(folder / "a.nc", {"soil"})->table().name, "depth,lon");
    EXPECT_EQ(cells_of(*table_at(folder / "a.nc", {"lev", "lat"}), "lev"), "0 0 1 1");
    EXPECT_THROW((void)catalogue_at({folder / "a.nc"})->open("lev,depth", {}), std::runtime_error);
}

TEST(NetcdfConventions, GroupsInheritCoordinates) {
    const ScratchFolder folder;
    NetcdfFile(folder / "a.nc", {{"x", 2}})
        .add({"x", NC_INT, {"x"}, {7, 8}})
        .add({"day/t", NC_INT, {"x"}, {1, 2}})
        .add({"night/t", NC_INT, {"x"}, {3, 4}});
    const auto source = catalogue_at({folder / "a.nc"})->open("night", {});
    EXPECT_EQ(column_names(*source), "x /day/t t");
    EXPECT_EQ(cells_of(*source, "t"), "3 4");
}

TEST(NetcdfConventions, ReadsTextAndShortVectors) {
    const ScratchFolder folder;
    NetcdfFile(folder / "a.nc", {{"station", 3}, {"length", 5}, {"xy", 2}})
        .add({.name = "station",
              .type = NC_CHAR,
              .dimensions = {"station", "length"},
              .texts = {"Oslo ", "", "K\xf6ln"}})
        .add({.name = "flag", .type = NC_CHAR, .dimensions = {"station"}, .texts = {"aba"}})
        .add({.name = "land", .type = NC_STRING, .dimensions = {"station"}, .texts = {"Norge", "Česko"}})
        .add({"id", NC_INT64, {"station"}, {0x1p62, 1, 2}})
        .add({"wind", NC_FLOAT, {"station", "xy"}, counting(6)});
    const auto source = table_at(folder / "a.nc");
    EXPECT_EQ(cells_of(*source, "station"), "Oslo - K\\xf6ln");
    EXPECT_EQ(cells_of(*source, "flag"), "a b a");
    EXPECT_EQ(cells_of(*source, "land"), "Norge Česko -");
    EXPECT_EQ(cells_of(*source, "id"), "4611686018427387904 1 2");
    EXPECT_EQ(cells_of(*source, "wind[1]"), "1 3 5");
}

TEST(NetcdfConventions, CarriesStationsThroughRaggedArrays) {
    const ScratchFolder folder;
    NetcdfFile(folder / "a.nc", {{"station", 2}, {"profile", 3}, {"obs", 5}}, 0)
        .add({"lat", NC_FLOAT, {"station"}, {50, 60}, {{"units", "degrees_north"}}})
        .add({"owner", NC_INT, {"profile"}, {1, 1, 0}, {{"instance_dimension", "station"}}})
        .add({"size", NC_INT, {"profile"}, {3, 0, 1}, {{"sample_dimension", "obs"}}})
        .add({"t", NC_FLOAT, {"obs"}, counting(5), {{"coordinates", "lat"}}});
    const auto source = table_at(folder / "a.nc", {"t", "lat"});
    EXPECT_EQ(cells_of(*source, "lat"), "60 60 60 50 -");
    EXPECT_EQ(column_of(*source, "lat").role, Role::latitude);
    EXPECT_EQ(cells_of(*table_at(folder / "a.nc", {"lat"}), "lat"), "50 60");
}

TEST(NetcdfConventions, PlacesGatheredCells) {
    const ScratchFolder folder;
    NetcdfFile(folder / "a.nc", {{"lat", 2}, {"lon", 3}, {"land", 2}}, 0)
        .add({"lat", NC_FLOAT, {"lat"}, {50, 60}})
        .add({"lon", NC_FLOAT, {"lon"}, {1, 2, 3}})
        .add({"land", NC_INT, {"land"}, {1, 5}, {{"compress", "lat lon"}}})
        .add({"t", NC_FLOAT, {"land"}, {8, 9}});
    const auto source = table_at(folder / "a.nc");
    EXPECT_EQ(cells_of(*source, "lat"), "50 60");
    EXPECT_EQ(cells_of(*source, "lon"), "2 3");
}

}  // namespace
}  // namespace terascope::test
