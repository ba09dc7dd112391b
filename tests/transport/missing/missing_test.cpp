#include "tests/transport/fits/fits_bytes.hpp"
#include "tests/transport/text/opening.hpp"
#include "transport/missing/suspects.hpp"

namespace terascope::test {
namespace {

/// One column, x, of two rows.
std::string masked_by(const std::string& missing, const std::string& cards, const std::string& data) {
    return shown(*open_bytes(fits_start() + fits_table(2, "TFIELDS=1 TTYPE1='x' " + cards, data),
                             {.missing = {missing}}));
}

TEST(Missing, MatchesAsTheColumnStoresIt) {
    using Short = std::int16_t;
    EXPECT_EQ(masked_by("1e20", "TFORM1='E'", big_endian(1e20F, 2.0F)), "x=_ 2");
    EXPECT_EQ(masked_by("1e20", "TFORM1='D'", big_endian(1e20, double{1e20F})), "x=_ _");
    EXPECT_EQ(masked_by("-999.9", "TFORM1='E'", big_endian(-999.9F, -999.0F)), "x=_ -999");
    EXPECT_EQ(masked_by("3.4028235e38", "TFORM1='E'", big_endian(3.4028235e38F, 1.0F)), "x=_ 1");
    EXPECT_EQ(masked_by("-9.5", "TFORM1='J'", big_endian(-9, -10)), "x=-9 -10");
    EXPECT_EQ(masked_by("-1", "TFORM1='B'", "\xff\x01"), "x=255 1");
    EXPECT_EQ(masked_by("9007199254740993", "TFORM1='K'", big_endian(9007199254740993, 9007199254740992)),
              "x=_ 9007199254740992");
    EXPECT_EQ(masked_by("no", "TFORM1='2A'", "noNO"), "x=_ 'NO'");
    // The unpacked value where the packing can hold it, and else the stored one.
    EXPECT_EQ(masked_by("0", "TFORM1='I' TSCAL1=0.5 TZERO1=10", big_endian(Short{-20}, Short{0})), "x=_ 10");
    EXPECT_EQ(masked_by("-32768", "TFORM1='I' TSCAL1=0.5", big_endian(Short{-32768}, Short{1})), "x=_ 0.5");
}

std::string suspects_among(const std::string& lines, const transport::ReadOptions& options = {}) {
    return report_of(transport::suspect_markers(*open_bytes("x\n" + lines, options)));
}

TEST(Suspects, PointsOutMarkersThatStandApart) {
    for (const auto& [lines, option] : std::initializer_list<std::pair<const char*, std::string>>{
             {"17.5\n1e20\n19\n", "1e20"},
             {"-5\n-999\n30\n-999\n", "-999"},
             {"0\n50000\n-9999\n", "-9999"},
             {"1.5\n999.9\n2.5\n999.9\n", "999.9"},
             {"1\n2\n-999\n-9999\n", "-999"},
             {"1\n2\n-32768\n", "-32768"},
             {"1\n9.96921e36\n9.96921e36\n", "9.96921e36"}}) {
        EXPECT_THAT(suspects_among(lines), testing::HasSubstr("add --missing " + option + "\n")) << lines;
    }
    EXPECT_EQ(suspects_among("17.5\n1e20\n19\n", {.missing = {"1e20"}}), "");
    for (const char* lines :
         {"0\n50\n99\n99\n", "-999\n-990\n400\n", "1e20\n2e20\n3e19\n", "1\n2\n5000\n", "0\n-1\n"}) {
        EXPECT_EQ(suspects_among(lines), "") << lines;
    }
}

TEST(Suspects, FindsOnlyTheOneRealFileThatHasThem) {
    SKIP_WITHOUT_SHARED_DATA();
    for (const char* folder : {"data/tables", "data/learning"}) {
        for (const auto& entry : std::filesystem::directory_iterator(shared_path(folder))) {
            if (entry.path().extension() != ".md") {
                const auto notes = transport::suspect_markers(*open_path(entry.path()));
                EXPECT_EQ(notes.size(), entry.path().filename() == "gd1_photo.fits" ? 2 : 0)
                    << entry.path() << report_of(notes);
            }
        }
    }
}

}  // namespace
}  // namespace terascope::test
