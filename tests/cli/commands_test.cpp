#include <gmock/gmock.h>
#include <netcdf.h>

#include <nlohmann/json.hpp>

#include "tests/programs/programs.hpp"
#include "tests/support/table_file.hpp"

namespace terascope::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

/// A variable of a NetCDF file, by the library's own reading.
struct Variable {
    Variable(const std::string& path, const char* name) {
        int file = 0;
        int id = 0;
        int rank = 0;
        std::array<int, NC_MAX_VAR_DIMS> ids{};
        EXPECT_EQ(nc_open(path.c_str(), NC_NOWRITE, &file), NC_NOERR);
        EXPECT_EQ(nc_inq_varid(file, name, &id), NC_NOERR) << name;
        nc_inq_var(file, id, nullptr, nullptr, &rank, ids.data(), nullptr);
        std::size_t size = 1;
        for (const int dimension : std::span(ids).first(rank)) {
            std::array<char, NC_MAX_NAME + 1> text{};
            std::size_t length = 0;
            nc_inq_dim(file, dimension, text.data(), &length);
            dimensions.emplace_back(text.data());
            size *= length;
        }
        values.resize(size);
        nc_get_var_double(file, id, values.data());
        nc_close(file);
    }

    std::vector<std::string> dimensions;
    std::vector<double> values;
};

class Commands : public testing::Test {
protected:
    Commands() {
        write_table(table, {{"x", {0, 1, 2, 3, 4}}, {"y", {8, 6, NAN, 2, 0}}, {"z", {5, 5, 5, 5, 5}}});
    }

    static json json_from(const std::vector<std::string>& arguments) {
        const Outcome outcome = run_terascope(arguments);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(outcome.errors, "");
        return json::parse(outcome.output);
    }

    const ScratchFolder folder;
    const std::string table = folder / "it's a $(table).h5";
};

TEST_F(Commands, InfoListsColumnsAndCountsTheRowsThatPass) {
    const json info = json_from({"info", table, "--json", "--where", "y > 1", "--define", "twice = 2 * x"});
    EXPECT_EQ(info["rows"], 3);
    EXPECT_EQ(info["tables"].size(), 1U);
    EXPECT_EQ(info["columns"][0]["name"], "x");
    EXPECT_EQ(info["columns"][0]["type"], "float64");
    EXPECT_EQ(info["columns"][3]["name"], "twice");
    EXPECT_THAT(run_terascope({"info", "demo:"}).output,
                testing::AllOf(HasSubstr("Synthetic"), HasSubstr("34,992,000")));
}

TEST_F(Commands, MapPrintsAndWritesTheTeraMap) {
    const json map = json_from(
        {"map", table, "--bins", "2", "--json", "--repeat", "2", "--ranks", "2", "-o", folder / "m.nc"});
    EXPECT_EQ(map["rows"], 5);
    EXPECT_EQ(map["columns"][1]["count"], 4);
    EXPECT_EQ(map["columns"][1]["mean"], 4);
    EXPECT_DOUBLE_EQ(map["columns"][0]["std"], std::sqrt(2.5));
    EXPECT_EQ(map["pairs"][0],
              json::parse(R"({"x": "x", "y": "y", "count": 4, "r": -1, "mutual_information": 1})"));
    EXPECT_TRUE(map["pairs"][1]["r"].is_null());

    const Variable r(folder / "m.nc", "r");
    EXPECT_THAT(r.dimensions, ElementsAre("column", "column2"));
    EXPECT_EQ(r.values.at(1), -1);
    const Variable histogram(folder / "m.nc", "histogram");
    EXPECT_THAT(histogram.dimensions, ElementsAre("pair", "x_bin", "y_bin"));
    EXPECT_THAT(histogram.values, ElementsAre(0, 2, 2, 0, 0, 2, 0, 3, 0, 2, 0, 2));

    EXPECT_TRUE(
        json_from({"map", table, "--bins", "0", "--json"})["pairs"][0]["mutual_information"].is_null());
    EXPECT_THAT(run_terascope({"map", table, "--columns", "x,min(x, y)"}).output, HasSubstr("min(x, y)"));
}

TEST_F(Commands, GridWritesCountsAndMeans) {
    const json grid = json_from({"grid", table, "--by", "x/2,z", "--bins", "2,1", "--range",
                                 "-1:1.5,:", "--mean", "y", "--json", "-o", folder / "g.nc"});
    EXPECT_EQ(grid["rows"], 5);
    EXPECT_EQ(grid["binned"], 3);
    EXPECT_EQ(grid["outside"], 1);
    EXPECT_THAT(Variable(folder / "g.nc", "count").dimensions, ElementsAre("x_2", "z"));
    EXPECT_THAT(Variable(folder / "g.nc", "count").values, ElementsAre(1, 2));
    EXPECT_THAT(Variable(folder / "g.nc", "mean").values, ElementsAre(8, 4));
    EXPECT_THAT(Variable(folder / "g.nc", "x_2").values, ElementsAre(-0.375, 0.875));
}

