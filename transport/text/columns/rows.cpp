#include "transport/text/columns/rows.hpp"

#include "transport/support/error.hpp"
#include "transport/support/words.hpp"
#include "transport/table/table.hpp"

namespace terascope::transport::text {

void Fault::report(std::string_view text) const {
    fail("{}{}", line_name(text, place), cause);
}

void check_row_size(const char* start, std::size_t bytes, std::size_t cells) {
    if (bytes > max_row_bytes) {
        throw Fault(start, fmt::format(" is longer than the limit of {} MiB", max_row_bytes >> 20U));
    }
    if (cells > max_columns) {
        throw Fault(start, fmt::format(" has more than the limit of {} columns", with_commas(max_columns)));
    }
}

}  // namespace terascope::transport::text
