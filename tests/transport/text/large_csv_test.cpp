#include <cmath>
#include <random>
#include <set>

#include "tests/support/vector_widths.hpp"
#include "tests/transport/text/opening.hpp"
#include "transport/support/error.hpp"

namespace terascope::test {
namespace {

/// Many chunks, whose first cells mislead and whose quoted line breaks look like rows.
struct Tangle {
    explicit Tangle(int rows) {
        std::mt19937 random(1);
        for (int row = 0; row < rows; ++row) {
            std::string text = std::to_string(row) + "x";
            std::string quoted = text;
            for (auto piece = random() % 6; piece > 0; --piece) {
                const std::string_view part = std::array{"\n1,2,3,4", "\"", ",", "\n\"z\""}[random() % 4];
                text += part;
                for (const char letter : part) {
                    quoted.append(letter == '"' ? 2 : 1, letter);
                }
            }
            texts.emplace_back(text);
            labels.emplace_back(row < rows / 3 ? "+" + std::to_string(row % 7)
                                : row % 5 == 0 ? "NA"
                                               : "2\" nail");
            late.push_back(row + (row + 1 == rows ? 0.5 : 0));
            file += fmt::format("\"{}\",{},{},{}{}", quoted, *labels.back(), late.back(),
                                row + 1 == rows ? "7" : "", row % 3 == 0 ? "\r\n" : "\n");
        }
    }

    std::string file = "text,label,late,rare\n";
    std::vector<std::optional<std::string>> texts;
    std::vector<std::optional<std::string>> labels;
    std::vector<double> late;
};

TEST(LargeCsv, IsTheSameOnAnyThreadsAndInAnyMemory) {
    const Tangle tangle(20'000);
    std::set<std::size_t> block_counts;
    for (const auto& [threads, memory] : {std::pair{1U, 1U << 30U}, {3U, 1U << 30U}, {4U, 0U}}) {
        const auto source = open_bytes(tangle.file, {}, {.threads = threads, .memory = memory});
        block_counts.insert(source->blocks());
        EXPECT_TRUE(texts_in(*source, "text") == tangle.texts);
        EXPECT_TRUE(texts_in(*source, "label") == tangle.labels);
        EXPECT_TRUE(numbers_in(*source, "late") == tangle.late);
        EXPECT_EQ(source->categories(0)->find(*tangle.texts[19'000]), 19'000);
        EXPECT_EQ(source->categories(1)->size(), 9);
        const auto rare = texts_in(*source, "rare");
        EXPECT_EQ(std::ranges::count(rare, std::optional<std::string>()), 19'999);
        EXPECT_EQ(rare.back(), "7");
    }
    EXPECT_THAT(block_counts, testing::ElementsAre(testing::Gt(3)));
}

TEST(LargeCsv, SplitsAlikeOnEachVectorWidth) {
    const Tangle tangle(500);
    on_each_vector_width([&] { EXPECT_EQ(texts_in(*open_bytes(tangle.file), "text"), tangle.texts); });
}

TEST(LargeCsv, NamesTheFirstFaultOnAnyThreads) {
    std::string file = "a,b\n";
    for (int line = 2; line < 100'000; ++line) {
        file += line > 60'000 && line % 1000 == 1 ? "1,2,3\n" : "1.25,2\n";
    }
    EXPECT_THAT(refusal_of(file, {}, {.threads = 4}), testing::HasSubstr("line 60,001 has 3 cells"));
}

TEST(LargeCsv, RoundsNumbersAsStrtodDoes) {
    std::mt19937_64 random(2);
    std::string file = "x;y\n";
    std::vector<double> expected;
    for (int row = 0; row < 30'000; ++row) {
        std::string number = std::to_string(random()).substr(0, 1 + random() % 19);
        number.insert(random() % (number.size() + 1), ".");
        number.insert(0, random() % 2 == 0 ? "-" : "");
        number += random() % 8 == 0 ? fmt::format("e{}", static_cast<int>(random() % 600) - 320) : "";
        expected.push_back(std::strtod(number.c_str(), nullptr));
        file += number + ";";
        std::ranges::replace(number, '.', ',');
        file += number + "\n";
    }
    const auto source = open_bytes(file);
    EXPECT_TRUE(numbers_in(*source, "x") == expected);
    EXPECT_TRUE(numbers_in(*source, "y") == expected);
}

TEST(LargeCsv, ReportsProgressAndStops) {
    const Tangle tangle(20'000);
    std::vector<double> shares;
    const std::string members = gzipped(tangle.file.substr(0, 1000)) + gzipped(tangle.file.substr(1000));
    const auto source = open_bytes(members, {}, {.progress = [&](double share) { shares.push_back(share); }});
    EXPECT_EQ(source->table().rows, 20'000);
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_EQ(shares.back(), 1);

    std::stop_source stop;
    int reports = 0;
    const transport::OpenContext context{.stop = stop.get_token(), .progress = [&](double) {
                                             ++reports;
                                             stop.request_stop();
                                         }};
    EXPECT_THROW(static_cast<void>(open_bytes(tangle.file, {}, context)), transport::Cancelled);
    EXPECT_EQ(reports, 1);
}

}  // namespace
}  // namespace terascope::test
