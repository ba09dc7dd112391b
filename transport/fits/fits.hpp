#pragma once

#include <filesystem>

#include "transport/table/catalogue.hpp"

namespace terascope::transport {

/// Whether a file is FITS, gzipped or not.
[[nodiscard]] bool is_fits(std::string_view bytes);

/// The file's binary and ASCII tables. Each opens by its EXTNAME or its extension's number.
[[nodiscard]] std::shared_ptr<const Catalogue> open_fits(const std::filesystem::path& path,
                                                         const ReadOptions& options,
                                                         const OpenContext& context);

}  // namespace terascope::transport
