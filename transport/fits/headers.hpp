#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace terascope::transport::fits {

/// A column as cfitsio describes it.
struct Declared {
    int type = 0;              ///< cfitsio's code; negative for an array of varying length.
    std::uint64_t repeat = 0;  ///< Elements in a cell; characters or bits for those types.
    std::uint64_t width = 0;   ///< Characters of one text, or of an ASCII table's field.
    std::uint64_t offset = 0;  ///< Bytes into the row.
    double scale = 1;
    double zero = 0;
};

/// One header and data unit.
struct Unit {
    enum class Type : std::uint8_t { image, ascii_table, binary_table };

    Type type = Type::image;
    std::unordered_map<std::string, std::string> keywords;  ///< Values are unquoted and trimmed.
    std::uint64_t rows = 0;
    std::uint64_t row_bytes = 0;
    std::string_view data;  ///< A table's rows, all within the file.
    std::string_view heap;
    std::vector<Declared> columns;

    /// Empty if the header lacks it.
    [[nodiscard]] std::string keyword(const std::string& name) const;
    /// For a column counted from 0: ("TTYPE", 0) is TTYPE1.
    [[nodiscard]] std::string keyword(const std::string& stem, std::size_t column) const;
};

/// Has cfitsio read every header. It sees the bytes alone, so no file name is ever interpreted.
/// Throws Error if the file is damaged or cut short.
[[nodiscard]] std::vector<Unit> read_units(std::string_view file);

}  // namespace terascope::transport::fits
