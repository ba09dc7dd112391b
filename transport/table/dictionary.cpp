#include "transport/table/dictionary.hpp"

namespace terascope::transport {

std::int32_t Dictionary::add(std::string_view text) {
    if (const auto known = find(text)) {
        return *known;
    }
    const auto code = static_cast<std::int32_t>(texts_.size());
    codes_.emplace(texts_.emplace_back(text), code);
    return code;
}

std::optional<std::int32_t> Dictionary::find(std::string_view text) const {
    const auto found = codes_.find(text);
    return found == codes_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace terascope::transport
