#pragma once

#include <cereal/archives/binary.hpp>
#include <cereal/types/common.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>
#include <string>

namespace terascope::transport {

/// The one binary encoding between our own processes of one version. A type takes part by listing
/// its fields in `serialize(archive)`. It is not a storage format.
template <typename Value>
[[nodiscard]] std::string encode(const Value& value) {
    std::ostringstream stream;
    cereal::BinaryOutputArchive archive(stream);
    archive(value);
    return std::move(stream).str();
}

template <typename Value>
void decode_into(std::string bytes, Value& value) {
    std::istringstream stream(std::move(bytes));
    cereal::BinaryInputArchive archive(stream);
    archive(value);
}

template <typename Value>
[[nodiscard]] Value decode(std::string bytes) {
    Value value;
    decode_into(std::move(bytes), value);
    return value;
}

}  // namespace terascope::transport
