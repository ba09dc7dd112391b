#include <array>
#include <bit>
#include <cstring>

#include "transport/text/formats/marks.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "transport/text/formats/marks_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace terascope::transport::text::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// A bit for each of 64 bytes.
HWY_INLINE std::uint64_t marks_among(const char* bytes, char delimiter) {
    const hn::CappedTag<std::uint8_t, 64> tag;
    std::uint64_t all = 0;
    for (std::size_t start = 0; start < 64; start += hn::Lanes(tag)) {
        const auto letters = hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(bytes) + start);
        auto found = hn::Eq(letters, hn::Set(tag, delimiter));
        found = hn::Or(found, hn::Eq(letters, hn::Set(tag, delimiter == ' ' ? '\t' : delimiter)));
        found = hn::Or(found, hn::Eq(letters, hn::Set(tag, '"')));
        found = hn::Or(found, hn::Eq(letters, hn::Set(tag, '\n')));
        found = hn::Or(found, hn::Eq(letters, hn::Set(tag, '\r')));
        std::uint64_t bits = 0;
        hn::StoreMaskBits(tag, found, reinterpret_cast<std::uint8_t*>(&bits));
        all |= bits << start;
    }
    return all;
}

/// Writes eight places at a time, so that the number of marks is seldom a branch to mispredict.
HWY_INLINE std::size_t write_places(std::uint64_t bits, std::size_t start, std::uint16_t* places) {
    const std::size_t count = hwy::PopCount(bits);
    for (; bits != 0; places += marks_overrun) {
#pragma GCC unroll 8
        for (std::size_t index = 0; index < marks_overrun; ++index, bits &= bits - 1) {
            places[index] = static_cast<std::uint16_t>(start + std::countr_zero(bits));
        }
    }
    return count;
}

}  // namespace

std::size_t find_marks(std::string_view text, char delimiter, std::uint16_t* places) {
    std::size_t count = 0;
    std::size_t start = 0;
    for (; start + 64 <= text.size(); start += 64) {
        count += write_places(marks_among(text.data() + start, delimiter), start, places + count);
    }
    std::array<char, 64> tail{};
    text.copy(tail.data(), tail.size(), start);
    return count + write_places(marks_among(tail.data(), delimiter), start, places + count);
}

}  // namespace terascope::transport::text::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terascope::transport::text {

HWY_EXPORT(find_marks);

std::size_t find_marks(std::string_view text, char delimiter, std::uint16_t* places) {
    return HWY_DYNAMIC_DISPATCH(find_marks)(text, delimiter, places);
}

}  // namespace terascope::transport::text
#endif
