#pragma once

#include "transport/support/descriptor.hpp"

namespace terascope::transport {

/// An empty file without a name, in $TMPDIR or else in /var/tmp, which is on a disk where /tmp may not be.
[[nodiscard]] Descriptor temporary_file();

/// Throws the Error for a temporary file that could not be made or grown.
[[noreturn]] void fail_temporary_file(int error_number);

}  // namespace terascope::transport
