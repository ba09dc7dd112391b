#pragma once

#include <filesystem>
#include <span>

namespace terascope::transport {

/// An output that appears whole or not at all. Write to `draft()`, then `commit()`; without that,
/// the draft is removed and whatever stood at the destination stays.
class OutputFile {
public:
    /// Throws Error if the destination cannot be written, or is one of `inputs` by any name or link.
    explicit OutputFile(const std::filesystem::path& destination,
                        std::span<const std::filesystem::path> inputs = {});
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    /// An empty file beside the destination.
    [[nodiscard]] const std::filesystem::path& draft() const noexcept { return draft_; }
    [[nodiscard]] const std::filesystem::path& destination() const noexcept { return destination_; }
    void commit();

private:
    std::filesystem::path destination_;
    std::filesystem::path draft_;
};

}  // namespace terascope::transport
