#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "transport/grid/grids.hpp"

namespace terascope::transport {

/// Text, or numbers.
struct Attribute {
    std::string text;
    std::vector<long double> numbers;  ///< Wide enough for every 64-bit integer.
    ValueType type = ValueType::float64;
};

struct Attributes : std::map<std::string, Attribute, std::less<>> {
    /// Without surrounding spaces; empty if absent.
    [[nodiscard]] std::string text(std::string_view name) const;
    [[nodiscard]] std::vector<std::string> words(std::string_view name) const;
    /// Also where they were written as text.
    [[nodiscard]] std::vector<long double> numbers(std::string_view name) const;
    [[nodiscard]] std::optional<double> number(std::string_view name) const;
};

/// A variable as it is stored, before its attributes have been given their meaning.
struct Variable : GridColumn {
    Attributes attributes;
    Decoding decoding;        ///< That of `field`.
    bool characters = false;  ///< NetCDF's char, as uint8: the last dimension may be a text's length.
};

/// The variables of a NetCDF or HDF5 file.
struct StoredFile {
    Grids grids;  ///< Without columns.
    std::vector<Variable> variables;
    bool netcdf = true;  ///< Unwritten cells hold NetCDF's default fill.
};

/// `name[0]`, `name[1]`, ...: the variable at each of `size` places along its `axis`-th axis.
[[nodiscard]] std::vector<Variable> elements_of(const Variable& variable, std::size_t axis,
                                                std::uint64_t size);

/// Makes `variable` a category column with these values.
void set_categories(Variable& variable, ArrayField codes);

}  // namespace terascope::transport
