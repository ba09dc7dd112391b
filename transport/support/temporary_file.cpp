#include "transport/support/temporary_file.hpp"

#include <fcntl.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "transport/support/error.hpp"

namespace terascope::transport {
namespace {

std::string temporary_folder() {
    const char* chosen = std::getenv("TMPDIR");
    return chosen != nullptr && *chosen != 0 ? chosen : "/var/tmp";
}

}  // namespace

void fail_temporary_file(int error_number) {
    fail("a temporary file in {} cannot be written ({}); set TMPDIR to a folder with room",
         temporary_folder(), std::strerror(error_number));
}

Descriptor temporary_file() {
    std::string name = temporary_folder() + "/terascope-XXXXXX";
    Descriptor file(::mkostemp(name.data(), O_CLOEXEC));
    if (!file) {
        fail_temporary_file(errno);
    }
    ::unlink(name.c_str());
    return file;
}

}  // namespace terascope::transport
