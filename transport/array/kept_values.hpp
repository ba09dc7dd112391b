#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "transport/table/values.hpp"

namespace terascope::transport {

/// Keeps values that several blocks or columns need, such as an inflated chunk. All instances share
/// one memory limit, so that a thousand files keep no more than one. The least recently used values
/// go first; those that are loaded again and again move to a temporary file, so that no order of
/// reading takes more than linear time. Safe to use from several threads.
class KeptValues {
public:
    KeptValues();
    KeptValues(const KeptValues&) = delete;
    KeptValues& operator=(const KeptValues&) = delete;
    ~KeptValues();

    /// Threads that ask for one key at once share one call of `load`.
    [[nodiscard]] Values get(std::uint64_t key, const std::function<Values()>& load) const;

    static void limit_memory(std::uint64_t bytes);

private:
    struct Shelf;
    std::unique_ptr<Shelf> shelf_;
};

}  // namespace terascope::transport
