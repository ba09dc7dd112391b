#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>

#include "transport/support/descriptor.hpp"

namespace terascope::transport {

/// A whole file, mapped read-only. It holds no descriptor, so thousands can be open at once.
class MappedFile {
public:
    /// Throws Error with the system's reason; the caller adds the file's name.
    explicit MappedFile(const std::filesystem::path& path);
    explicit MappedFile(const Descriptor& file);
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;
    ~MappedFile();

    [[nodiscard]] std::span<const std::byte> bytes() const noexcept { return bytes_; }
    [[nodiscard]] std::string_view text() const noexcept {
        return {reinterpret_cast<const char*>(bytes_.data()), bytes_.size()};
    }

private:
    std::span<std::byte> bytes_;
};

}  // namespace terascope::transport
