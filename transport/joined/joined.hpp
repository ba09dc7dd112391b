#pragma once

#include <functional>

#include "transport/table/catalogue.hpp"

namespace terascope::transport {

struct OpenFile {
    std::string path;
    std::shared_ptr<const Catalogue> catalogue;
};

/// Opens a file again, with these columns as text where its format leaves the choice.
using ReopenAsText = std::function<std::shared_ptr<const Catalogue>(const std::string& path,
                                                                    const std::vector<std::string>& columns)>;

/// Several files as one. Files with the same variables follow each other in time order, and grids
/// with different variables stand side by side. Throws Error, naming two files and their difference,
/// if they do not fit together.
[[nodiscard]] std::shared_ptr<const Catalogue> join_files(std::vector<OpenFile> files,
                                                          const ReopenAsText& reopen);

/// Appends the rows of tables with the same columns.
[[nodiscard]] std::shared_ptr<const Catalogue> join_tables(std::vector<OpenFile> files,
                                                           const ReopenAsText& reopen);

}  // namespace terascope::transport
