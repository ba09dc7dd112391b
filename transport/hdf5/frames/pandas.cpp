#include "transport/hdf5/frames/frames.hpp"

namespace terascope::transport {

bool add_pandas_table(const Hdf5Node& /*group*/, StoredFile& /*file*/) {
    return false;
}

}  // namespace terascope::transport