TEST_F(Commands, ABadFileGetsOneLineThatNamesIt) {
    const std::string whole = read_file(table);
    for (const std::string& path :
         {folder / "absent.nc", folder.write("empty.nc", ""),
          folder.write("cut.h5", whole.substr(0, whole.size() / 2)),
          folder.write("foreign.nc", std::string("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16))}) {
        for (const char* ranks : {"1", "2"}) {
            const Outcome outcome = run_terascope({"map", path, "--ranks", ranks});
            EXPECT_EQ(outcome.status, 1);
            EXPECT_EQ(outcome.output, "");
            EXPECT_THAT(outcome.errors, HasSubstr(path));
            EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
        }
    }
}

TEST_F(Commands, MistakesAreNamedAndNothingIsLost) {
    struct Mistake {
        std::vector<std::string> arguments;
        int status;
        std::string message;
    };
    const std::string before = read_file(table);
    const std::string old = folder.write("old.nc", "old");
    for (const Mistake& mistake :
         std::vector<Mistake>{{{"map"}, 2, "SOURCE"},
                              {{"map", table, "--frob"}, 2, "--frob"},
                              {{"map", table, "--bins", "5000"}, 2, "--bins"},
                              {{"grid", table, "--by", "x", "--range", "3:1"}, 2, "LOW below HIGH"},
                              {{"map", table, "--table", "other"}, 1, "other"},
                              {{"map", table, "--where", "x >", "-o", old}, 1, "^"},
                              {{"map", table, "-o", table}, 1, "it is being read"},
                              {{"map", table, "-o", folder / "no/folder.nc"}, 1, "No such file"},
                              {{"map", table, "--memory", "1K"}, 1, "It needs --memory"},
                              {{"grid", table, "--by", "x,y,z", "--bins", "100000"}, 1, "at most"}}) {
        const Outcome outcome = run_terascope(mistake.arguments);
        EXPECT_EQ(outcome.status, mistake.status) << mistake.message;
        EXPECT_THAT(outcome.errors, HasSubstr(mistake.message));
    }
    EXPECT_TRUE(read_file(table) == before);
    EXPECT_EQ(read_file(old), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

/// What the command line can show of one case of expected.json.
void expect_right_reading(const json& expected) {
    std::vector<std::string> arguments{"map", "--json", "--bins", expected.contains("slow") ? "0" : "8"};
    for (const auto& path : expected["paths"]) {
        arguments.push_back(shared_path("data/awkward/") + path.get<std::string>());
    }
    const Outcome outcome = run_terascope(arguments);
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    const json map = json::parse(outcome.output);
    EXPECT_EQ(map["rows"], expected["rows"]);
    std::map<std::string, json> found;
    for (const json& column : map["columns"]) {
        found[column["name"]] = column;
    }
    for (const json& pair : map["pairs"]) {
        found[pair["x"].dump() + pair["y"].dump()] = found[pair["y"].dump() + pair["x"].dump()] = pair;
    }
    const auto expect_near = [](const json& actual, const json& wanted, double tolerance) {
        EXPECT_TRUE(wanted.is_null() || actual.is_null()
                        ? actual == wanted
                        : std::abs(actual.get<double>() - wanted.get<double>()) <= tolerance)
            << actual << " should be " << wanted;
    };
    for (const auto& [name, wanted] : expected["columns"].items()) {
        SCOPED_TRACE(name);
        json& column = found[name];
        ASSERT_EQ(column["count"], wanted["valid"]);
        const double low = wanted["valid"] == 0 ? 0 : wanted["min"].get<double>();
        const double high = wanted["valid"] == 0 ? 0 : wanted["max"].get<double>();
        for (const char* figure : {"min", "max", "mean"}) {
            expect_near(column[figure], wanted[figure],
                        1e-9 * (high - low) + 1e-12 * std::max(std::abs(low), std::abs(high)));
        }
        if (wanted.contains("exact_min")) {
            EXPECT_EQ(column["min"].dump(), wanted.value("exact_min", ""));
            EXPECT_EQ(column["max"].dump(), wanted.value("exact_max", ""));
        }
    }
    for (const json& wanted : expected["pairs"]) {
        json& pair = found[wanted["x"].dump() + wanted["y"].dump()];
        EXPECT_EQ(pair["count"], wanted["n"]);
        expect_near(pair["r"], wanted["r"], 1e-9);
    }
    for (const json& name : expected.value("absent", json::array())) {
        EXPECT_FALSE(found.contains(name));
    }
}

TEST(AwkwardFiles, GiveTheirRightStatisticsAndHistograms) {
    SKIP_WITHOUT_SHARED_DATA();
    const json files = json::parse(read_file(shared_path("data/awkward/expected.json")))["files"];
    ASSERT_FALSE(files.empty());
    for (const auto& [name, expected] : files.items()) {
        SCOPED_TRACE(name);
#ifdef __SANITIZE_THREAD__
        if (expected.contains("slow")) {
            continue;  // Four billion rows are too many for this sanitizer.
        }
#endif
        expect_right_reading(expected);
        for (const json& histogram : expected.value("histograms", json::array())) {
            const ScratchFolder folder;
            std::ignore =
                run_terascope({"grid", shared_path("data/awkward/" + name), "--by", histogram["column"],
                               "--bins", std::to_string(histogram["counts"].size()), "-o", folder / "g.nc"});
            EXPECT_EQ(Variable(folder / "g.nc", "count").values,
                      histogram["counts"].get<std::vector<double>>());
        }
    }
}

}  // namespace
}  // namespace terascope::test
