#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "transport/table/numbers.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "transport/table/numbers_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace terascope::transport::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Each step of decoding is a plain loop over this many values, which stay in the first cache.
constexpr std::size_t step_rows = 1024;

template <typename Bits>
HWY_INLINE Bits reverse_bytes(Bits bits) {
    if constexpr (sizeof bits == 2) {
        return __builtin_bswap16(bits);
    } else if constexpr (sizeof bits == 4) {
        return __builtin_bswap32(bits);
    } else if constexpr (sizeof bits == 8) {
        return __builtin_bswap64(bits);
    } else {
        return bits;
    }
}

/// The stored values of `rows`, aligned and in this machine's byte order.
template <typename Stored>
const Stored* load(const Values& values, Rows rows, Stored* HWY_RESTRICT room) {
    const std::byte* start = values.data + (rows.list != nullptr ? 0 : rows.first * sizeof(Stored));
    if (rows.list != nullptr) {
        const std::uint32_t* list = rows.list + rows.first;
        HWY_UNROLL(8)
        for (std::size_t index = 0; index < rows.count; ++index) {
            std::memcpy(room + index, start + list[index] * sizeof(Stored), sizeof(Stored));
        }
    } else if (values.decoding->swapped || reinterpret_cast<std::uintptr_t>(start) % sizeof(Stored) != 0) {
        std::memcpy(room, start, rows.count * sizeof(Stored));
    } else {
        return reinterpret_cast<const Stored*>(start);
    }
    if (values.decoding->swapped) {
        for (std::size_t index = 0; index < rows.count; ++index) {
            hwy::MakeUnsigned<Stored> bits;
            std::memcpy(&bits, room + index, sizeof bits);
            bits = reverse_bytes(bits);
            std::memcpy(room + index, &bits, sizeof bits);
        }
    }
    return room;
}

bool limited(const Decoding& decoding) {
    return std::isfinite(decoding.valid_min) || std::isfinite(decoding.valid_max);
}

/// Sets `out` to `mark` wherever the stored value is missing.
template <typename Stored, typename Out>
void mark_missing(const Values& values, Rows rows, const Stored* HWY_RESTRICT stored, Out* HWY_RESTRICT out,
                  Out mark) {
    const Decoding& decoding = *values.decoding;
    for (const std::uint64_t bits : decoding.markers) {
        Stored marker;
        std::memcpy(&marker, &bits, sizeof marker);
        for (std::size_t index = 0; index < rows.count; ++index) {
            const Out kept = out[index];
            out[index] = stored[index] == marker ? mark : kept;
        }
    }
    if (limited(decoding)) {
        const double low = decoding.valid_min;
        const double high = decoding.valid_max;
        for (std::size_t index = 0; index < rows.count; ++index) {
            const auto value = static_cast<double>(stored[index]);
            const Out kept = out[index];
            out[index] = value < low || value > high ? mark : kept;
        }
    }
    if (values.gaps != nullptr) {
        for (std::size_t index = 0; index < rows.count; ++index) {
            out[index] = values.gaps[rows[index]] != 0 ? mark : out[index];
        }
    }
}

template <typename Stored, typename Out>
void convert(const Values& values, Rows all_rows, Out* all_out, std::uint8_t* gaps) {
    std::array<Stored, step_rows> room;
    const double scale = values.decoding->scale;
    const double offset = values.decoding->offset;
    for (std::size_t start = 0; start < all_rows.count; start += step_rows) {
        const Rows rows = all_rows.part(start, std::min(step_rows, all_rows.count - start));
        const Stored* HWY_RESTRICT stored = load(values, rows, room.data());
        Out* HWY_RESTRICT out = all_out + start;
        for (std::size_t index = 0; index < rows.count; ++index) {
            out[index] = static_cast<Out>(+stored[index]);
        }
        if constexpr (std::is_same_v<Out, double>) {
            if (values.decoding->packed()) {
                for (std::size_t index = 0; index < rows.count; ++index) {
                    out[index] = out[index] * scale + offset;
                }
            }
        }
        if constexpr (std::is_integral_v<Out>) {
            std::fill_n(gaps + start, rows.count, 0);
            mark_missing(values, rows, stored, gaps + start, std::uint8_t{1});
        } else {
            mark_missing(values, rows, stored, out, std::numeric_limits<Out>::quiet_NaN());
        }
    }
}

/// Nearly every NetCDF variable has a fill value that it never uses, so look before copying.
template <typename Stored>
std::span<const Stored> with_markers_as_nan(const Stored* stored, std::size_t count, const Decoding& decoding,
                                            Stored* room) {
    for (const std::uint64_t bits : decoding.markers) {
        Stored marker;
        std::memcpy(&marker, &bits, sizeof marker);
        hwy::MakeUnsigned<Stored> found = 0;
        for (std::size_t index = 0; index < count; ++index) {
            found |= stored[index] == marker ? ~decltype(found){0} : 0;
        }
        if (found != 0) {
            for (std::size_t index = 0; index < count; ++index) {
                room[index] =
                    stored[index] == marker ? std::numeric_limits<Stored>::quiet_NaN() : stored[index];
            }
            stored = room;
        }
    }
    return {stored, count};
}

