#pragma once

#include <filesystem>

#include "transport/table/catalogue.hpp"

namespace terascope::transport {

[[nodiscard]] bool is_hdf5(std::string_view bytes);

/// Any HDF5 file, NetCDF-4 among them: its dimensions are HDF5's dimension scales.
[[nodiscard]] std::shared_ptr<const Catalogue> open_hdf5(const std::filesystem::path& path,
                                                         const ReadOptions& options,
                                                         const OpenContext& context);

}  // namespace terascope::transport
