#pragma once

#include "transport/table/catalogue.hpp"

namespace terascope::transport {

/// `catalogue` with these further values missing, in every column but coordinates and logicals.
/// A number matches as the column's type would store it. In a packed column it is the unpacked
/// value, or, if the packing cannot hold that, the stored one. Text matches by its spelling.
[[nodiscard]] std::shared_ptr<const Catalogue> with_missing(std::shared_ptr<const Catalogue> catalogue,
                                                            const std::vector<std::string>& missing);

/// The line of the report that lists them.
[[nodiscard]] Note declared_missing_note(const std::vector<std::string>& missing);

}  // namespace terascope::transport
