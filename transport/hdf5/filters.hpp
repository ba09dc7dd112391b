#pragma once

#include <span>
#include <vector>

#include "transport/table/values.hpp"

namespace terascope::transport {

struct Hdf5Filter {
    int id = 0;
    unsigned parameter = 0;  ///< The first: for the shuffle, the size of an element.
};

/// Whether `undo_filters` knows it. The library undoes the others, on one thread.
[[nodiscard]] bool can_undo(const Hdf5Filter& filter);

/// The `size` bytes of a chunk, from the bytes that are `stored`. `skipped` has a bit for each filter
/// that was not applied. Needs no lock. Throws Error if the chunk is damaged.
[[nodiscard]] Values undo_filters(Values stored, std::span<const Hdf5Filter> filters, unsigned skipped,
                                  std::size_t size);

/// Turns planes of first bytes, second bytes and so on back into elements of `width` bytes.
void unshuffle(std::span<const std::byte> planes, std::size_t width, std::byte* out);

}  // namespace terascope::transport
