#include "transport/table/table.hpp"

#include <algorithm>
#include <array>

namespace terascope::transport {

std::string_view name_of(ValueType type) {
    constexpr std::array names{"int8",   "uint8", "int16",  "uint16",  "int32",
                               "uint32", "int64", "uint64", "float32", "float64"};
    return names.at(static_cast<std::size_t>(type));
}

std::string_view name_of(Kind kind) {
    constexpr std::array names{"number", "logical", "date", "category"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(Role role) {
    constexpr std::array names{"",     "latitude",        "longitude",  "level",
                               "time", "right ascension", "declination"};
    return names.at(static_cast<std::size_t>(role));
}

std::string_view name_of(Note::Topic topic) {
    constexpr std::array names{"read", "masked", "unpacked", "broadcast", "left out", "suspect"};
    return names.at(static_cast<std::size_t>(topic));
}

std::string_view Column::type_name() const {
    return kind == Kind::category ? "text" : name_of(type);
}

std::optional<std::size_t> Table::find(std::string_view column) const noexcept {
    const auto found = std::ranges::find(columns, column, &Column::name);
    return found == columns.end() ? std::nullopt : std::optional<std::size_t>(found - columns.begin());
}

}  // namespace terascope::transport
