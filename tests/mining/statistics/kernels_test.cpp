#include <gtest/gtest.h>

#include <random>

#include "mining/statistics/bins.hpp"
#include "mining/statistics/pair_counting.hpp"
#include "mining/statistics/slice_sums.hpp"
#include "mining/statistics/tally.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/table_file.hpp"
#include "tests/support/vector_widths.hpp"

namespace terascope::mining {
namespace {

/// Values on each edge, one step to either side of it, and anywhere.
template <typename Value>
void expect_codes_as_numpy(const Bins& bins, std::mt19937& random) {
    std::vector<Value> values{NAN, INFINITY, -INFINITY, std::numeric_limits<Value>::max()};
    std::uniform_real_distribution<double> anywhere(bins.low - 3 * bins.width(),
                                                    bins.high + 3 * bins.width());
    for (std::size_t index = 0; index < 3000; ++index) {
        values.push_back(static_cast<Value>(anywhere(random)));
        if (index % 200 == 0 || index > 2700) {
            const auto edge = static_cast<Value>(
                static_cast<double>(random() % (bins.count + 1)) * bins.width() + bins.low);
            values.insert(values.end(), {edge, std::nextafter(edge, Value{INFINITY}),
                                         std::nextafter(edge, Value{-INFINITY})});
        }
    }
    std::vector<std::uint16_t> narrow(values.size() + code_padding);
    std::vector<std::int32_t> wide(narrow.size());
    bin_codes(std::span<const Value>(values), bins, narrow.data());
    bin_codes(std::span<const Value>(values), bins, wide.data());
    for (std::size_t row = 0; row < values.size(); ++row) {
        const auto bin = test::reference_bin(values[row], bins.low, bins.high, bins.count);
        const std::size_t expected =
            bin ? *bin + Bins::first_bin : (std::isfinite(values[row]) ? Bins::outside : Bins::missing);
        ASSERT_EQ(narrow[row], expected)
            << values[row] << " in " << bins.low << ":" << bins.high << "/" << bins.count;
        ASSERT_EQ(wide[row], expected);
    }
}

TEST(Bins, CodesAreThoseOfASearchAmongTheEdges) {
    test::on_each_vector_width([] {
        std::mt19937 random(1);
        for (const auto& [low, high] : {std::pair{0.0, 8.0},
                                        {-0.1, 0.7},
                                        {273.15, 273.16},
                                        {1e9, 1e9 + 1},
                                        {-1e-35, 3e-35},
                                        {-3e38, 3e38}}) {
            for (const std::uint32_t count : {1, 7, 64, 1024}) {
                expect_codes_as_numpy<float>({low, high, count}, random);
                expect_codes_as_numpy<double>({low, high, count}, random);
            }
        }
    });
}

TEST(PairCounting, CountsEveryRowOnce) {
    test::on_each_vector_width([] {
        std::mt19937 random(2);
        for (const std::size_t side : {3, 256, 300}) {
            const std::size_t rows = 1500 + random() % 100;
            std::vector<std::uint16_t> codes(rows + 8);
            std::ranges::generate(codes, [&] { return random() % side; });
            std::vector<std::uint32_t> counts(7 * side * side);
            std::vector<std::uint32_t> expected(counts.size());
            std::vector<CodedPair> pairs;
            for (std::size_t pair = 0; pair < 7; ++pair) {
                pairs.push_back({codes.data(), &codes[pair], &counts[pair * side * side]});
                for (std::size_t row = 0; row < rows; ++row) {
                    ++expected[(pair * side + codes[row]) * side + codes[pair + row]];
                }
            }
            count_pairs(pairs, side, rows);
            EXPECT_TRUE(counts == expected) << side;
        }
    });
}

/// By x and then y, merged over slices of random sizes.
std::vector<PairSums> sums_in_slices(const std::vector<test::TestColumn>& columns,
                                     std::span<const double> weights, std::mt19937& random) {
    const std::size_t rows = columns.front().values.size();
    std::vector<PairSums> totals(columns.size() * columns.size());
    SliceSums sums(columns.size(), 2048);
    for (std::size_t start = 0, size = 0; start < rows; start += size) {
        size = std::min<std::size_t>(rows - start, 1 + random() % (random() % 3 == 0 ? 5 : 2048));
        const SliceSums::Reader read = [&](std::size_t column, transport::Scratch& /*scratch*/) {
            return std::span(columns[column].values).subspan(start, size);
        };
        sums.compute(size, read, weights.empty() ? weights : weights.subspan(start, size));
        for (std::size_t x = 0; x < columns.size(); ++x) {
            for (std::size_t y = x; y < columns.size(); ++y) {
                totals[x * columns.size() + y].merge(sums.pair(x, y));
            }
        }
    }
    return totals;
}

TEST(SliceSums, AnySplitGivesTheTwoPassCorrelation) {
    test::on_each_vector_width([] {
        for (unsigned seed = 0; seed < 4; ++seed) {
            std::mt19937 random(seed);
            const auto columns = test::awkward_columns(seed, 5000, 13);
            std::vector<double> weights(seed % 2 * 5000);
            std::ranges::generate(
                weights, [&] { return static_cast<double>(random() % 100) / 7 - 1; });  // Some negative.
            const auto totals = sums_in_slices(columns, weights, random);
            for (std::size_t pair = 0; pair < totals.size(); ++pair) {
                const std::size_t x = pair / columns.size();
                const std::size_t y = pair % columns.size();
                if (x <= y) {
                    const test::Reference expected(columns[x].values, columns[y].values, weights);
                    EXPECT_EQ(totals[pair].count, expected.count);
                    EXPECT_PRED3(test::close, totals[pair].correlation(), expected.r, 1e-10)
                        << x << ", " << y;
                }
            }
        }
    });
}

TEST(Tally, CountsPast32Bits) {
    Tally tally(1);
    Tally other(1);
    for (int round = 0; round < 3; ++round) {
        *tally.counters(3'000'000'001) += 3'000'000'001;
    }
    *other.counters(4'000'000'000) += 4'000'000'000;
    tally.absorb(other);
    EXPECT_EQ(tally[0], 13'000'000'003.0);
}

}  // namespace
}  // namespace terascope::mining
