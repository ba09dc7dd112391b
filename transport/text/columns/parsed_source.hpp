#pragma once

#include "transport/table/source.hpp"
#include "transport/text/columns/page_builder.hpp"

namespace terascope::transport::text {

/// Some rows of a text file, with a Page for each column.
struct Chunk {
    std::size_t rows = 0;
    std::vector<Page> pages;
};

/// A Source with a block for each chunk. `places` says which of a chunk's pages each column has.
[[nodiscard]] std::shared_ptr<const Source> parsed_source(Table table, std::vector<std::size_t> places,
                                                          std::vector<Chunk> chunks,
                                                          std::shared_ptr<Store> store);

}  // namespace terascope::transport::text
