#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace terascope::test {

/// Runs `check` once for each vector width that this processor has.
void on_each_vector_width(const auto& check) {
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace terascope::test
