#include <array>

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
    explicit Coder(const Bins& bins) : bins_(bins), width_(bins.width()), scale_(1 / width_) {
        // What rounding to float can move a position by, with a margin.
        const double error =
            std::abs(bins.low - static_cast<float>(bins.low)) * scale_ + (bins.count + 2) * 3e-7;
        doubt_ = error < 0.002 && width_ > 1e-30 && width_ < 1e30 ? static_cast<float>(error) : 0;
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

    /// In single precision, which is right unless a value is within rounding of an edge.
    template <typename Code>
    HWY_INLINE bool code_quickly(const float* values, Code* codes) const {
        const hn::ScalableTag<float> floats;
        const hn::RebindToSigned<decltype(floats)> integers;
        const auto low = hn::Set(floats, static_cast<float>(bins_.low));
        const auto scale = hn::Set(floats, static_cast<float>(scale_));
        const auto count = hn::Set(floats, static_cast<float>(bins_.count));
        const auto half = hn::Set(floats, 0.5F);
        auto doubtful = hn::FirstN(floats, 0);
        for (std::size_t row = 0; row < group; row += hn::Lanes(floats)) {
            const auto value = hn::LoadU(floats, values + row);
            const auto position = hn::Mul(hn::Sub(value, low), scale);
            const auto bin = hn::Floor(position);
            const auto off_centre = hn::Abs(hn::Sub(hn::Sub(position, bin), half));
            doubtful = hn::Or(doubtful, hn::Gt(off_centre, hn::Set(floats, 0.5F - doubt_)));
            const auto inside = hn::And(hn::Ge(position, hn::Zero(floats)), hn::Lt(position, count));
            const auto finite = hn::Lt(hn::Abs(value), hn::Inf(floats));
            const auto code = hn::IfThenElse(inside, hn::Add(bin, hn::Set(floats, Bins::first_bin)),
                                             hn::IfThenElseZero(finite, hn::Set(floats, Bins::outside)));
            store_codes(integers, hn::ConvertTo(integers, code), codes + row);
        }
        return hn::AllFalse(floats, doubtful);
    }

    template <typename Value, typename Code>
    void code(std::span<const Value> numbers, Code* codes) const {
        bool quick = doubt_ > 0;
        std::size_t row = 0;
        for (std::size_t doubts = 0; row + group <= numbers.size(); row += group) {
            if constexpr (std::is_same_v<Value, float>) {
                if (quick && code_quickly(&numbers[row], codes + row)) {
                    continue;
                }
                quick = quick && ++doubts < 4 + row / group / 2;  // Whole numbers often sit on edges.
            }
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
    float doubt_;  ///< In bins; 0 if single precision will not do.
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
