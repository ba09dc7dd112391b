// Included once for each vector width, which is what Highway's toggling guard is for.
#if defined(TERASCOPE_LOAD_DOUBLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TERASCOPE_LOAD_DOUBLES_INL
#undef TERASCOPE_LOAD_DOUBLES_INL
#else
#define TERASCOPE_LOAD_DOUBLES_INL
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace terascope::mining::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Doubles = hn::ScalableTag<double>;
using DoubleVector = hn::Vec<Doubles>;
inline constexpr Doubles doubles;

HWY_INLINE DoubleVector load_doubles(const double* values) {
    return hn::LoadU(doubles, values);
}

HWY_INLINE DoubleVector load_doubles(const float* values) {
    return hn::PromoteTo(doubles, hn::LoadU(hn::Rebind<float, Doubles>(), values));
}

}  // namespace terascope::mining::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
