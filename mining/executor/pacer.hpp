#pragma once

#include <algorithm>
#include <chrono>

namespace terascope::mining {

/// Spaces out a side job, such as sending a partial result: soon at first, then ten times a second,
/// and less often if that would take over a tenth of the time.
class Pacer {
public:
    using Clock = std::chrono::steady_clock;

    void when_due(const auto& job) {
        const auto start = Clock::now();
        if (start >= due_) {
            job();
            due_ = start +
                   std::max<Clock::duration>(std::chrono::milliseconds(100), 10 * (Clock::now() - start));
        }
    }

private:
    Clock::time_point due_ = Clock::now() + std::chrono::milliseconds(40);
};

}  // namespace terascope::mining
