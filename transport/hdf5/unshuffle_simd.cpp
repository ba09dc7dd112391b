#include <algorithm>

#include "transport/hdf5/filters.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "transport/hdf5/unshuffle_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace terascope::transport::HWY_NAMESPACE {
namespace {

/// Written as widening and shifting, which the compiler vectorises.
template <typename Word>
void gather_words(const std::uint8_t* HWY_RESTRICT planes, std::size_t count,
                  std::uint8_t* HWY_RESTRICT out) {
    for (std::size_t index = 0; index < count; ++index) {
        std::uint32_t halves[2] = {};
        for (std::size_t plane = 0; plane < sizeof(Word); ++plane) {
            halves[plane / 4] |= std::uint32_t{planes[plane * count + index]} << (plane % 4 * 8);
        }
        const auto word = static_cast<Word>(halves[0] | std::uint64_t{halves[1]} << 32U);
        std::memcpy(out + index * sizeof word, &word, sizeof word);
    }
}

/// The commonest case, as whole vectors. Returns how many elements it did.
std::size_t gather_fours(const std::uint8_t* HWY_RESTRICT planes, std::size_t count,
                         std::uint8_t* HWY_RESTRICT out) {
    namespace hn = hwy::HWY_NAMESPACE;
    const hn::ScalableTag<std::uint8_t> tag;
    std::size_t index = 0;
    for (; index + hn::Lanes(tag) <= count; index += hn::Lanes(tag)) {
        const std::uint8_t* first = planes + index;
        hn::StoreInterleaved4(hn::LoadU(tag, first), hn::LoadU(tag, first + count),
                              hn::LoadU(tag, first + 2 * count), hn::LoadU(tag, first + 3 * count), tag,
                              out + 4 * index);
    }
    return index;
}

void gather_records(const std::uint8_t* HWY_RESTRICT planes, std::size_t count, std::size_t width,
                    std::uint8_t* HWY_RESTRICT out, std::size_t done = 0) {
    constexpr std::size_t step = 128;  // Records, which stay in cache while each plane is visited.
    for (std::size_t start = done; start < count; start += step) {
        for (std::size_t plane = 0; plane < width; ++plane) {
            for (std::size_t index = start; index < std::min(count, start + step); ++index) {
                out[index * width + plane] = planes[plane * count + index];
            }
        }
    }
}

}  // namespace

void unshuffle_bytes(const std::uint8_t* planes, std::size_t count, std::size_t width, std::uint8_t* out) {
    // clang-format off
    switch (width) {
        case 2: return gather_words<std::uint16_t>(planes, count, out);
        case 4: return gather_records(planes, count, 4, out, gather_fours(planes, count, out));
        case 8: return gather_words<std::uint64_t>(planes, count, out);
        default: return gather_records(planes, count, width, out);
    }
    // clang-format on
}

}  // namespace terascope::transport::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terascope::transport {

HWY_EXPORT(unshuffle_bytes);

void unshuffle(std::span<const std::byte> planes, std::size_t width, std::byte* out) {
    const std::size_t count = planes.size() / width;
    HWY_DYNAMIC_DISPATCH(unshuffle_bytes)
    (reinterpret_cast<const std::uint8_t*>(planes.data()), count, width,
     reinterpret_cast<std::uint8_t*>(out));
    std::ranges::copy(planes.subspan(count * width), out + count * width);
}

}  // namespace terascope::transport
#endif
