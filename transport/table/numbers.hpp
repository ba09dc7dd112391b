#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <variant>
#include <vector>

#include "transport/table/values.hpp"

namespace terascope::transport {

/// Some rows of a block, in rising order: a run of them, or a list.
struct Rows {
    std::size_t first = 0;
    std::size_t count = 0;
    const std::uint32_t* list = nullptr;  ///< If set, the rows are list[first], list[first + 1], ...

    [[nodiscard]] std::size_t operator[](std::size_t index) const noexcept {
        return list != nullptr ? list[first + index] : first + index;
    }
    [[nodiscard]] Rows part(std::size_t start, std::size_t size) const noexcept {
        return {first + start, size, list};
    }
};

/// Decoded values, with NaN for missing. They are floats only where a float holds them exactly.
using Numbers = std::variant<std::span<const float>, std::span<const double>>;

/// Room for one decoded run of values, reused from call to call.
class Scratch {
public:
    /// Ends the life of what an earlier call returned.
    template <typename Value>
    [[nodiscard]] std::span<Value> take(std::size_t count) {
        if (bytes_.size() < count * sizeof(Value)) {
            bytes_.resize(count * sizeof(Value));
        }
        return {reinterpret_cast<Value*>(bytes_.data()), count};
    }

private:
    std::vector<std::byte> bytes_;
};

/// The result points into `values` where they need no decoding, and otherwise into `scratch`.
[[nodiscard]] Numbers decode_numbers(const Values& values, Rows rows, Scratch& scratch);

/// Writes `rows.count` doubles.
void decode_doubles(const Values& values, Rows rows, double* out);

/// The exact form of unpacked integers: writes `rows.count` values, and as many bytes, 1 where
/// missing. uint64 keeps its bits.
void decode_integers(const Values& values, Rows rows, std::int64_t* out, std::uint8_t* gaps);

/// The finite values' extremes. With no finite value, min > max.
struct Range {
    double min = std::numeric_limits<double>::infinity();
    double max = -std::numeric_limits<double>::infinity();
    std::uint64_t count = 0;    ///< Finite values.
    std::uint64_t missing = 0;  ///< The others: missing or infinite.
    bool infinite = false;      ///< Whether any is infinite, and so may pass a filter.

    void merge(const Range& other) noexcept {
        min = other.min < min ? other.min : min;
        max = other.max > max ? other.max : max;
        count += other.count;
        missing += other.missing;
        infinite = infinite || other.infinite;
    }
    void serialize(auto& archive) { archive(min, max, count, missing, infinite); }
};

[[nodiscard]] Range range_of(const Numbers& numbers);

}  // namespace terascope::transport
