#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "transport/open/source_spec.hpp"

namespace terascope::transport {

/// The files behind a source, as they are now. Quick: nothing is read.
struct SourceFiles {
    std::vector<std::filesystem::path> paths;  ///< Folders and globs expanded; empty for the demo.
    std::uint64_t version = 0;                 ///< Changes when a file is changed, added or removed.

    /// Without each .names file that only describes the .data file beside it.
    [[nodiscard]] std::vector<std::filesystem::path> data_paths() const;
};

/// Throws Error if a location names nothing.
[[nodiscard]] SourceFiles find_files(const SourceSpec& spec);

/// Opens each file by what it holds, whatever its name, and joins several into one. Every Error is
/// one line that names the file and the cause: "Cannot open x.nc: it is empty."
[[nodiscard]] std::shared_ptr<const Catalogue> open_catalogue(const SourceSpec& spec,
                                                              const OpenContext& context);

}  // namespace terascope::transport
