#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace terascope::transport {

/// The texts of a category column, in UTF-8. Codes run from 0 and are the same in every process
/// that opens the source. Safe to use from several threads.
class Categories {
public:
    virtual ~Categories() = default;

    [[nodiscard]] virtual std::size_t size() const = 0;
    [[nodiscard]] virtual std::string_view text(std::int32_t code) const = 0;
    [[nodiscard]] virtual std::optional<std::int32_t> find(std::string_view text) const = 0;
};

}  // namespace terascope::transport
