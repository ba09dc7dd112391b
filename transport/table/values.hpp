#pragma once

#include <cstring>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "transport/table/value_type.hpp"

namespace terascope::transport {

/// How stored values become numbers. It travels with each page, because the files of one table may
/// each be packed in their own way. Missing is decided on the stored value, before unpacking.
struct Decoding {
    ValueType stored = ValueType::float64;
    bool swapped = false;                ///< The bytes are in the other order than this machine's.
    std::vector<std::uint64_t> markers;  ///< Stored values that mean missing, from `marker()`.
    double valid_min = -std::numeric_limits<double>::infinity();  ///< Inclusive.
    double valid_max = std::numeric_limits<double>::infinity();   ///< Inclusive.
    double scale = 1;
    double offset = 0;

    /// `value` must have the stored type.
    template <typename Stored>
    [[nodiscard]] static std::uint64_t marker(Stored value) noexcept {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &value, sizeof value);
        return bits;
    }

    [[nodiscard]] bool packed() const noexcept { return scale != 1 || offset != 0; }
    bool operator==(const Decoding&) const = default;
};

/// The shared Decoding of values that are stored as they are meant. NaN is missing, as everywhere.
[[nodiscard]] std::shared_ptr<const Decoding> plain_decoding(ValueType type);

/// The shared Decoding of category codes: int32, with -1 for missing.
[[nodiscard]] std::shared_ptr<const Decoding> category_decoding();

/// One column of one block, as stored. Cheap to copy; the bytes never change.
struct Values {
    /// What it took to make them, which tells a cache whether to keep them.
    enum class Origin : std::uint8_t {
        borrowed,   ///< In a mapped file or in the Source's own memory.
        generated,  ///< As quick to make again as to copy, such as a broadcast coordinate.
        loaded,     ///< Read, inflated or fetched.
    };

    std::shared_ptr<const void> owner;  ///< Keeps `data` and `gaps` alive.
    const std::byte* data = nullptr;    ///< `rows` adjacent values; need not be aligned.
    std::size_t rows = 0;
    std::shared_ptr<const Decoding> decoding;
    const std::uint8_t* gaps = nullptr;  ///< If set, a byte for each row: non-zero where missing.
    Origin origin = Origin::loaded;

    [[nodiscard]] std::size_t size_bytes() const {
        return rows * (size_of(decoding->stored) + (gaps != nullptr ? 1 : 0));
    }
};

/// New Values with their bytes still to be written.
struct ValuesBuffer {
    /// `data` is not initialised; `gaps`, if asked for, starts as zeros.
    ValuesBuffer(std::size_t rows, std::shared_ptr<const Decoding> decoding, bool with_gaps = false);

    template <typename Stored>
    [[nodiscard]] std::span<Stored> as() const noexcept {
        return {reinterpret_cast<Stored*>(data.data()), values.rows};
    }

    Values values;
    std::span<std::byte> data;
    std::span<std::uint8_t> gaps;
};

}  // namespace terascope::transport
