#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "transport/support/mapped_file.hpp"
#include "transport/table/catalogue.hpp"

namespace terascope::transport::text {

/// Lets the system take back the memory behind part of a shared mapping. The bytes stay readable.
void release_mapped(const void* start, std::size_t size) noexcept;

[[nodiscard]] bool is_gzip(std::string_view head) noexcept;

/// The first few kilobytes of what a gzip file holds, or fewer if it is damaged.
[[nodiscard]] std::string inflated_head(std::string_view gzip);

/// A file's bytes; if it is gzipped, those that it holds, by way of a temporary file.
[[nodiscard]] std::shared_ptr<const MappedFile> map_inflated(const std::filesystem::path& path,
                                                             const OpenContext& context);

/// Whether a file that starts like this is text rather than some binary format.
[[nodiscard]] bool looks_like_text(std::string_view head) noexcept;

/// A text file as UTF-8, without its byte-order mark. Throws Error if it is empty or binary.
struct Input {
    Input(const std::filesystem::path& path, const std::string& encoding, const OpenContext& context);

    std::shared_ptr<const MappedFile> file;
    std::string_view text;
    bool converted = false;  ///< Inflated or recoded, which counts as the first half of the progress.
};

[[nodiscard]] bool is_utf8(std::string_view text);

}  // namespace terascope::transport::text
