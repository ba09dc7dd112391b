#pragma once

#include <memory>

#include "transport/fits/headers.hpp"
#include "transport/table/table.hpp"
#include "transport/table/values.hpp"

namespace terascope::transport::fits {

/// Where one of our columns lies in the file, and how it is written.
struct Field {
    enum class Form : std::uint8_t { binary, logical, bit, digits, text, heap_text };

    Form form = Form::binary;
    const char* first = nullptr;  ///< In the first row.
    std::size_t stride = 0;       ///< Bytes from row to row.
    std::size_t width = 0;        ///< Bytes of one value.
    std::size_t bit = 0;          ///< Of the byte, from the highest.
    bool sign_flipped = false;    ///< TZERO makes the integers unsigned, or the bytes signed.
    int implied_decimals = 0;     ///< Of digits that have no point.
    std::string null_text;
    std::shared_ptr<const Decoding> decoding;  ///< Of the values as they are gathered.
};

/// A table unit as columns of single values.
struct Extension {
    Table table;
    std::vector<Field> fields;
    std::string_view heap;
};

/// Throws Error if a column reaches outside its row.
[[nodiscard]] Extension extension_of(const Unit& unit);

}  // namespace terascope::transport::fits
