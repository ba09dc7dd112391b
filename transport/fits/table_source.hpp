#pragma once

#include "transport/fits/fields.hpp"
#include "transport/support/mapped_file.hpp"
#include "transport/table/catalogue.hpp"

namespace terascope::transport::fits {

/// Reads the extension's values straight from `file`, which its fields point into. `file_name` is
/// for messages. A text column is scanned when it is first asked for.
[[nodiscard]] std::shared_ptr<const Source> table_source(Extension extension,
                                                         std::shared_ptr<const MappedFile> file,
                                                         std::string file_name, const OpenContext& context);

}  // namespace terascope::transport::fits
