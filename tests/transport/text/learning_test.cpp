#include <cmath>

#include "tests/transport/text/opening.hpp"
#include "transport/support/error.hpp"

namespace terascope::test {
namespace {

const std::string arff_header =
    "% A remark\r\n@RELATION 'a b'\n\n@attribute 'x y'\tREAL % metres\n@Attribute k{ 2, 'it\\'s, so',\"?\"}\n"
    "@attribute s string\n@attribute t date \"yyyy-MM-dd HH:mm\"\n@data\n";

TEST(Arff, ReadsDenseAndSparseRows) {
    const auto source = open_bytes(arff_header +
                                   "1.5, 'it\\'s, so', 007, '2001-02-03 04:05' % why\n% it's a remark\n\n"
                                   "?,?,?,?\n{1 '?', 2 NA}\n{}\n");
    EXPECT_EQ(shown(*source),
              "x y=1.5 _ 0 0; k='it's, so' _ '?' '2'; s='007' _ 'NA' _; t=2001-02-03T04:05:00 _ _ _");
    EXPECT_EQ(source->table().title, "a b");
    EXPECT_EQ(source->categories(1)->text(0), "2");
}

TEST(Arff, NamesTheLineAtFault) {
    for (const auto& [file, message] : std::initializer_list<std::pair<std::string, const char*>>{
             {arff_header + "1,3,s,?\n",
              "line 9, column \"k\" holds \"3\", which is not among its declared values"},
             {arff_header + "one,2,s,?\n", "line 9, column \"x y\" holds \"one\", not a number"},
             {arff_header + "1,2\n", "line 9 has 2 values, but 4 are declared"},
             {arff_header + "1,2,'s,?\n", "never closed"},
             {arff_header + "{4 1}\n", "indices below 4"},
             {arff_header + "1,2,s,?,{5}\n", "weight"},
             {"@relation r\n@attribute a relational\n", "line 2 declares \"a\" as \"relational\""},
             {"@relation r\n@attribute a real\n", "without @data"},
         }) {
        EXPECT_THAT(refusal_of(file), testing::HasSubstr(message));
    }
}

TEST(C45, ReadsDataAndTestByTheirNames) {
    const ScratchFolder folder;
    folder.write(
        "a.names",
        "| A remark: here\nyes, no.  | classes\n\nage: continuous.\nkind: 1, b\\,c,\n  d.e.\nid: ignore.\n"
        "tag: discrete 9.\n");
    folder.write("a.data", "1.5, 1, x, p, no\n?, b\\,c, y, ?, yes | why\n");
    folder.write("a.test", "|first\n2, d.e, z, q, yes.\n\n");
    const std::string data = "age=1.5 _; kind='1' 'b,c'; tag='p' _; class='no' 'yes'";
    EXPECT_EQ(shown(*open_path(folder / "a.data")), data);
    EXPECT_EQ(shown(*open_path(folder / "a.names")), data);
    EXPECT_EQ(shown(*open_path(folder / "a.test")), "age=2; kind='d.e'; tag='q'; class='yes'");
    EXPECT_EQ(open_path(folder / "a.data")->categories(3)->text(0), "yes");
}

TEST(C45, TakesATargetByNameAndPassesOverProse) {
    const ScratchFolder folder;
    folder.write("a.names", "y.\ny: p, q.\nx: continuous.\n");
    EXPECT_EQ(shown(*open_path(folder.write("a.data", "q,1\n"))), "y='q'; x=1");
    folder.write("b.names", "1. Title: Plants\n\n2. Sources: a garden, a field\n");
    EXPECT_EQ(shown(*open_path(folder.write("b.data", "5.1,rose\n4.9,iris\n"))),
              "column_1=5.1 4.9; column_2='rose' 'iris'");
    EXPECT_THROW(static_cast<void>(open_path(folder.write("c.names", "a, b.\nx: continuous.\n"))),
                 transport::Error);
}

TEST(Learning, RealSetsHaveTheirPublishedShapes) {
    SKIP_WITHOUT_SHARED_DATA();
    for (const auto& [name, rows, columns, classes, gaps] :
         std::initializer_list<std::tuple<std::string, std::size_t, std::size_t, std::size_t, std::size_t>>{
             {"adult.data", 32'561, 15, 2, 4262},
             {"adult.test", 16'281, 15, 2, 2203},
             {"hypothyroid.arff", 3772, 30, 4, 6064},
             {"diabetes.arff", 768, 9, 2, 0},
             {"credit-g.arff", 1000, 21, 2, 0},
             {"segment.arff", 2310, 20, 7, 0},
             {"soybean.arff", 683, 36, 19, 2337},
             {"vote.arff", 435, 17, 2, 392}}) {
        SCOPED_TRACE(name);
        const auto source = open_path(shared_path("data/learning/" + name));
        EXPECT_EQ(source->table().rows, rows);
        ASSERT_EQ(source->table().columns.size(), columns);
        EXPECT_EQ(source->categories(columns - 1)->size(), classes);
        std::size_t found = 0;
        for (const transport::Column& column : source->table().columns) {
            found += std::ranges::count_if(numbers_in(*source, column.name),
                                           [](double x) { return std::isnan(x); });
        }
        EXPECT_EQ(found, gaps);
    }
}

}  // namespace
}  // namespace terascope::test
