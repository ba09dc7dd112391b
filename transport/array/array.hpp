#pragma once

#include <functional>
#include <memory>

#include "transport/array/box.hpp"
#include "transport/support/mapped_file.hpp"
#include "transport/table/values.hpp"

namespace terascope::transport {

/// Some bytes of each element: all of a number, or one member of a record.
struct ByteRange {
    std::size_t offset = 0;
    std::size_t size = 0;
};

/// Stored elements of one size, in any number of dimensions. Safe to use from several threads.
class Array {
public:
    virtual ~Array() = default;

    /// The shape of the pieces that must be read whole; empty if any box is as cheap as another.
    [[nodiscard]] virtual Shape chunk() const { return {}; }
    /// The `part` of each element in `box`, packed in row order, as uint8 values.
    [[nodiscard]] virtual Values read(const Box& box, ByteRange part) const = 0;
};

[[nodiscard]] ValuesBuffer byte_buffer(std::size_t bytes);

/// Elements that lie in `file` from `start`, `strides` bytes apart. Throws Error if the file ends
/// before they do.
[[nodiscard]] std::shared_ptr<const Array> mapped_array(std::shared_ptr<const MappedFile> file,
                                                        std::uint64_t start, const Shape& shape,
                                                        Shape strides, std::size_t element_size);

/// Gives the whole chunk that starts at a cell. A chunk that overhangs the array keeps its full shape.
using ChunkLoader = std::function<Values(const Shape& start)>;

/// Elements in chunks of one shape. A chunk that a read takes only a part of is kept for other reads.
[[nodiscard]] std::shared_ptr<const Array> chunked_array(Shape shape, Shape chunk, std::size_t element_size,
                                                         ChunkLoader load);

}  // namespace terascope::transport
