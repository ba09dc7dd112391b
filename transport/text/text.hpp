#pragma once

#include <filesystem>

#include "transport/table/catalogue.hpp"

namespace terascope::transport {

/// Whether a file may be text: it is gzipped or has few control characters, or fits UTF-16.
[[nodiscard]] bool is_text(std::string_view bytes);

/// Reads ARFF, C4.5 (a .data or .test file with its .names, or the .names for the .data) or
/// delimited text, gzipped or not. The file is parsed now, and not used again.
[[nodiscard]] std::shared_ptr<const Catalogue> open_text(const std::filesystem::path& path,
                                                         const ReadOptions& options,
                                                         const OpenContext& context);

}  // namespace terascope::transport
