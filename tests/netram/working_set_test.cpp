#include <gtest/gtest.h>

#include <atomic>

#include "netram/cache/paged_source.hpp"
#include "transport/support/parallel.hpp"

namespace terascope::netram {
namespace {

using transport::Values;

constexpr std::size_t page_rows = 100;
constexpr std::size_t page_bytes = page_rows * sizeof(double);

/// Every value of a block is the block's number.
class CountingSource final : public transport::EvenSource {
public:
    explicit CountingSource(Values::Origin origin = Values::Origin::loaded)
        : EvenSource({.rows = 10 * page_rows, .columns = {{.name = "x"}}}, page_rows), origin_(origin) {}

    [[nodiscard]] Values read(std::size_t /*column*/, std::size_t block) const override {
        ++reads;
        transport::ValuesBuffer buffer(page_rows, transport::plain_decoding(transport::ValueType::float64));
        std::ranges::fill(buffer.as<double>(), static_cast<double>(block));
        buffer.values.origin = origin_;
        return buffer.values;
    }

    mutable std::atomic<int> reads = 0;

private:
    Values::Origin origin_;
};

/// How many of these pins had to read.
int misses(WorkingSet& cache, const CountingSource& source, std::initializer_list<std::size_t> blocks) {
    const int before = source.reads;
    for (const std::size_t block : blocks) {
        std::ignore = cache.pin(source, {.block = block});
    }
    return source.reads - before;
}

TEST(WorkingSet, APageUsedAgainGetsASecondChance) {
    const CountingSource source;
    WorkingSet cache(3 * page_bytes);
    EXPECT_EQ(misses(cache, source, {0, 1, 2, 0, 3}), 4);
    EXPECT_EQ(misses(cache, source, {0, 2, 3}), 0);
    EXPECT_EQ(misses(cache, source, {1}), 1);
    EXPECT_EQ(cache.resident_bytes(), 3 * page_bytes);
}

TEST(WorkingSet, APinnedPageStays) {
    const CountingSource source;
    WorkingSet cache(2 * page_bytes);
    const PinnedPage page = cache.pin(source, {.block = 7});
    EXPECT_EQ(misses(cache, source, {0, 1, 2, 3, 4}), 5);
    EXPECT_EQ(misses(cache, source, {7}), 0);
}

TEST(WorkingSet, AMappedFileIsNotKept) {
    const CountingSource source(Values::Origin::borrowed);
    WorkingSet cache(10 * page_bytes);
    EXPECT_EQ(misses(cache, source, {0, 0}), 2);
    EXPECT_EQ(cache.resident_bytes(), 0U);
}

TEST(WorkingSet, APageThatWillNotBeWantedAgainIsNotKept) {
    const CountingSource source;
    WorkingSet cache(10 * page_bytes);
    std::ignore = cache.pin(source, {}, Reuse::never);
    EXPECT_EQ(cache.resident_bytes(), 0U);
}

TEST(WorkingSet, ThreadsShareOneLoad) {
    const CountingSource source;
    WorkingSet cache(10 * page_bytes);
    transport::parallel_for(800, 8,
                            [&](std::size_t task) { std::ignore = cache.pin(source, {.block = task / 80}); });
    EXPECT_EQ(source.reads, 10);
}

TEST(PagedSource, RangesOutliveTheirPagesAndPagesEndWithTheirSource) {
    const auto source = std::make_shared<CountingSource>();
    WorkingSet cache(page_bytes);
    {
        PagedSource paged(source, cache);
        for (int round = 0; round < 2; ++round) {
            for (std::size_t block = 0; block < 10; ++block) {
                EXPECT_EQ(PinnedBlock(paged, block).range(0).max, block);
            }
        }
        EXPECT_EQ(source->reads, 10);
    }
    EXPECT_EQ(cache.resident_bytes(), 0U);
}

}  // namespace
}  // namespace terascope::netram
