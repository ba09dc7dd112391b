#include <gmock/gmock.h>
#include <sys/resource.h>

#include <cmath>
#include <csignal>
#include <numeric>

#include "tests/support/columns.hpp"
#include "tests/support/files.hpp"
#include "transport/open/open.hpp"
#include "transport/support/error.hpp"
#include "transport/table/dictionary.hpp"
#include "transport/writers/table_writer.hpp"

namespace terascope::transport {
namespace {

using testing::ElementsAre;

/// A table of one batch, to be written.
struct Draft {
    template <typename Value>
    void add(Column column, const std::vector<Value>& values, std::vector<std::uint8_t> gaps = {},
             std::shared_ptr<const Categories> categories = nullptr) {
        column.type = value_type_of<Value>;
        plan.rows = batch.rows = values.size();
        batch.columns.push_back(
            {{reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)}, std::move(gaps)});
        plan.fields.emplace_back(std::move(column), std::move(categories))
            .measure(batch.columns.back(), values.size());
    }

    /// The last is missing.
    void add_texts(std::string name, const std::vector<std::string>& texts) {
        const auto dictionary = std::make_shared<Dictionary>();
        std::vector<std::int32_t> codes(texts.size() + 1, -1);
        std::vector<std::uint8_t> gaps(codes.size());
        std::ranges::transform(texts, codes.begin(),
                               [&](const std::string& text) { return dictionary->add(text); });
        gaps.back() = 1;
        add({.name = std::move(name), .kind = Kind::category}, codes, gaps, dictionary);
    }

    std::string write(const std::string& path) const {
        OutputFile output(path);
        const auto writer = TableWriter::open(table_format_of(path), output, plan);
        writer->append({&batch, 1}, 2, {});
        writer->finish();
        return test::read_file(path);
    }

    [[nodiscard]] std::shared_ptr<const Source> written_and_read(const std::string& path) const {
        write(path);
        const auto catalogue = open_catalogue({.locations = {path}}, {});
        return catalogue->open(catalogue->tables().front().name, BlockOrder::rows);
    }

