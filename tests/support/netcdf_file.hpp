#pragma once

#include <netcdf.h>

#include <string>
#include <variant>
#include <vector>

#include "transport/open/open.hpp"

namespace terascope::test {

/// Writes a file with the NetCDF library. Values go in raw: nothing is masked or packed.
class NetcdfFile {
public:
    struct Attribute {
        std::string name;
        std::variant<std::string, std::vector<double>> value;
        nc_type type = NC_NAT;  ///< That of its variable, unless given.
    };

    struct Variable {
        std::string name;  ///< "group/name" puts it in a group.
        nc_type type = NC_DOUBLE;
        std::vector<std::string> dimensions;
        std::vector<double> values;  ///< Whole steps along the first dimension; the rest stay unwritten.
        std::vector<Attribute> attributes;
        std::vector<std::string> texts;  ///< The values of NC_CHAR and NC_STRING.
        std::vector<std::size_t> chunk;  ///< If given, it is also shuffled, deflated and checksummed.
    };

    /// `format` is a mode of nc_create. A dimension of size 0 is unlimited.
    NetcdfFile(const std::string& path, const std::vector<transport::Dimension>& dimensions,
               int format = NC_NETCDF4);
    NetcdfFile(const NetcdfFile&) = delete;
    NetcdfFile& operator=(const NetcdfFile&) = delete;
    ~NetcdfFile();

    NetcdfFile& add(const Variable& variable);

private:
    int id_ = 0;
};

/// `count` numbers, rising by 1.
[[nodiscard]] std::vector<double> counting(std::size_t count, double first = 0);

[[nodiscard]] std::shared_ptr<const transport::Catalogue> catalogue_at(std::vector<std::string> locations);

/// The table for these columns, or the default one.
[[nodiscard]] std::shared_ptr<const transport::Source> table_at(const std::string& location,
                                                                const std::vector<std::string>& columns = {});

/// The Error from opening the default table and reading all of it; empty if there is none.
[[nodiscard]] std::string refusal_of(std::vector<std::string> locations);

/// "time lat lon".
[[nodiscard]] std::string column_names(const transport::Source& source);

/// A column's cells, as in "1 2.5 - mu", where a dash is missing.
[[nodiscard]] std::string cells_of(const transport::Source& source, std::string_view column);

/// The reading report, a note to a line: "masked t: -999 is its _FillValue".
[[nodiscard]] std::string report_of(const transport::Source& source);

[[nodiscard]] transport::Column column_of(const transport::Source& source, std::string_view column);

}  // namespace terascope::test
