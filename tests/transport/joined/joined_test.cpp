#include <gmock/gmock.h>
#include <sys/resource.h>

#include "tests/support/columns.hpp"
#include "tests/support/files.hpp"
#include "tests/support/netcdf_file.hpp"

namespace terascope::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// A small file of one variable on (time, lat).
struct Span {
    std::string variable = "tas";
    std::string since = "days since 2000-01-01";
    std::vector<double> times{0, 1};
    std::vector<double> lat{10, 20};
    double offset = 0;
    std::string units = "K";
    std::string calendar = "noleap";
    double height = 2;

    void write(const std::string& path) const {
        NetcdfFile(path, {{"time", 0}, {"lat", lat.size()}})
            .add({"time", NC_DOUBLE, {"time"}, times, {{"units", since}, {"calendar", calendar}}})
            .add({"lat", NC_DOUBLE, {"lat"}, lat, {{"units", "degrees_north"}}})
            .add({"height", NC_DOUBLE, {}, {height}})
            .add({variable,
                  NC_SHORT,
                  {"time", "lat"},
                  counting(times.size() * lat.size()),
                  {{"add_offset", std::vector{offset}, NC_DOUBLE},
                   {"units", units},
                   {"coordinates", "height"}}});
    }
};

TEST(Joined, ASeriesIsInTimeOrderAndEachFileHasItsOwnUnits) {
    const ScratchFolder folder;
    Span{.since = "hours since 2001-01-01", .times = {12}, .offset = 100.5}.write(folder / "a.nc");
    Span{}.write(folder / "b.nc");
    Span{.since = "months since 2000-01-01", .times = {2}, .offset = 50}.write(folder / "c.nc");
    folder.write("README.txt", "Not data.");
    const auto source = table_at(folder.path());
    EXPECT_EQ(cells_of(*source, "time"), "0 0 1 1 59 59 365.5 365.5");
    EXPECT_EQ(cells_of(*source, "tas"), "0 1 2 3 50 51 100.5 101.5");
    EXPECT_EQ(column_of(*source, "time").units, "days since 2000-01-01");
    EXPECT_EQ(cells_of(*table_at(folder / "*.nc", {"lat"}), "lat"), "10 20");
}

TEST(Joined, VariablesStandSideBySideHoweverTheirSpansAreCut) {
    const ScratchFolder folder;
    Span{.times = {0}}.write(folder / "tas_1.nc");
    Span{.times = {1, 2}, .offset = 10}.write(folder / "tas_2.nc");
    Span{.variable = "uas", .height = 10}.write(folder / "uas_1.nc");
    Span{.variable = "uas", .since = "days since 2000-01-03", .times = {0}, .offset = 20, .height = 10}.write(
        folder / "uas_2.nc");
    NetcdfFile(folder / "z.nc", {{"lat", 2}}, 0)
        .add({"lat", NC_FLOAT, {"lat"}, {10, 20}})
        .add({"area", NC_INT, {"lat"}, {7, 8}});
    const auto source = table_at(folder.path());
    EXPECT_EQ(column_names(*source), "time lat tas uas area height height_uas");
    EXPECT_EQ(cells_of(*source, "tas"), "0 1 10 11 12 13");
    EXPECT_EQ(cells_of(*source, "uas"), "0 1 2 3 20 21");
    EXPECT_EQ(cells_of(*source, "area"), "7 8 7 8 7 8");
}

TEST(Joined, NamesTwoFilesThatDoNotFitAndTheirDifference) {
    const std::pair<Span, const char*> cases[] = {
        {{.times = {2}, .lat = {10, 20, 30}}, "\"lat\" has length 2 in the first and 3 in the second"},
        {{.times = {2}, .lat = {10, 25}}, "\"lat\" has 20 in the first where the second has 25"},
        {{.times = {2}, .units = "degC"}, "\"tas\" has the units \"K\" in the first and \"degC\""},
        {{.times = {2}, .calendar = "360_day"}, "calendar noleap in the first and 360_day"},
        {{.times = {1, 2}}, "their times overlap, from 2000-01-02"},
        {{.variable = "pr", .times = {2, 3}},
         "\"time\" has 2000-01-01 in the first where the second has 2000-01-03"},
        {{.variable = "pr", .lat = {10}}, "\"lat\" has length 2 in the first and 1 in the second"},
    };
    for (const auto& [other, difference] : cases) {
        const ScratchFolder folder;
        Span{}.write(folder / "a.nc");
        other.write(folder / "b.nc");
        EXPECT_THAT(refusal_of({folder.path()}),
                    AllOf(HasSubstr("a.nc and "), HasSubstr("b.nc: "), HasSubstr(difference)));
    }
}

TEST(Joined, WhatDiffersOutsideTimeIsTakenFromEachFile) {
    const ScratchFolder folder;
    Span{}.write(folder / "a.nc");
    Span{.height = 10}.write(folder / "b.nc");
    EXPECT_EQ(cells_of(*table_at(folder.path()), "height"), "2 2 2 2 10 10 10 10");
    Span{.times = {1, 2}}.write(folder / "c.nc");
    EXPECT_THAT(refusal_of({folder.path()}),
                AllOf(HasSubstr("a.nc and "), HasSubstr("c.nc: their times overlap")));
}