    TablePlan plan;
    Batch batch;
};

TEST(Writers, CsvIsExactAndSafeInASpreadsheet) {
    Draft draft;
    draft.add<float>({.name = "f", .units = "K"}, {0.1F, 1e-30F, -INFINITY, NAN});
    draft.add<std::uint64_t>({"=u"}, {UINT64_MAX, 0, 0, 0}, {0, 0, 1, 0});
    draft.add_texts("a,b", {"=1+1", " @x", "say \"hi\"\n"});
    draft.add<double>(
        {.name = "t", .kind = Kind::date, .units = "days since 2001-01-01", .calendar = "360_day"},
        {59, 59.5, 59.5, NAN});
    draft.add<std::int64_t>({.name = "ns", .kind = Kind::date, .units = "ns since 1970-01-01"},
                            {1672531200000000001, -1, 0, 0}, {0, 0, 0, 1});
    draft.plan.units_in_header = true;
    const test::ScratchFolder folder;
    EXPECT_EQ(draft.write(folder / "t.csv"), R"("f [K]","'=u","a,b",t,ns
0.1,18446744073709551615,"'=1+1",2001-02-30T00:00:00,2023-01-01T00:00:00.000000001
1e-30,0,"' @x",2001-02-30T12:00:00,1969-12-31T23:59:59.999999999
-inf,,"say ""hi""
",2001-02-30T12:00:00,1970-01-01T00:00:00.000000000
,0,,,
)");
    Draft lone;
    lone.add<double>({"x"}, {1, NAN, 2});
    EXPECT_EQ(lone.write(folder / "t.csv"), "x\n1\n\"\"\n2\n");
}

class EachFormat : public testing::TestWithParam<std::string> {
protected:
    test::ScratchFolder folder;
    std::string path = folder / ("t." + GetParam());
    Draft draft;
};
INSTANTIATE_TEST_SUITE_P(Writers, EachFormat, testing::Values("csv", "h5", "fits"));

TEST_P(EachFormat, ReadsBackAsItWasWritten) {
    std::map<std::string, std::vector<std::optional<std::string>>> integers;
    for (auto type = ValueType::int8; is_integer(type);
         type = static_cast<ValueType>(static_cast<int>(type) + 1)) {
        visit_type(type, [&](auto zero) {
            using Limits = std::numeric_limits<decltype(zero)>;
            const std::string name(name_of(type));
            draft.add({name}, std::vector{Limits::min(), Limits::max(), zero}, {0, 0, 1});
            integers[name] = {std::to_string(Limits::min()), std::to_string(Limits::max()), std::nullopt};
        });
    }
    draft.add<double>({.name = "x", .units = "m s-1", .description = "It's speed"},
                      {0.1 + 0.2, -1e-300, NAN});
    draft.add<std::int8_t>({.name = "ok", .kind = Kind::logical}, {1, 0, 1});
    draft.add<double>(
        {.name = "when", .kind = Kind::date, .units = "days since 2001-01-01", .calendar = "noleap"},
        {0, 1.5, NAN});
    draft.add_texts("text", {"Zürich, \"CH\"", "b"});
    draft.add_texts("letter", {"a", "b"});

    const auto source = draft.written_and_read(path);
    const std::vector<Column>& columns = source->table().columns;
    ASSERT_EQ(columns.size(), draft.plan.fields.size());
    for (const auto& [name, values] : integers) {
        EXPECT_EQ(test::texts_in(*source, name), values) << name;
    }
    EXPECT_THAT(test::numbers_in(*source, "x"), ElementsAre(0.1 + 0.2, -1e-300, testing::IsNan()));
    EXPECT_THAT(test::numbers_in(*source, "ok"), ElementsAre(1, 0, 1));
    EXPECT_THAT(test::texts_in(*source, "text"), ElementsAre("Zürich, \"CH\"", "b", std::nullopt));
    EXPECT_THAT(test::texts_in(*source, "letter"), ElementsAre("a", "b", std::nullopt));
    const Column& when = columns.at(source->table().find("when").value());
    EXPECT_EQ(
        TimeUnits::parse(when.units, when.calendar).value().format(test::numbers_in(*source, "when")[1]),
        "2001-01-02T12:00:00");
    for (std::size_t index = 0; index < columns.size() && GetParam() != "csv"; ++index) {
        const auto meaning = [](const Column& column) {
            return std::tie(column.name, column.type, column.kind, column.units, column.description);
        };
        Column expected = draft.plan.fields[index].column;
        const std::map<std::string, ValueType> widened{
            {"int8", ValueType::int32}, {"uint16", ValueType::int32}, {"uint32", ValueType::int64}};
        if (GetParam() == "fits" && widened.contains(expected.name)) {
            expected.type = widened.at(expected.name);
        }
        EXPECT_EQ(meaning(columns[index]), meaning(expected));
    }
}

TEST_P(EachFormat, BytesThatUseEveryValueKeepTheirGap) {
    std::vector<std::uint8_t> values(257);
    std::iota(values.begin(), values.end(), 0);
    std::vector<std::uint8_t> gaps(values.size());
    gaps.back() = 1;
    draft.add({"byte"}, values, gaps);
    draft.add({"a/b é"}, values);
    draft.add({"a_b __"}, values);
    draft.add({"a/b __"}, values);
    const auto source = draft.written_and_read(path);
    const auto read = test::numbers_in(*source, "byte");
    EXPECT_EQ(source->table().columns.size(), 4);
    EXPECT_TRUE(std::equal(values.begin(), values.end() - 1, read.begin()));
    EXPECT_TRUE(std::isnan(read.at(256)));
}

TEST_P(EachFormat, AFailedWriteLeavesTheOldFile) {
    folder.write("t." + GetParam(), "old");
    draft.add({"x"}, std::vector<double>(100'000, 0.125));
    rlimit before{};
    ::getrlimit(RLIMIT_FSIZE, &before);
    const rlimit small{100'000, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    ::setrlimit(RLIMIT_FSIZE, &small);
    std::string message;
    try {
        draft.write(path);
    } catch (const Error& error) {
        message = error.what();
    }
    ::setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);
    EXPECT_THAT(message, testing::HasSubstr("File too large"));
    EXPECT_EQ(test::read_file(path), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

}  // namespace
}  // namespace terascope::transport
