#pragma once

#include <cstdint>

namespace terascope::transport {

/// A random number that depends on the seed and the index alone (SplitMix64), so that it is the
/// same on every rank and thread. For one seed, no two indices give the same number.
[[nodiscard]] constexpr std::uint64_t seeded_hash(std::uint64_t seed, std::uint64_t index) noexcept {
    std::uint64_t bits = seed * 0xd1342543de82ef95U + (index + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
}

}  // namespace terascope::transport
