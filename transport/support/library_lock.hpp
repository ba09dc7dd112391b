#pragma once

#include <mutex>

namespace terascope::transport {

/// Hold this around every call into HDF5 or netCDF: they share state and are not thread-safe.
[[nodiscard]] inline std::unique_lock<std::recursive_mutex> lock_hdf5() {
    static std::recursive_mutex mutex;
    return std::unique_lock(mutex);
}

}  // namespace terascope::transport
