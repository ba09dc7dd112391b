#pragma once

#include <filesystem>

#include "transport/table/catalogue.hpp"

namespace terascope::transport {

[[nodiscard]] bool is_classic_netcdf(std::string_view bytes);

/// NetCDF's classic, 64-bit offset and 64-bit data formats (CDF-1, 2 and 5). The header is read here
/// because the library neither tells where values lie, which mapping needs, nor notices truncation.
[[nodiscard]] std::shared_ptr<const Catalogue> open_classic_netcdf(const std::filesystem::path& path,
                                                                   const ReadOptions& options,
                                                                   const OpenContext& context);

}  // namespace terascope::transport
