#pragma once

#include <span>

#include "transport/expression/run/program.hpp"
#include "transport/table/numbers.hpp"

namespace terascope::transport::formula {

/// What a step's values can be. Truths lie from `no` to `yes`, with `unknown` between.
struct Bounds {
    double low = -infinity;
    double high = infinity;  ///< Below `low` if every value is missing.
    bool missing = true;     ///< Whether any may be.

    [[nodiscard]] bool empty() const noexcept { return low > high; }
};

/// The bounds of a load, from the range of its page.
[[nodiscard]] Bounds bounds_of(const Step& load, const Range& range);

/// The bounds of any other step. `earlier` holds those of the steps before it.
[[nodiscard]] Bounds bounds_of(const Step& step, std::span<const Bounds> earlier);

}  // namespace terascope::transport::formula