template <typename Stored>
Numbers numbers_from(const Values& values, Rows rows, Scratch& scratch) {
    const Decoding& decoding = *values.decoding;
    if constexpr (std::is_floating_point_v<Stored>) {
        if (!decoding.packed() && !limited(decoding) && values.gaps == nullptr) {
            Stored* room = scratch.take<Stored>(rows.count).data();
            return with_markers_as_nan(load(values, rows, room), rows.count, decoding, room);
        }
    }
    if constexpr (sizeof(Stored) <= 2 || std::is_same_v<Stored, float>) {
        if (!decoding.packed()) {
            const auto out = scratch.take<float>(rows.count);
            convert<Stored>(values, rows, out.data(), nullptr);
            return std::span<const float>(out);
        }
    }
    const auto out = scratch.take<double>(rows.count);
    convert<Stored>(values, rows, out.data(), nullptr);
    return std::span<const double>(out);
}

template <typename Value>
Range careful_range(std::span<const Value> numbers) {
    const hn::ScalableTag<Value> tag;
    const hn::RebindToSigned<decltype(tag)> count_tag;
    const std::size_t lanes = hn::Lanes(tag);
    const auto infinity = hn::Set(tag, std::numeric_limits<Value>::infinity());
    auto low = infinity;
    auto high = hn::Neg(infinity);
    auto counts = hn::Zero(count_tag);
    auto infinite = hn::FirstN(tag, 0);
    std::size_t index = 0;
    for (; index + lanes <= numbers.size(); index += lanes) {
        const auto value = hn::LoadU(tag, numbers.data() + index);
        const auto finite = hn::Lt(hn::Abs(value), infinity);
        infinite = hn::Or(infinite, hn::Eq(hn::Abs(value), infinity));
        low = hn::Min(low, hn::IfThenElse(finite, value, infinity));
        high = hn::Max(high, hn::IfThenElse(finite, value, hn::Neg(infinity)));
        counts = hn::Sub(counts, hn::VecFromMask(count_tag, hn::RebindMask(count_tag, finite)));
    }
    Range range{hn::GetLane(hn::MinOfLanes(tag, low)), hn::GetLane(hn::MaxOfLanes(tag, high)),
                static_cast<std::uint64_t>(hn::GetLane(hn::SumOfLanes(count_tag, counts)))};
    range.infinite = !hn::AllFalse(tag, infinite);
    for (const Value value : numbers.subspan(index)) {
        range.infinite = range.infinite || std::isinf(value);
        if (std::isfinite(value)) {
            range.merge({value, value, 1});
        }
    }
    range.missing = numbers.size() - range.count;
    return range;
}

/// Runs at memory speed while all values are finite, which a plain sum of them shows.
template <typename Value>
Range quick_range(std::span<const Value> numbers) {
    const hn::ScalableTag<Value> tag;
    const std::size_t lanes = hn::Lanes(tag);
    Range range;
    for (; numbers.size() >= step_rows; numbers = numbers.subspan(step_rows)) {
        auto low = hn::LoadU(tag, numbers.data());
        auto high = low;
        auto sum = hn::Zero(tag);
        for (std::size_t index = 0; index < step_rows; index += 2 * lanes) {
            const auto first = hn::LoadU(tag, numbers.data() + index);
            const auto second = hn::LoadU(tag, numbers.data() + index + lanes);
            low = hn::Min(low, hn::Min(first, second));
            high = hn::Max(high, hn::Max(first, second));
            sum = hn::Add(sum, hn::Add(first, second));
        }
        if (!hn::AllTrue(tag, hn::IsFinite(sum))) {
            break;
        }
        range.merge(
            {hn::GetLane(hn::MinOfLanes(tag, low)), hn::GetLane(hn::MaxOfLanes(tag, high)), step_rows});
    }
    range.merge(careful_range(numbers));
    return range;
}

}  // namespace

Numbers decode_numbers(const Values& values, Rows rows, Scratch& scratch) {
    return visit_type(values.decoding->stored,
                      [&](auto zero) { return numbers_from<decltype(zero)>(values, rows, scratch); });
}

void decode_doubles(const Values& values, Rows rows, double* out) {
    visit_type(values.decoding->stored,
               [&](auto zero) { convert<decltype(zero)>(values, rows, out, nullptr); });
}

void decode_integers(const Values& values, Rows rows, std::int64_t* out, std::uint8_t* gaps) {
    visit_type(values.decoding->stored, [&](auto zero) {
        if constexpr (std::is_integral_v<decltype(zero)>) {
            convert<decltype(zero)>(values, rows, out, gaps);
        } else {
            throw std::logic_error("decode_integers was given floating-point values");
        }
    });
}

Range range_of(const Numbers& numbers) {
    return std::visit([](auto span) { return quick_range(span); }, numbers);
}

}  // namespace terascope::transport::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terascope::transport {

HWY_EXPORT(decode_numbers);
HWY_EXPORT(decode_doubles);
HWY_EXPORT(decode_integers);
HWY_EXPORT(range_of);

Numbers decode_numbers(const Values& values, Rows rows, Scratch& scratch) {
    return HWY_DYNAMIC_DISPATCH(decode_numbers)(values, rows, scratch);
}

void decode_doubles(const Values& values, Rows rows, double* out) {
    HWY_DYNAMIC_DISPATCH(decode_doubles)(values, rows, out);
}

void decode_integers(const Values& values, Rows rows, std::int64_t* out, std::uint8_t* gaps) {
    HWY_DYNAMIC_DISPATCH(decode_integers)(values, rows, out, gaps);
}

Range range_of(const Numbers& numbers) {
    return HWY_DYNAMIC_DISPATCH(range_of)(numbers);
}

}  // namespace terascope::transport
#endif
