#pragma once

#include "transport/text/formats/layout.hpp"

namespace terascope::transport::text {

/// Takes remarks and a row of totals off the end of the body, with a note for each.
void remove_footer(Layout& layout);

}  // namespace terascope::transport::text
