#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace terascope::transport {

enum class ValueType : std::uint8_t {
    int8,
    uint8,
    int16,
    uint16,
    int32,
    uint32,
    int64,
    uint64,
    float32,
    float64
};

/// Calls `action` with a zero of the C++ type that `type` names.
template <typename Action>
constexpr decltype(auto) visit_type(ValueType type, Action&& action) {
    // clang-format off
    switch (type) {
        case ValueType::int8: return action(std::int8_t{});
        case ValueType::uint8: return action(std::uint8_t{});
        case ValueType::int16: return action(std::int16_t{});
        case ValueType::uint16: return action(std::uint16_t{});
        case ValueType::int32: return action(std::int32_t{});
        case ValueType::uint32: return action(std::uint32_t{});
        case ValueType::int64: return action(std::int64_t{});
        case ValueType::uint64: return action(std::uint64_t{});
        case ValueType::float32: return action(float{});
        case ValueType::float64: break;
    }
    // clang-format on
    return action(double{});
}

template <typename Value>
inline constexpr ValueType value_type_of = [] {
    auto type = ValueType::int8;
    while (!visit_type(type, [](auto zero) { return std::is_same_v<decltype(zero), Value>; })) {
        type = static_cast<ValueType>(static_cast<int>(type) + 1);
    }
    return type;
}();

[[nodiscard]] constexpr std::size_t size_of(ValueType type) {
    return visit_type(type, [](auto zero) { return sizeof zero; });
}

[[nodiscard]] constexpr bool is_integer(ValueType type) {
    return type < ValueType::float32;
}

/// Whether a double cannot hold every value of the type.
[[nodiscard]] constexpr bool is_wide_integer(ValueType type) {
    return type == ValueType::int64 || type == ValueType::uint64;
}

/// As NumPy spells it: "float32".
[[nodiscard]] std::string_view name_of(ValueType type);

}  // namespace terascope::transport
