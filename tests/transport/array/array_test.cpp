#include "transport/array/array.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <numeric>
#include <random>

#include "transport/array/kept_values.hpp"
#include "transport/array/tiling.hpp"
#include "transport/support/parallel.hpp"

namespace terascope::transport {
namespace {

/// Reads an array whose cells hold their own row number, tile by tile in shuffled order on several
/// threads, and returns how often each chunk was loaded on average.
double loads_per_chunk(const Shape& shape, const Shape& chunk, const Shape& tile) {
    const auto numbered = [strides = strides_of(shape)](const Box& box) {
        const ValuesBuffer out = byte_buffer(box.cells() * 8);
        Shape index(box.count.size());
        std::byte* next = out.data.data();
        do {
            const std::uint64_t row = offset_of(box.start, strides) + offset_of(index, strides);
            next = std::copy_n(reinterpret_cast<const std::byte*>(&row), 8, next);
        } while (next_index(index, box.count));
        return out.values;
    };
    std::atomic<int> loads = 0;
    const auto array = chunked_array(shape, chunk, 8, [&](const Shape& start) {
        ++loads;
        return numbered({start, chunk});
    });
    const Tiling tiling(shape, tile);
    std::vector<std::size_t> order(tiling.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, std::mt19937(7));
    std::atomic<std::uint64_t> cells = 0;
    parallel_for(order.size(), 3, [&](std::size_t index) {
        const Box box = tiling.box(order[index]);
        const Values read = array->read(box, {0, 8});
        ASSERT_EQ(read.rows, box.cells() * 8);
        EXPECT_EQ(std::memcmp(read.data, numbered(box).data, read.rows), 0);
        cells += box.cells();
    });
    EXPECT_EQ(cells, cells_in(shape));
    return loads / static_cast<double>(Tiling(shape, chunk).size());
}

TEST(ChunkedArray, LoadsEachChunkOnceWhateverTheBoxes) {
    std::mt19937 random(3);
    for (int round = 0; round < 60; ++round) {
        const auto some = [&, rank = 1 + round % 4](unsigned most) {
            Shape shape(rank);
            std::ranges::generate(shape, [&] { return 1 + random() % most; });
            return shape;
        };
        EXPECT_EQ(loads_per_chunk(some(12), some(7), some(9)), 1);
    }
}

TEST(ChunkedArray, StaysLinearWhenTheChunksDoNotFitInMemory) {
    KeptValues::limit_memory(10'000);
    EXPECT_LE(loads_per_chunk({100, 40}, {100, 5}, {1, 40}), 3);
    EXPECT_LE(loads_per_chunk({100, 300}, {100, 100}, {1, 300}), 3);
    KeptValues::limit_memory(OpenContext().memory);
}

TEST(Tiling, BlocksAreWholeChunksOfASensibleSize) {
    const auto tile = [](const Shape& shape, const std::vector<Shape>& chunks,
                         BlockOrder order = BlockOrder::fastest) {
        return tile_for(shape, chunks, 8, order);
    };
    EXPECT_EQ(tile({128, 360, 720}, {{1, 360, 720}}), (Shape{1, 360, 720}));
    EXPECT_EQ(tile({4096, 360, 720}, {{4096, 2, 2}}), (Shape{4096, 2, 32}));
    EXPECT_EQ(tile({4096, 360, 720}, {{4096, 2, 2}}, BlockOrder::rows), (Shape{14, 360, 720}));
    EXPECT_EQ(tile({128, 360, 720}, {{128, 360, 720}}), (Shape{1, 360, 720}));
    EXPECT_EQ(tile({128, 360, 720}, {{1, 360, 720}, {128, 8, 8}, {128, 8, 8}}), (Shape{128, 8, 256}));
    EXPECT_EQ(tile({1U << 30U}, {{1}}), Shape{1U << 18U});
}

TEST(Tiling, NoBoxCrossesASeam) {
    const Tiling tiling({10}, {4}, std::vector<Shape>{{5, 5, 6}});
    Shape counts;
    for (std::size_t index = 0; index < tiling.size(); ++index) {
        counts.push_back(tiling.box(index).cells());
    }
    EXPECT_EQ(counts, (Shape{4, 1, 1, 4}));
}

}  // namespace
}  // namespace terascope::transport
