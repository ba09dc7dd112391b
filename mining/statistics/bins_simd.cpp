#include <array>
#include <bit>

#include "mining/statistics/bins.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mining/statistics/bins_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "mining/statistics/load_doubles-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terascope::mining::HWY_NAMESPACE {
namespace {

/// Codes are made this many at a time.
constexpr std::size_t group = code_padding;

template <typename Tag, typename Code>
HWY_INLINE void store_codes(Tag tag, hn::Vec<Tag> codes, Code* out) {
    if constexpr (sizeof(Code) == sizeof(std::int32_t)) {
        hn::StoreU(codes, tag, out);
    } else {
        const hn::Rebind<Code, Tag> narrow;
        hn::StoreU(hn::DemoteTo(narrow, codes), narrow, out);
    }
}

class Coder {
public:
    explicit Coder(const Bins& bins)
        : bins_(bins),
          width_(bins.width()),
          scale_(1 / width_),
          fraction_bits_(23 - static_cast<int>(std::bit_width(bins.codes()))) {
        // What rounding to float can move a position by, in bins.
        const double error = std::abs(bins.low - static_cast<float>(bins.low)) * scale_ + bins.count * 1.9e-7;
        if (error < 0.002 && width_ > 1e-30 && width_ < 1e30) {
            doubt_ = 1 + static_cast<std::uint32_t>(std::ceil(error * (1U << fraction_bits_)));
        }
    }

    /// Estimates the bin, then corrects it against the edges on either side.
    template <typename Value, typename Code>
    HWY_INLINE void code_exactly(const Value* values, Code* codes) const {
        const auto low = hn::Set(doubles, bins_.low);
        const auto width = hn::Set(doubles, width_);
        const auto one = hn::Set(doubles, 1);
        const auto last = hn::Set(doubles, bins_.count - 1);
        const hn::Rebind<std::int32_t, Doubles> integers;
        for (std::size_t row = 0; row < group; row += hn::Lanes(doubles)) {
            const auto value = load_doubles(values + row);
            const auto estimate = hn::Floor(hn::Mul(hn::Sub(value, low), hn::Set(doubles, scale_)));
            auto bin = hn::IfThenElse(hn::Lt(estimate, last), estimate, last);
            const auto below = hn::Lt(value, hn::Add(hn::Mul(bin, width), low));
            const auto above = hn::Ge(value, hn::Add(hn::Mul(hn::Add(bin, one), width), low));
            bin = hn::Sub(hn::Add(bin, hn::IfThenElseZero(above, one)), hn::IfThenElseZero(below, one));
            const auto inside = hn::And(hn::Ge(value, low), hn::Le(value, hn::Set(doubles, bins_.high)));
            const auto finite = hn::Lt(hn::Abs(value), hn::Inf(doubles));
            const auto code =
                hn::IfThenElse(inside, hn::Add(hn::Min(bin, last), hn::Set(doubles, Bins::first_bin)),
                               hn::IfThenElseZero(finite, hn::Set(doubles, Bins::outside)));
            store_codes(integers, hn::DemoteTo(integers, code), codes + row);
        }
    }

