#include "transport/table/numbers.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "tests/support/vector_widths.hpp"

namespace terascope::transport {
namespace {

constexpr double gap = std::numeric_limits<double>::quiet_NaN();

template <typename Stored>
void expect_decoding_matches_plain_arithmetic(unsigned seed) {
    std::mt19937 random(seed);
    const auto chance = [&] { return random() % 2 == 0; };
    Decoding decoding{.stored = value_type_of<Stored>, .swapped = chance()};
    const bool marked = chance();
    if (marked) {
        decoding.markers = {Decoding::marker(Stored{7}), Decoding::marker(Stored{9})};
    }
    if (chance()) {
        decoding.valid_min = 3;
        decoding.valid_max = 90;
    }
    if (chance()) {
        decoding.scale = -0.1;
        decoding.offset = 273.15;
    }

    const std::size_t rows = 1 + random() % 3000;
    const std::size_t misalignment = random() % 2;
    std::vector<std::byte> bytes(rows * sizeof(Stored) + misalignment);
    std::vector<std::uint8_t> gaps(rows);
    const bool with_gaps = chance();
    const bool listed = chance();
    std::vector<std::uint32_t> list;
    std::vector<double> expected;
    for (std::uint32_t row = 0; row < rows; ++row) {
        const auto stored = static_cast<Stored>(random() % 100);
        std::byte* place = &bytes[misalignment + row * sizeof stored];
        std::memcpy(place, &stored, sizeof stored);
        if (decoding.swapped) {
            std::reverse(place, place + sizeof stored);
        }
        gaps[row] = with_gaps && random() % 9 == 0 ? 1 : 0;
        const auto value = static_cast<double>(stored);
        const bool missing = gaps[row] != 0 || (marked && (value == 7 || value == 9)) ||
                             value < decoding.valid_min || value > decoding.valid_max;
        if (!listed || chance()) {
            list.push_back(row);
            expected.push_back(missing ? gap : value * decoding.scale + decoding.offset);
        }
    }

    const Values values{.data = bytes.data() + misalignment,
                        .rows = rows,
                        .decoding = std::make_shared<Decoding>(decoding),
                        .gaps = with_gaps ? gaps.data() : nullptr};
    Scratch scratch;
    const auto decoded =
        std::visit([](auto span) { return std::vector<double>(span.begin(), span.end()); },
                   decode_numbers(values, {0, list.size(), listed ? list.data() : nullptr}, scratch));
    EXPECT_THAT(decoded, testing::Pointwise(testing::NanSensitiveDoubleEq(), expected)) << "seed " << seed;
}

TEST(Numbers, EveryTypeDecodesAsPlainArithmeticDoes) {
    test::on_each_vector_width([] {
        for (unsigned seed = 0; seed < 200; ++seed) {
            visit_type(static_cast<ValueType>(seed % 10),
                       [&](auto zero) { expect_decoding_matches_plain_arithmetic<decltype(zero)>(seed); });
        }
    });
}

TEST(Numbers, RangeSkipsWhatIsNotFinite) {
    test::on_each_vector_width([] {
        std::vector<float> numbers(5003, 1);
        numbers[10] = -4;
        numbers[2000] = std::numeric_limits<float>::infinity();
        numbers[2001] = std::nanf("");
        numbers[5002] = 8;
        const Range range = range_of(std::span<const float>(numbers));
        EXPECT_EQ(range.min, -4);
        EXPECT_EQ(range.max, 8);
        EXPECT_EQ(range.count, 5001U);
        EXPECT_EQ(range.missing, 2U);
    });
}

}  // namespace
}  // namespace terascope::transport
