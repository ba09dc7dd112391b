#pragma once

#include <string>
#include <vector>

#include "transport/table/catalogue.hpp"

namespace terascope::transport {

/// The name of the generated demonstration table. "demo:ROWS" asks for about that many rows.
inline constexpr std::string_view demo_location = "demo:";

/// What the user named as SOURCE, and how to read it.
struct SourceSpec {
    std::vector<std::string> locations;  ///< Files, folders and globs, or the demo.
    std::string table;                   ///< Empty lets the columns in use choose.
    ReadOptions options;

    bool operator==(const SourceSpec&) const = default;
    void serialize(auto& archive) { archive(locations, table, options); }
};

}  // namespace terascope::transport
