#include "tests/transport/text/opening.hpp"
#include "transport/support/error.hpp"

namespace terascope::test {
namespace {

using testing::HasSubstr;
using namespace std::string_view_literals;

struct TextCase {
    std::string_view file;
    std::string_view expected;
    transport::ReadOptions options = {};
};

void expect_readings(std::initializer_list<TextCase> cases) {
    for (const auto& [file, expected, options] : cases) {
        try {
            EXPECT_EQ(shown(*open_bytes(file, options)), expected) << file;
        } catch (const transport::Error& error) {
            ADD_FAILURE() << error.what() << '\n' << file;
        }
    }
}

void expect_refusals(std::initializer_list<TextCase> cases) {
    for (const auto& [file, expected, options] : cases) {
        const std::string message = refusal_of(file, options);
        EXPECT_THAT(message, HasSubstr(std::string(expected))) << file;
        EXPECT_EQ(message.find('\n'), std::string::npos);
    }
}

TEST(Csv, ReadsOneTableHoweverItIsSaved) {
    for (const std::string_view file : {
             "a,b,c\nx,1.5,2\ny,-3,4\n"sv,
             "a,b,c\r\nx,1.5,2\r\ny,-3,4"sv,
             "a,b,c\rx,1.5,2\ry,-3,4\r"sv,
             "\xef\xbb\xbf\"a\",\"b\",\"c\"\n\"x\",\"1.5\",\"2\"\n\"y\",\"-3\",\"4\"\n"sv,
             "a;b;c\nx;1,5;2\ny;-3;4\n"sv,
             "a\tb\tc\nx\t1.5\t2\ny\t-3\t4\n"sv,
             "a,b,c\nx,\"1,5\",2\ny,-3,4\n"sv,
             "a, b, c\n \"x\", 1.5, 2\ny , -3 , 4\n"sv,
             "  a     b  c\n---  ---- --\n  x   1.5  2\n  y  -3\t\t4 \n"sv,
             "| a | b | c |\n|---|---|---|\n| x | 1.5 | 2 |\n| y | -3 | 4 |\n"sv,
             "sep=:\na:b:c\nx:1.5:2\ny:-3:4\n"sv,
             "a,b,c,\nx,1.5,2,\ny,-3,4\n"sv,
             "a,b,c\nx,1.5,2,\ny,-3,4,\n"sv,
             "\n\na,b,c\n\nx,1.5,2\n  \n,,\ny,-3,4\n,,\n\n"sv,
             "Report, second draft\n\na,b,c\nx,1.5,2\ny,-3,4\n"sv,
             "Report,,\n,,\na,b,c\nx,1.5,2\ny,-3,4\n"sv,
             "Station,Oslo,\nHeight,94,\n\na,b,c\nx,1.5,2\ny,-3,4\n"sv,
             "Station,Oslo,\nHeight,94,\na,b,c\nx,1.5,2\ny,-3,4\n"sv,
             "Station,Oslo\nHeight,94\na,b,c\nx,1.5,2\ny,-3,4\n"sv,
             "a,b,c\n=\"x\",1.5,2\n\"=\"\"y\"\"\",-3,4\n"sv,
             "Label,,Count\na,b,c\nx,1.5,2\ny,-3,4\n"sv,
             "# made, \"by hand\n# today\na,b,c\nx,1.5,2\n# a remark\ny,-3,4\n"sv,
             "# a title of words\n# a b c\nx 1.5 2\ny -3 4\n"sv,
             "#a,b,c\nx,1.5,2\ny,-3,4\n"sv,
             "a,b,c\n,-,-\nx,1.5,2\ny,-3,4\n"sv,
             "a,b,c\n,kg,m s-1\nx,1.5,2\ny,-3,4\n"sv,
             "a,b,c\nx,1.5,2\ny,-3,4\nTotal,-1.5,6\n\nSource: a survey\n"sv,
             "a,b,c\nx,1.5,2\na,b,c\ny,-3,4\n"sv,
             "```csv\na,b,c\nx,1.5,2\ny,-3,4\n```\n"sv,
             "a,b,c\nx,+15e-1,2\ny,\u22123,4\n"sv,
             "a,b,c\nx,0.15D+01,2\ny,-3.,4\n"sv,
         }) {
        expect_readings(
            {{file, "a='x' 'y'; b=1.5 -3; c=2 4"}, {gzipped(file), "a='x' 'y'; b=1.5 -3; c=2 4"}});
    }
}

TEST(Csv, FindsOrMakesTheNames) {
    expect_readings({
        {"1,2.5\n3,4\n", "column_1=1 3; column_2=2.5 4"},
        {"x,NA\ny,4\nz,5\n", "column_1='x' 'y' 'z'; column_2=_ 4 5"},
        {"a,a,,a_2\n1,2,3,4\n", "a=1; a_3=2; column_3=3; a_2=4"},
        {"a,b\nr1,1,2\nr2,3,4\n", "row='r1' 'r2'; a=1 3; b=2 4"},
        {",a\n0,5\n1,6\n", "column_1=0 1; a=5 6"},
        {"land,1990,1991\nx,5,3\ny,7,2\n", "land='x' 'y'; 1990=5 7; 1991=3 2"},
        {",0\n0,5\n1,6\n", "column_1=0 1; 0=5 6"},
        {",0,1\nx,5,2\n", "column_1='x'; 0=5; 1=2"},
        {"Station,Oslo\nHeight,94\n\na,b\n1,2\n3,4\n", "a=1 3; b=2 4"},
        {"0,1,2\n0.5,7,3\n", "0=0.5; 1=7; 2=3"},
        {"id,400,410,420\nx,0.5,0.2,0.7\n", "id='x'; 400=0.5; 410=0.2; 420=0.7"},
        {"#,a\n1,5\n", "#=1; a=5"},
        {"a,b\nx,y\nz,w\n", "a='x' 'z'; b='y' 'w'"},
        {"a,b\n", "a=; b="},
        {"name\nAnna Lee\nBo, Jr\nCy\nDi\n", "name='Anna Lee' 'Bo, Jr' 'Cy' 'Di'"},
        {"street\n12 High\n5 Low\n", "street='12 High' '5 Low'"},
        {"x\n1\n\"\"\n3\n", "x=1 _ 3"},
        {"a,b\nx,y\n", "column_1='a' 'x'; column_2='b' 'y'", {.header = "none"}},
        {"p,q\n400,500\n1,2\n", "400=1; 500=2", {.header = "2"}},
        {"a:b\n1:2\n", "a=1; b=2", {.delimiter = ":"}},
    });
}

TEST(Csv, KeepsQuotedAndOddText) {
    expect_readings({
        {"a,b\n\"x,\"\"y\"\"\r\nz\",1\n5\" pipe,2\n#ff0000,3\n",
         "a='x,\"y\"\nz' '5\" pipe' '#ff0000'; b=1 2 3"},
        {"a,b\n1,\"x\nthe end\"\n", "a=1; b='x\nthe end'"},
        {"a,b\nTotal,1\nMen,2\nTotal,3\n", "a='Total' 'Men' 'Total'; b=1 2 3"},
        {"a,b\nZ\xfcrich,1\n", "a='Z\u00fcrich'; b=1", {.encoding = "windows-1252"}},
        {"\xff\xfe"
         "a\0\t\0b\0\n\0\xfc\0\t\0"
         "1\0"sv,
         "a='\u00fc'; b=1"},
    });
}

TEST(Csv, TypesEachColumnByAllItsCells) {
    expect_readings({
        {"a,b\n4295806720038496001,x\n,y\n-9223372036854775808,z\n",
         "a=4295806720038496001 _ -9223372036854775808; b='x' 'y' 'z'"},
        {"a\n18446744073709551615\n1\nNA\n9223372036854775808\n",
         "a=18446744073709551615 1 _ 9223372036854775808"},
        {"a\n18446744073709551615\n-1\n", "a='18446744073709551615' '-1'"},
        {"a\n123456789012345678901234\n1\n", "a='123456789012345678901234' '1'"},
        {"zip,month\n90210,01\n02134,12\n", "zip='90210' '02134'; month=1 12"},
        {"a,b\nTRUE,1\nfalse,2\nNA,3\n", "a=1 0 _; b=1 2 3"},
        {"a,b\n1,NA\nn/a,KR\n#DIV/0!,\n-inf,NO\n", "a=1 _ _ -inf; b='NA' 'KR' _ 'NO'"},
        {"a;b\n1,5;#NV\n#WERT!;2\n", "a=1.5 _; b=_ 2"},
        {"chr\n1\n2\n3\nX\nY\n", "chr='1' '2' '3' 'X' 'Y'"},
        {"a,b\n\"1,234.5\",\"12,000\"\n2,7\n", "a=1234.5 2; b=12000 7"},
        {"a;b;c\n1.234,5;12.000;1\u00a0234,5\n2;7;1'000\n", "a=1234.5 2; b=12000 7; c=1234.5 1000"},
        {"a;b\n1.234;2\n", "a=1.234; b=2"},
        {"a;b\n1,234;2\n", "a=1.234; b=2", {.decimal = ","}},
        {"a;b\n1,234;2\n", "a=1234; b=2", {.decimal = "."}},
        {"a\n1,5\n2,25\n", "a=1.5 2.25", {.decimal = ","}},
        {"a,b,c\n$1.5,5%,$1\n-$2,7.5%,\u20ac2\n", "a=1.5 -2; b=5 7.5; c='$1' '\u20ac2'"},
        {"a,b\n1.5,x\n-999.0,-999\nlost,lost\n", "a=1.5 _ _; b='x' _ _", {.missing = {"-999", "lost"}}},
        {"a,b\n1.50,2\n", "a='1.50'; b=2", {.text = {"a"}}},
    });
}

TEST(Csv, ReadsDates) {
    expect_readings({
        {"t\n2024-01-31\n2024-02-29T12:30:00.5Z\n2024-03-01 01:00+01:00\nNA\n",
         "t=2024-01-31 2024-02-29T12:30:00.5 2024-03-01 _"},
        {"t,u\n01/02/2024,03/04/2024\n31/01/2024,05/06/2024\n",
         "t=2024-02-01 2024-01-31; u=2024-04-03 2024-06-05"},
        {"t,x\n1/2/2024 12:05 AM,1\n1/31/2024 1:00 PM,2\n",
         "t=2024-01-02T00:05:00 2024-01-31T13:00:00; x=1 2"},
        {"t\n01/02/2024\n", "t=2024-01-02", {.date_order = "mdy"}},
        {"t;x\n01.02.2024;1\n2024/02/03;2\n4 Feb 2024;3\nFebruary 5, 2024;4\n",
         "t=2024-02-01 2024-02-03 2024-02-04 2024-02-05; x=1 2 3 4"},
    });
}

TEST(Csv, NamesWhatIsWrongOrAmbiguous) {
    const std::string packed = gzipped("a,b\n1,2\n3,4\n5,6\n");
    std::string damaged = packed;
    damaged[packed.size() - 6] ^= 1;
    expect_refusals({
        {"", "it is empty"},
        {"\xef\xbb\xbf\n \n", "it is empty"},
        {gzipped(""), "it is empty"},
        {"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1"sv, "not in a format"},
        {gzipped("\0\1\2\3\4\5"sv), "binary data"},
        {std::string_view(packed).substr(0, packed.size() - 10), "cut short"},
        {damaged, "gzip data is damaged"},
        {"<!DOCTYPE html>\n<html>", "HTML"},
        {"[{\"a\": 1}]", "JSON"},
        {"# nothing\n", "no table"},
        {"n,fare\nx,about 5\ny,2.5\nz,3\n",
         "line 2, column \"fare\" holds \"about 5\", not a number. To read it as a missing value, add "
         "--missing "
         "'about 5'; to read the column as text, add --text fare."},
        {"t\r\n2024-01-01\r\n2024-01-02\r\n2024-02-30\r\n",
         "line 4, column \"t\" holds \"2024-02-30\", not a date"},
        {"a;b\n1.5;1\n2,5;1\n3.5;1\n",
         "line 3, column \"a\" holds \"2,5\", not a number with a decimal point"},
        {"n\n1\n2\nlost\n3\nlost\n", "add --missing lost"},
        {"a;b\n1,234;2\n", "--decimal"},
        {"a\n1,5\n2,25\n", "--decimal , or --delimiter ,"},
        {"t,x\n01/02/2024,1\n", "--date-order"},
        {"a,b,c\n1,2,3\n4,5,6\n7,8", "line 4 has 2 cells, but the table has 3 columns"},
        {"a,b\n1,2\n3,4,5\n6,7\n", "line 3 has 3 cells"},
        {"a,b,c\n1,2,3\n4,5\n6,7\n8,9\n", "line 3 has 2 cells"},
        {"a,b\n\"x,1\n\"y\",2\nz,3\n", "line 2 has a quote that is never closed"},
        {"a,b\nx,1\n\"say \\\"hi\\\" now\",2\n", "doubled quotes"},
        {"a,b\nZ\xfcrich,1\n", "line 2, column \"a\" holds \"Z?rich\", which is not UTF-8"},
        {"a,\xb0\n1,2\n", "--encoding"},
        {"a,b\n1,2\n", "--encoding klingon is unknown", {.encoding = "klingon"}},
        {"a,b\n1,2\n", "no column \"c\"", {.text = {"c"}}},
        {"a,b\n1,2\n", "fewer lines", {.header = "9"}},
        {"a,b\n1," + std::string(17U << 20U, 'x'), "line 2 is longer than the limit of 16 MiB"},
        {"a" + std::string(100'000, ',') + "b\n", "limit of 100,000 columns"},
    });
}

TEST(Csv, ReportsUnitsRolesAndWhatItLeftOut) {
    const auto source = open_bytes(
        "Buoys\nwhen,Lat,lon,mass [kg],Dec,ok\nUTC,degrees_north,degrees_east,,mm,\n"
        "2024-01-01,1,2,NA,4,true\n,,,,,\n2024-01-02,1,2,3,4,false\nTotal,,,3,8,\n");
    const auto& columns = source->table().columns;
    using transport::Role;
    std::vector<Role> roles;
    roles.reserve(columns.size());
    for (const transport::Column& column : columns) {
        roles.push_back(column.role);
    }
    EXPECT_THAT(roles, testing::ElementsAre(Role::time, Role::latitude, Role::longitude, Role::none,
                                            Role::none, Role::none));
    EXPECT_EQ(columns[3].units, "kg");
    EXPECT_EQ(columns[4].units, "mm");
    EXPECT_EQ(columns[5].kind, transport::Kind::logical);
    EXPECT_EQ(source->table().title, "Buoys");
    EXPECT_THAT(report_of(source->table().notes),
                testing::AllOf(HasSubstr("above the table"), HasSubstr("line 3 gives the units"),
                               HasSubstr("totals"), HasSubstr("1 row: no cell has a value"),
                               HasSubstr("mass [kg]: 1 cell such as \"NA\" read as missing")));
}

}  // namespace
}  // namespace terascope::test