    /// In single precision. Adding a power of two leaves the position as a fixed-point number in the
    /// float's low bits. False if a value is within rounding of an edge or, unless `any_value`, is
    /// outside or missing.
    template <bool any_value, typename Code>
    HWY_INLINE bool code_quickly(const float* values, Code* codes) const {
        const hn::ScalableTag<float> floats;
        const hn::RebindToUnsigned<decltype(floats)> words;
        const hn::RebindToSigned<decltype(floats)> integers;
        // One more than the power, as floats below it are spaced differently.
        const auto power = static_cast<float>(1 + (1U << (23 - fraction_bits_)));
        const auto low = hn::Set(floats, static_cast<float>(bins_.low));
        const auto scale = hn::Set(floats, static_cast<float>(scale_));
        // Positions are moved up by the doubt, so that those near an edge have a small fraction.
        const auto zero = hn::Set(words, std::bit_cast<std::uint32_t>(power) - doubt_);
        const auto last = hn::Set(words, bins_.count - 1);
        auto least_fraction = hn::Set(words, UINT32_MAX);
        auto greatest_bin = last;
        for (std::size_t row = 0; row < group; row += hn::Lanes(floats)) {
            const auto value = hn::LoadU(floats, values + row);
            const auto position = hn::Sub(
                hn::BitCast(words, hn::MulAdd(hn::Sub(value, low), scale, hn::Set(floats, power))), zero);
            const auto bin = hn::ShiftRightSame(position, fraction_bits_);
            auto fraction = hn::And(position, hn::Set(words, (1U << fraction_bits_) - 1));
            auto code = hn::BitCast(integers, hn::Add(bin, hn::Set(words, Bins::first_bin)));
            if constexpr (any_value) {
                const auto beyond = hn::Gt(hn::BitCast(integers, bin),
                                           hn::Set(integers, static_cast<std::int32_t>(bins_.count) - 1));
                const auto far_beyond = hn::Gt(hn::BitCast(integers, bin),
                                               hn::Set(integers, static_cast<std::int32_t>(bins_.count)));
                const auto finite = hn::RebindMask(integers, hn::Lt(hn::Abs(value), hn::Inf(floats)));
                fraction = hn::Or(fraction, hn::BitCast(words, hn::VecFromMask(integers, far_beyond)));
                code = hn::IfThenElse(beyond, hn::IfThenElseZero(finite, hn::Set(integers, Bins::outside)),
                                      code);
            } else {
                greatest_bin = hn::Max(greatest_bin, bin);
            }
            least_fraction = hn::Min(least_fraction, fraction);
            store_codes(integers, code, codes + row);
        }
        const auto sure = hn::Eq(hn::Max(least_fraction, hn::Set(words, 2 * doubt_)), least_fraction);
        return hn::AllTrue(words, hn::And(sure, hn::Eq(greatest_bin, last)));
    }

    template <typename Value, typename Code>
    void code(std::span<const Value> numbers, Code* codes) const {
        // A quick way is dropped once it fails often: on gaps, or on whole numbers that sit on edges.
        std::size_t row = 0;
        const auto keep_to = [&](const auto& quick_way) HWY_ATTR {
            for (std::size_t tries = 0, failures = 0;
                 row + group <= numbers.size() && failures < 3 + tries / 3; ++tries) {
                if (!quick_way(&numbers[row], codes + row)) {
                    code_exactly(&numbers[row], codes + row);
                    ++failures;
                }
                row += group;
            }
        };
        if constexpr (std::is_same_v<Value, float>) {
            if (doubt_ > 0) {
                keep_to([this](const float* values, Code* out)
                            HWY_ATTR { return code_quickly<false>(values, out); });
                keep_to([this](const float* values, Code* out)
                            HWY_ATTR { return code_quickly<true>(values, out); });
            }
        }
        for (; row + group <= numbers.size(); row += group) {
            code_exactly(&numbers[row], codes + row);
        }
        if (row < numbers.size()) {
            std::array<Value, group> rest{};
            std::copy(numbers.begin() + row, numbers.end(), rest.begin());
            code_exactly(rest.data(), codes + row);
        }
    }

private:
    Bins bins_;
    double width_;
    double scale_;
    int fraction_bits_;
    std::uint32_t doubt_ = 0;  ///< In units of the fraction; 0 if single precision will not do.
};

}  // namespace

void narrow_codes(const transport::Numbers& numbers, const Bins& bins, std::uint16_t* codes) {
    std::visit([&](auto span) { Coder(bins).code(span, codes); }, numbers);
}

void wide_codes(const transport::Numbers& numbers, const Bins& bins, std::int32_t* codes) {
    std::visit([&](auto span) { Coder(bins).code(span, codes); }, numbers);
}

}  // namespace terascope::mining::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terascope::mining {

HWY_EXPORT(narrow_codes);
HWY_EXPORT(wide_codes);

void bin_codes(const transport::Numbers& numbers, const Bins& bins, std::uint16_t* codes) {
    HWY_DYNAMIC_DISPATCH(narrow_codes)(numbers, bins, codes);
}

void bin_codes(const transport::Numbers& numbers, const Bins& bins, std::int32_t* codes) {
    HWY_DYNAMIC_DISPATCH(wide_codes)(numbers, bins, codes);
}

}  // namespace terascope::mining
#endif
