#pragma once

#include <span>

#include "transport/writers/cells.hpp"

namespace terascope::transport {

/// How a Field lies in a binary file. Text is padded with zero bytes, and is empty where missing.
struct FixedWidth {
    /// Throws Error in the rare case that 64-bit integers leave no value to stand for missing.
    explicit FixedWidth(const Field& source) : FixedWidth(source, source.column.type) {}
    /// `stored` is the Field's type, or a wider signed one.
    FixedWidth(const Field& source, ValueType stored);

    /// Writes `count` cells from `first` on, side by side and in this machine's byte order.
    void pack(const Cells& cells, std::size_t first, std::size_t count, char* out) const;

    const Field* field;
    ValueType type;     ///< Wider than the Field's if that leaves no value to stand for missing.
    std::size_t bytes;  ///< Of one cell.
    /// What missing integers are written as, if there are any. uint64 keeps its bits.
    std::optional<std::int64_t> marker;
};

/// How many rows of this many bytes to pack at a time.
[[nodiscard]] inline std::size_t rows_to_pack(std::size_t row_bytes) {
    return (std::size_t{1} << 20U) / row_bytes + 1;
}

/// The Fields' names as `allowed` changes them, with "_2" and so on where two would be the same.
/// A name that needs no change keeps its place.
[[nodiscard]] std::vector<std::string> stored_names(std::span<const Field> fields,
                                                    std::string (*allowed)(std::string));

}  // namespace terascope::transport
