#include "transport/support/mapped_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstring>

#include "transport/support/error.hpp"

namespace terascope::transport {

MappedFile::MappedFile(const std::filesystem::path& path)
    : MappedFile(Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK))) {}

MappedFile::MappedFile(const Descriptor& file) {
    struct stat status {};
    if (!file || ::fstat(file.get(), &status) != 0) {
        throw Error(std::strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        throw Error("it is not a regular file");
    }
    const auto size = static_cast<std::size_t>(status.st_size);
    if (size == 0) {
        return;
    }
    void* start = ::mmap(nullptr, size, PROT_READ, MAP_SHARED, file.get(), 0);
    if (start == MAP_FAILED) {
        throw Error(std::strerror(errno));
    }
    bytes_ = {static_cast<std::byte*>(start), size};
}

MappedFile::~MappedFile() {
    if (!bytes_.empty()) {
        ::munmap(bytes_.data(), bytes_.size());
    }
}

}  // namespace terascope::transport