TEST(Joined, SnapshotsAreStackedByTheirScalarTimeOrElseByName) {
    for (const bool timed : {true, false}) {
        const ScratchFolder folder;
        for (const int number : {2, 10}) {
            NetcdfFile(folder / (std::to_string(number) + ".nc"), {{"y", 1}, {"x", 2}}, 0)
                .add(
                    {"when", NC_INT, {}, {-1.0 * number}, {{"units", timed ? "days since 2000-01-01" : "1"}}})
                .add({"t", NC_INT, {"y", "x"}, counting(2, number)});
        }
        const auto source = table_at(folder.path());
        EXPECT_EQ(cells_of(*source, "t"), timed ? "10 11 2 3" : "2 3 10 11");
        EXPECT_EQ(source->table().grid.front(), (transport::Dimension{timed ? "when" : "file", 2}));
    }
}

TEST(Joined, PlainTablesMergeTheirTypesAndCategories) {
    const ScratchFolder folder;
    folder.write("a.csv", "day,kind,x,code,rare\n2021-01-01,mu,1.5,A7,\n2021-01-02,e,2,B,\n");
    folder.write("b.csv", "kind,day,x,code,rare\ntau,2020-01-01,3,007,2020-05-05\nmu,2020-01-02,4,12,\n");
    const auto source = table_at(folder / "*.csv");
    EXPECT_EQ(cells_of(*source, "kind"), "tau mu mu e");
    EXPECT_EQ(source->categories(1)->size(), 3);
    EXPECT_EQ(cells_of(*source, "x"), "3 4 1.5 2");
    EXPECT_EQ(cells_of(*source, "code"), "007 12 A7 B");
    EXPECT_THAT(cells_of(*source, "rare"), testing::EndsWith(" - - -"));

    folder.write("c.csv", "day,kind,x,code\n2022-01-01,mu,1.5,A7\n");
    EXPECT_THAT(refusal_of({folder.path()}),
                AllOf(HasSubstr("a.csv and "), HasSubstr("c.csv: only the first has a column \"rare\"")));
}

TEST(Joined, IdsStayExactWhereOnlyOneFileNeedsThemUnsigned) {
    const ScratchFolder folder;
    folder.write("a.csv", "id\n9007199254740993\n");
    folder.write("b.csv", "id\n18446744073709551615\n");
    EXPECT_THAT(texts_in(*table_at(folder.path()), "id"),
                testing::ElementsAre("9007199254740993", "18446744073709551615"));
    folder.write("c.csv", "id\n-1\n");
    EXPECT_THAT(refusal_of({folder.path()}),
                HasSubstr("c.csv: \"id\" is uint64 in the first and has negative"));
}

TEST(Joined, UnitsMayBeSpeltDifferently) {
    const std::tuple<const char*, const char*, bool> cases[] = {{"m s-1", "m/s", true},
                                                                {"kg m**-2 s**-1", "kg/m^2/s", true},
                                                                {"K", "Kelvin", true},
                                                                {"m s", "m/s", false},
                                                                {"W/m2", "W/m", false}};
    for (const auto& [first, second, alike] : cases) {
        const ScratchFolder folder;
        Span{.units = first}.write(folder / "a.nc");
        Span{.times = {2}, .units = second}.write(folder / "b.nc");
        EXPECT_EQ(refusal_of({folder.path()}).empty(), alike) << first << " and " << second;
    }
}

TEST(Joined, MoreFilesThanDescriptors) {
    const ScratchFolder folder;
    constexpr int files = 100;
    for (int day = 0; day < files; ++day) {
        Span{.times = {1.0 * day}, .offset = 2.0 * day}.write(folder / (std::to_string(files - day) + ".nc"));
    }
    rlimit usual{};
    ::getrlimit(RLIMIT_NOFILE, &usual);
    const rlimit few{64, usual.rlim_max};
    ASSERT_EQ(::setrlimit(RLIMIT_NOFILE, &few), 0);
    EXPECT_NO_THROW(EXPECT_EQ(numbers_in(*table_at(folder.path()), "tas"), counting(std::size_t{2} * files)));
    ::setrlimit(RLIMIT_NOFILE, &usual);
}

TEST(SourceFiles, ANamesFileIsWatchedButIsNoData) {
    const ScratchFolder folder;
    folder.write("a.names", "yes, no.\n");
    const std::string data = folder.write("a.data", "yes\n");
    EXPECT_EQ(transport::find_files({{data}}).paths.size(), 2);
    EXPECT_THAT(transport::find_files({{data}}).data_paths(), testing::ElementsAre(data));
}

TEST(SourceFiles, AreListedOnceAndHaveAVersion) {
    const ScratchFolder folder;
    const std::string path = folder.write("a.csv", "x\n1\n");
    const transport::SourceFiles before = transport::find_files({{path, folder.path()}});
    EXPECT_EQ(before.paths.size(), 1);
    folder.write("a.csv", "x\n12\n");
    EXPECT_NE(transport::find_files({{path}}).version, before.version);
    EXPECT_THAT(refusal_of({folder / "b.nc"}), HasSubstr("b.nc: there is no such file."));
    EXPECT_THAT(refusal_of({folder / "*.nc"}), HasSubstr("*.nc: no file matches."));
    EXPECT_THAT(refusal_of({folder.write("b.nc", "")}), HasSubstr("b.nc: it is empty."));
}

}  // namespace
}  // namespace terascope::test
