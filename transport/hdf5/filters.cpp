#include "transport/hdf5/filters.hpp"

#include <hdf5.h>
#include <libdeflate.h>

#include <algorithm>

#include "transport/array/array.hpp"
#include "transport/support/error.hpp"

namespace terascope::transport {
namespace {

constexpr std::size_t checksum_size = 4;

Values inflated(const Values& stored, std::size_t room) {
    constexpr std::size_t best_ratio = 1032;  // Of the deflate format.
    ValuesBuffer out = byte_buffer(std::min(room, stored.rows * best_ratio));
    // On whole chunks libdeflate is about a tenth faster than ISA-L.
    thread_local const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (libdeflate_zlib_decompress(inflater.get(), stored.data, stored.rows, out.data.data(), out.data.size(),
                                   &out.values.rows) != LIBDEFLATE_SUCCESS) {
        fail("it is damaged: a chunk does not inflate");
    }
    return out.values;
}

/// Whether the last four bytes are the Fletcher sums of the big-endian words before them.
bool checksum_holds(const Values& chunk) {
    constexpr std::uint64_t modulus = 0xffff;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(chunk.data);
    const std::size_t size = chunk.rows - checksum_size;
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    for (std::size_t at = 0; at < size; low %= modulus, high %= modulus) {
        for (const std::size_t end = std::min(size, at + (1U << 20U)); at < end; at += 2) {
            low += bytes[at] * 256U + (at + 1 < size ? bytes[at + 1] : 0U);
            high += low;
        }
    }
    // Libraries before 1.6.3 wrote each sum in the other byte order.
    const auto stored_as = [&](std::size_t first, std::size_t second) {
        const auto sum = [&](std::size_t at) {
            return (bytes[at + first] + 256U * bytes[at + second]) % modulus;
        };
        return sum(size) == low && sum(size + 2) == high;
    };
    return stored_as(0, 1) || stored_as(1, 0);
}

}  // namespace

bool can_undo(const Hdf5Filter& filter) {
    return filter.id == H5Z_FILTER_DEFLATE || filter.id == H5Z_FILTER_SHUFFLE ||
           filter.id == H5Z_FILTER_FLETCHER32;
}

Values undo_filters(Values stored, std::span<const Hdf5Filter> filters, unsigned skipped, std::size_t size) {
    for (std::size_t index = filters.size(); index-- > 0;) {
        if ((skipped >> index & 1U) != 0) {
            continue;
        }
        if (filters[index].id == H5Z_FILTER_DEFLATE) {
            // An earlier filter may have made the chunk a little larger.
            const bool only_shuffled = index == 0 || (index == 1 && filters[0].id == H5Z_FILTER_SHUFFLE);
            stored = inflated(stored, only_shuffled ? size : size + size / 64 + 64);
        } else if (filters[index].id == H5Z_FILTER_FLETCHER32) {
            if (stored.rows < checksum_size || !checksum_holds(stored)) {
                fail("it is damaged: a chunk fails its checksum");
            }
            stored.rows -= checksum_size;
        } else if (filters[index].parameter > 1) {
            const ValuesBuffer out = byte_buffer(stored.rows);
            unshuffle({stored.data, stored.rows}, filters[index].parameter, out.data.data());
            stored = out.values;
        }
    }
    if (stored.rows != size) {
        fail("it is damaged: a chunk has the wrong size");
    }
    return stored;
}

}  // namespace terascope::transport
