#pragma once

#include <compare>
#include <memory>

#include "transport/table/values.hpp"

namespace terascope::netram {

/// One column of one block. Pages are unfiltered.
struct PageKey {
    std::uint64_t source = 0;  ///< Stands for one table of one version of the files.
    std::size_t column = 0;
    std::size_t block = 0;

    auto operator<=>(const PageKey&) const = default;
};

/// Whether a page may be wanted again. If not, the next page reuses its memory, which is quicker
/// than taking new memory from the system.
enum class Reuse : std::uint8_t { likely, never };

/// Keeps one page in memory. Move-only.
class [[nodiscard]] PinnedPage {
public:
    explicit PinnedPage(std::shared_ptr<const transport::Values> values) noexcept
        : values_(std::move(values)) {}
    PinnedPage(PinnedPage&&) noexcept = default;
    PinnedPage& operator=(PinnedPage&&) noexcept = default;

    /// Valid while the pin is held, so a temporary cannot lend it.
    [[nodiscard]] const transport::Values& values() const& noexcept { return *values_; }
    void values() const&& = delete;

private:
    std::shared_ptr<const transport::Values> values_;
};

}  // namespace terascope::netram
