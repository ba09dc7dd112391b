#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

namespace terascope::test {

/// A new folder that goes away with all it holds.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    [[nodiscard]] const std::filesystem::path& path() const noexcept { return path_; }
    [[nodiscard]] std::string operator/(std::string_view name) const { return path_ / name; }
    /// Returns the new file's path.
    std::string write(std::string_view name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

[[nodiscard]] std::string read_file(const std::filesystem::path& path);

/// A path below $TERASCOPE_SHARED, or empty if that folder is absent.
[[nodiscard]] std::string shared_path(std::string_view relative);

/// The path of one of our built programs.
[[nodiscard]] std::string program_path(std::string_view name);

}  // namespace terascope::test

#define SKIP_WITHOUT_SHARED_DATA()                                              \
    if (::terascope::test::shared_path("data").empty()) {                       \
        GTEST_SKIP() << "TERASCOPE_SHARED does not name a folder of real data"; \
    }
