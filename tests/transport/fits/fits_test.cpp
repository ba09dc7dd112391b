#include "tests/transport/fits/fits_bytes.hpp"
#include "tests/transport/text/opening.hpp"

namespace terascope::test {
namespace {

using namespace std::string_literals;

std::string fits_shown(std::size_t rows, std::string_view cards, const std::string& data) {
    return shown(*open_bytes(fits_start() + fits_table(rows, cards, data)));
}

TEST(Fits, TestsNullOnStoredValuesAndThenScales) {
    using Short = std::int16_t;
    EXPECT_EQ(fits_shown(2,
                         "TFIELDS=2 TTYPE1='u' TFORM1='I' TZERO1=32768 TNULL1=-32768 TTYPE2='m' TFORM2='I' "
                         "TSCAL2=0.5 TZERO2=10 TNULL2=12",
                         big_endian(Short{32767}, Short{4}, Short{-32768}, Short{12})),
              "u=65535 _; m=12 _");
    EXPECT_EQ(
        fits_shown(
            2,
            "TFIELDS=2 TTYPE1='id' TFORM1='K' TZERO1=9223372036854775808 TTYPE2='s' TFORM2='B' TZERO2=-128",
            big_endian(INT64_MAX, '\0', INT64_MIN + 1, '\xff')),
        "id=18446744073709551615 1; s=-128 127");
    EXPECT_EQ(fits_shown(2, "TFIELDS=1 TTYPE1='u' TFORM1='I' TZERO1=32768 TNULL1=65535",
                         big_endian(Short{32767}, Short{0})),
              "u=_ 32768");
    EXPECT_EQ(fits_shown(2, "TFIELDS=1 TTYPE1='u' TFORM1='J' TZERO1=2147483648 TNULL1=999999",
                         big_endian(INT32_MIN + 999'999, INT32_MIN)),
              "u=_ 0");
}

TEST(Fits, SplitsVectorsAndReadsEveryType) {
    EXPECT_EQ(
        fits_shown(
            2, "TFIELDS=4 TTYPE1='p' TFORM1='2E' TTYPE2='ok' TFORM2='L' TTYPE3='f' TFORM3='2X' TFORM4='4A'",
            big_endian(1.5F, 2.5F) + "T\x80"s + "ab  " + big_endian(3.5F, 4.5F) + "\0\x40\0zzz"s),
        "p[0]=1.5 3.5; p[1]=2.5 4.5; ok=1 _; f[0]=1 0; f[1]=0 1; column_4='ab' _");
    EXPECT_EQ(fits_shown(1, "TFIELDS=2 TTYPE1='z' TFORM1='M' TTYPE2='s' TFORM2='4A2'",
                         big_endian(1.0, -2.0) + "abcd"),
              "z_real=1; z_imag=-2; s[0]='ab'; s[1]='cd'");
}

TEST(Fits, LeavesOutLongAndVaryingArraysButNotVaryingText) {
    const auto source = open_bytes(
        fits_start() +
        fits_table(1, "TFIELDS=3 TTYPE1='long' TFORM1='100B' TTYPE2='v' TFORM2='PB' TTYPE3='s' TFORM3='PA'",
                   std::string(100, '\1') + big_endian(1, 0, 3, 1), "BINTABLE", "xabc"));
    EXPECT_EQ(shown(*source), "s='abc'");
    EXPECT_THAT(report_of(source->table().notes),
                testing::AllOf(testing::HasSubstr("long: it has 100 values"),
                               testing::HasSubstr("v: its arrays vary")));
}

TEST(Fits, ReadsColumnOrientedAndAsciiTables) {
    EXPECT_EQ(fits_shown(1,
                         "TFIELDS=3 TTYPE1='x' TFORM1='3J' TDIM1='(1,3)' TTYPE2='s' TFORM2='6A' TTYPE3='p' "
                         "TFORM3='6B' TDIM3='(2,3)'",
                         big_endian(7, 8, 9) + "a bbc \1\2\3\4\5\6"),
              "x=7 8 9; s='a' 'bb' 'c'; p[0]=1 3 5; p[1]=2 4 6");
    const std::string ascii = fits_table(3,
                                         "TFIELDS=3 TTYPE1='n' TFORM1='I3' TBCOL1=1 TNULL1='*' TTYPE2='x' "
                                         "TFORM2='F6.2' TBCOL2=4 TTYPE3='s' TFORM3='A2' TBCOL3=10",
                                         "007  1234ab"
                                         "  * 1.5D2c "
                                         " -1        ",
                                         "TABLE");
    EXPECT_EQ(shown(*open_bytes(fits_start() + ascii)), "n=7 _ -1; x=12.34 150 _; s='ab' 'c' _");
}

TEST(Fits, OffersEachExtensionWhateverTheFileIsCalled) {
    const std::string bytes =
        fits_start() + fits_table(1, "TFIELDS=1 TTYPE1='a' TFORM1='J' EXTNAME='Small'", big_endian(5)) +
        fits_table(1,
                   "TFIELDS=3 TTYPE1='ra' TFORM1='E' TTYPE2='alpha' TFORM2='E' TUCD2='pos.eq.ra;meta.main' "
                   "TUNIT2='deg' TTYPE3='DEJ2000' TFORM3='E'",
                   big_endian(1.0F, 2.0F, 3.0F));
    const ScratchFolder folder;
    const auto catalogue =
        transport::open_catalogue({.locations = {folder.write("x.fits[1](y)+2", gzipped(bytes))}}, {});
    ASSERT_EQ(catalogue->tables().size(), 2);
    const transport::Table& richest = catalogue->tables()[0];
    EXPECT_EQ(richest.name, "2");
    EXPECT_EQ(richest.columns[0].role, transport::Role::none);
    EXPECT_EQ(richest.columns[1].role, transport::Role::right_ascension);
    EXPECT_EQ(richest.columns[1].units, "deg");
    EXPECT_EQ(richest.columns[2].role, transport::Role::declination);
    for (const char* name : {"Small", "SMALL", "1"}) {
        EXPECT_EQ(shown(*catalogue->open(name, transport::BlockOrder::rows)), "a=5");
    }
}

TEST(Fits, ReadsManyBlocks) {
    std::string data;
    std::vector<double> numbers;
    std::vector<std::optional<std::string>> texts;
    for (int row = 0; row < 40'000; ++row) {
        numbers.push_back(row);
        data += big_endian(row) + *texts.emplace_back(fmt::format("{:05}", row % 30'000));
    }
    const auto source = open_bytes(
        fits_start() + fits_table(40'000, "TFIELDS=2 TTYPE1='n' TFORM1='J' TTYPE2='s' TFORM2='5A'", data), {},
        {.threads = 3, .memory = 0});
    EXPECT_GT(source->blocks(), 1);
    EXPECT_TRUE(numbers_in(*source, "n") == numbers);
    EXPECT_TRUE(texts_in(*source, "s") == texts);
    EXPECT_EQ(source->categories(1)->size(), 30'000);
}

TEST(Fits, RefusesWhatIsCutShortOrHasNoTable) {
    const std::string whole =
        fits_start() + fits_table(1000, "TFIELDS=1 TFORM1='J'", std::string(4000, '\1'));
    for (const std::size_t size : {100, 2884, 3000, 5760, 9000}) {
        EXPECT_THAT(refusal_of(whole.substr(0, size)), testing::HasSubstr("cut short")) << size;
    }
    EXPECT_EQ(refusal_of(whole.substr(0, 9760)), "opened");
    EXPECT_THAT(refusal_of(fits_start() + fits_table(1, "TFIELDS=1 TFORM1='D'", "1234")),
                testing::HasSubstr("damaged"));
    for (const std::string& cards : {"TFIELDS=x"s, "TFIELDS=1 TFORM1='J' TTYPE1=" + std::string(70, 'x')}) {
        EXPECT_THAT(refusal_of(fits_start() + fits_table(1, cards, "1234")), testing::HasSubstr("damaged"));
    }
    EXPECT_THAT(refusal_of(fits_unit("SIMPLE=T BITPIX=8 NAXIS=1 NAXIS1=2", "ab")),
                testing::HasSubstr("no table"));
}

TEST(Fits, BothOrientationsOfARealTableAgree) {
    SKIP_WITHOUT_SHARED_DATA();
    const auto by_row = open_path(shared_path("data/tables/gaia-small-fits-plus.fits"));
    EXPECT_EQ(by_row->table().rows, 26);
    EXPECT_EQ(by_row->table().columns.size(), 77);
    EXPECT_EQ(shown(*by_row), shown(*open_path(shared_path("data/tables/gaia-small-colfits-plus.fits"))));
}

}  // namespace
}  // namespace terascope::test
