#pragma once

#include <gmock/gmock.h>

#include "tests/support/columns.hpp"
#include "tests/support/files.hpp"
#include "transport/open/open.hpp"

namespace terascope::test {

[[nodiscard]] std::shared_ptr<const transport::Source> open_path(const std::string& path,
                                                                 const transport::ReadOptions& options = {},
                                                                 const transport::OpenContext& context = {});

/// Opens a file with these bytes.
[[nodiscard]] std::shared_ptr<const transport::Source> open_bytes(std::string_view bytes,
                                                                  const transport::ReadOptions& options = {},
                                                                  const transport::OpenContext& context = {});

/// The message with which such a file is refused, or "opened".
[[nodiscard]] std::string refusal_of(std::string_view bytes, const transport::ReadOptions& options = {},
                                     const transport::OpenContext& context = {});

/// A whole table on one line: "a=1 2 _; b='x' 'y' 'z'", with _ for missing and dates in ISO's form.
[[nodiscard]] std::string shown(const transport::Source& source);

/// A line for each note: "topic subject: text".
[[nodiscard]] std::string report_of(const std::vector<transport::Note>& notes);

[[nodiscard]] std::string gzipped(std::string_view bytes);

}  // namespace terascope::test
