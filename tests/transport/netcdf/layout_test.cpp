#include <gmock/gmock.h>

#include <random>

#include "tests/support/columns.hpp"
#include "tests/support/files.hpp"
#include "tests/support/netcdf_file.hpp"

namespace terascope::test {
namespace {

using transport::BlockOrder;

void write_records(const std::string& path, int format) {
    NetcdfFile(path, {{"time", 0}, {"x", 3}}, format)
        .add({"x", NC_FLOAT, {"x"}, {1, 2, 3}, {{"units", "m"}}})
        .add({"odd", NC_SHORT, {"time", "x"}, counting(9)})
        .add({"late", NC_DOUBLE, {"time"}, {5, 6}})
        .add({"last", NC_INT, {"time", "x"}, counting(9, 10)});
}

TEST(NetcdfLayout, ReadsRecordVariables) {
    for (const int format : {0, NC_64BIT_OFFSET, NC_64BIT_DATA, NC_NETCDF4}) {
        const ScratchFolder folder;
        write_records(folder / "a.nc", format);
        const auto source = table_at(folder / "a.nc");
        EXPECT_EQ(cells_of(*source, "odd"), "0 1 2 3 4 5 6 7 8");
        EXPECT_EQ(cells_of(*source, "late"), "5 5 5 6 6 6 - - -");
        EXPECT_EQ(cells_of(*source, "last"), "10 11 12 13 14 15 16 17 18");

        // A record variable that is alone has no padding.
        NetcdfFile(folder / "b.nc", {{"time", 0}}, format).add({"alone", NC_BYTE, {"time"}, counting(5)});
        EXPECT_EQ(cells_of(*table_at(folder / "b.nc"), "alone"), "0 1 2 3 4");
        EXPECT_EQ(column_names(*table_at(folder / "b.nc")), "alone");
    }
}

TEST(NetcdfLayout, RefusesATruncatedFileInOneLine) {
    for (const int format : {0, NC_64BIT_DATA, NC_NETCDF4}) {
        const ScratchFolder folder;
        write_records(folder / "a.nc", format);
        const std::string bytes = read_file(folder / "a.nc");
        for (std::size_t size = bytes.size() - 1; size > 8; size -= std::max<std::size_t>(size / 16, 1)) {
            testing::internal::CaptureStderr();
            const std::string refusal = refusal_of({folder.write("cut.nc", bytes.substr(0, size))});
            EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
            EXPECT_THAT(refusal, testing::MatchesRegex("Cannot open .*cut.nc: [^\n]*truncated[^\n]*"))
                << size;
        }
    }
}

TEST(NetcdfLayout, ADamagedClassicHeaderIsRefusedOrReadWithinTheFile) {
    std::mt19937 random(1);
    for (const int format : {0, NC_64BIT_DATA}) {
        const ScratchFolder folder;
        write_records(folder / "a.nc", format);
        const std::string bytes = read_file(folder / "a.nc");
        int refused = 0;
        for (std::size_t place = 4; place < bytes.size(); ++place) {
            std::string damaged = bytes;
            damaged[place] = static_cast<char>(random());
            refused += refusal_of({folder.write("b.nc", damaged)}).empty() ? 0 : 1;
        }
        EXPECT_GT(refused, 100);
    }
}

TEST(NetcdfLayout, EveryChunkShapeGivesTheSameRows) {
    const std::vector<double> values = counting(std::size_t{23} * 61 * 67);
    const std::vector<std::vector<std::size_t>> chunks{
        {1, 61, 67}, {23, 2, 3}, {23, 61, 67}, {5, 20, 30}, {}};
    const ScratchFolder folder;
    for (std::size_t first = 0; first < chunks.size(); ++first) {
        const std::string path = folder / (std::to_string(first) + ".nc");
        NetcdfFile(path, {{"t", 23}, {"y", 61}, {"x", 67}})
            .add({"y", NC_SHORT, {"y"}, counting(61), {}, {}, {7}})
            .add({"a", NC_FLOAT, {"t", "y", "x"}, values, {}, {}, chunks[first]})
            .add({"b", NC_DOUBLE, {"t", "y", "x"}, values, {}, {}, chunks[first / 2 * 3 % chunks.size()]});
        for (const BlockOrder order : {BlockOrder::fastest, BlockOrder::rows}) {
            const auto source = catalogue_at({path})->open("t,y,x", order);
            EXPECT_GT(source->blocks(), 1);
            EXPECT_TRUE(numbers_in(*source, "a") == values) << first;
            EXPECT_TRUE(numbers_in(*source, "b") == values) << first;
            EXPECT_EQ(numbers_in(*source, "y")[(22 * 61 + 59) * 67 + 5], 59);
            std::uint64_t next = 0;
            for (std::size_t block = 0; order == BlockOrder::rows && block < source->blocks(); ++block) {
                std::uint64_t last = 0;
                source->row_numbers(block, {source->block_rows(block) - 1, 1}, &last);
                EXPECT_EQ(last + 1, next += source->block_rows(block));
            }
        }
    }
}

TEST(NetcdfLayout, ContiguousValuesAreNotCopied) {
    for (const int format : {0, NC_NETCDF4}) {
        const ScratchFolder folder;
        NetcdfFile(folder / "a.nc", {{"y", 2}, {"x", 3}}, format)
            .add({"a", NC_FLOAT, {"y", "x"}, counting(6)});
        const auto source = table_at(folder / "a.nc");
        EXPECT_EQ(column_names(*source), "y x a");
        EXPECT_EQ(source->read(1, 0).origin, transport::Values::Origin::generated);
        EXPECT_EQ(source->read(2, 0).origin, transport::Values::Origin::borrowed);
    }
}

TEST(NetcdfLayout, OpensEveryRealClimateFile) {
    SKIP_WITHOUT_SHARED_DATA();
    for (const auto& entry : std::filesystem::directory_iterator(shared_path("data/climate"))) {
        if (entry.path().extension() == ".nc") {
            EXPECT_EQ(refusal_of({entry.path()}), "");
        }
    }
    EXPECT_EQ(column_names(*table_at(shared_path("data/climate/ccm3_t42_amip.nc"))),
              "time lev lat lon PS T TREFHT TS U V");
    EXPECT_EQ(table_at(shared_path("data/climate/nemo_*.nc"))->table().rows, 2 * 118'800);
}

}  // namespace
}  // namespace terascope::test
