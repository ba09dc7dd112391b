#pragma once

#include <hdf5.h>

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "transport/support/mapped_file.hpp"

namespace terascope::transport {

/// `lock_hdf5`, with the library's printing of errors turned off for this thread.
[[nodiscard]] std::unique_lock<std::recursive_mutex> enter_hdf5();

/// Throws Error with the cause of the library's last failure.
[[noreturn]] void fail_in_hdf5();

/// The result of a library call, unless it is a failure.
template <typename Result>
Result hdf5_checked(Result result) {
    if (result < 0) {
        fail_in_hdf5();
    }
    return result;
}

/// Shares one of the library's identifiers.
class Hdf5Handle {
public:
    Hdf5Handle() = default;
    /// Takes what a library call returned; throws Error if that is a failure.
    explicit Hdf5Handle(hid_t id);

    // NOLINTNEXTLINE(google-explicit-constructor): it stands wherever the library takes an identifier.
    operator hid_t() const noexcept { return id_ ? *id_ : H5I_INVALID_HID; }

private:
    std::shared_ptr<const hid_t> id_;
};

/// An HDF5 file that is open only while it is among the few most recently used, so that thousands
/// can be read under a small limit of descriptors. External links are never followed.
class Hdf5File {
public:
    explicit Hdf5File(const std::filesystem::path& path);
    Hdf5File(const Hdf5File&) = delete;
    Hdf5File& operator=(const Hdf5File&) = delete;
    ~Hdf5File();

    [[nodiscard]] const std::filesystem::path& path() const noexcept { return path_; }
    [[nodiscard]] const std::shared_ptr<const MappedFile>& mapping() const noexcept { return mapping_; }
    /// The bytes before the superblock.
    [[nodiscard]] std::uint64_t user_block() const noexcept { return user_block_; }

    /// The group or dataset at a path. Call it, and use the result, under `enter_hdf5`.
    [[nodiscard]] Hdf5Handle object(const std::string& path) const;

private:
    void open() const;
    void close() const;

    std::filesystem::path path_;
    std::shared_ptr<const MappedFile> mapping_;
    std::uint64_t user_block_ = 0;
    mutable Hdf5Handle file_;
    mutable std::map<std::string, Hdf5Handle> objects_;
};

}  // namespace terascope::transport
