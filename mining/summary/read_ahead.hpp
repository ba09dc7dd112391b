#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace terascope::mining {

/// Memory that the next slice will read. A loop that waits on arithmetic or on the cache fetches it
/// a little at a time, so that the next slice need not wait on memory.
class ReadAhead {
public:
    /// Starts again. What is then added will be spread over `steps` calls of `step`.
    void restart(std::size_t steps) {
        runs_.clear();
        steps_ = std::max<std::size_t>(steps, 1);
        bytes_ = run_ = 0;
    }

    void add(std::span<const std::byte> run) {
        runs_.push_back(run);
        bytes_ += run.size();
        lines_a_step_ = std::min(bytes_ / line / steps_ + 1, most_lines_a_step);
    }

    void step() {
        if (run_ == runs_.size()) {
            return;
        }
        const std::span<const std::byte> run = runs_[run_];
        const std::size_t size = std::min(run.size(), lines_a_step_ * line);
        for (std::size_t offset = 0; offset < size; offset += line) {
            __builtin_prefetch(&run[offset], 0, 2);
        }
        runs_[run_] = run.subspan(size);
        run_ += size == run.size() ? 1 : 0;
    }

private:
    static constexpr std::size_t line = 64;
    static constexpr std::size_t most_lines_a_step = 6;  ///< More would stall the loop that fetches them.

    std::vector<std::span<const std::byte>> runs_;
    std::size_t run_ = 0;
    std::size_t bytes_ = 0;
    std::size_t steps_ = 1;
    std::size_t lines_a_step_ = 0;
};

}  // namespace terascope::mining
