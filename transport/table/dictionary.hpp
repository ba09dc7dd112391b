#pragma once

#include <deque>
#include <string>
#include <unordered_map>

#include "transport/table/categories.hpp"

namespace terascope::transport {

/// Categories coded in order of first appearance. Fill it from one thread, then share it.
class Dictionary final : public Categories {
public:
    Dictionary() = default;
    Dictionary(Dictionary&&) = default;
    Dictionary& operator=(Dictionary&&) = default;

    /// The code of `text`, which is added if it is new.
    std::int32_t add(std::string_view text);

    [[nodiscard]] std::size_t size() const override { return texts_.size(); }
    [[nodiscard]] std::string_view text(std::int32_t code) const override { return texts_.at(code); }
    [[nodiscard]] std::optional<std::int32_t> find(std::string_view text) const override;

private:
    std::deque<std::string> texts_;
    std::unordered_map<std::string_view, std::int32_t> codes_;
};

}  // namespace terascope::transport
