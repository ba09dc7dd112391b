#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace terascope::mining {

/// Counts, or sums of weights, in many cells. Rows are counted in 32 bits, which halves the cache
/// that they take, and moved into doubles, exact up to 2^53, before any could overflow. Each form
/// takes memory only once it is used.
class Tally {
public:
    explicit Tally(std::size_t cells) noexcept : cells_(cells) {}

    /// The counters, ready for `rows` more increments in all.
    [[nodiscard]] std::uint32_t* counters(std::size_t rows);
    /// The cells that weights are added to.
    [[nodiscard]] double* sums();

    void absorb(Tally& other);

    [[nodiscard]] double operator[](std::size_t cell) const noexcept {
        return (counters_.empty() ? 0 : counters_[cell]) + (sums_.empty() ? 0 : sums_[cell]);
    }

    void serialize(auto& archive) { archive(counted_, counters_, sums_); }

private:
    std::size_t cells_;
    std::uint64_t counted_ = 0;  ///< No counter is above this.
    std::vector<std::uint32_t> counters_;
    std::vector<double> sums_;
};

}  // namespace terascope::mining
