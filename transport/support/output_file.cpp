#include "transport/support/output_file.hpp"

#include <fcntl.h>

#include <cerrno>
#include <cstring>
#include <random>

#include "transport/support/descriptor.hpp"
#include "transport/support/error.hpp"

namespace terascope::transport {

namespace fs = std::filesystem;

OutputFile::OutputFile(const fs::path& destination, std::span<const fs::path> inputs)
    : destination_(fs::weakly_canonical(fs::absolute(destination))) {
    std::error_code absent;
    for (const fs::path& input : inputs) {
        if (fs::equivalent(input, destination_, absent)) {
            fail("Cannot write {}: it is being read. Choose another name.", destination.string());
        }
    }
    const fs::file_status old = fs::status(destination_, absent);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        fail("Cannot write {}: it is not a regular file.", destination.string());
    }
    const fs::path draft =
        destination_.parent_path() / fmt::format(".terascope-{:08x}.part", std::random_device()());
    // A file that is replaced must not become readable by more people.
    const auto mode =
        fs::exists(old) ? static_cast<mode_t>(old.permissions() | fs::perms::owner_write) : 0666;
    if (!Descriptor(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode))) {
        fail("Cannot write {}: {}.", destination.string(), std::strerror(errno));
    }
    draft_ = draft;
}

OutputFile::~OutputFile() {
    std::error_code already_gone;
    fs::remove(draft_, already_gone);
}

void OutputFile::commit() {
    std::error_code failure;
    fs::rename(draft_, destination_, failure);
    if (failure) {
        fail("Cannot write {}: {}.", destination_.string(), failure.message());
    }
}

}  // namespace terascope::transport
