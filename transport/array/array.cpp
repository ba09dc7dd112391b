#include "transport/array/array.hpp"

#include <algorithm>
#include <optional>

#include "transport/array/kept_values.hpp"
#include "transport/support/error.hpp"
#include "transport/support/words.hpp"

namespace terascope::transport {
namespace {

class MappedArray final : public Array {
public:
    MappedArray(std::shared_ptr<const MappedFile> file, std::uint64_t start, Shape strides)
        : file_(std::move(file)), start_(start), strides_(std::move(strides)) {}

    [[nodiscard]] Values read(const Box& box, ByteRange part) const override {
        const std::byte* first =
            file_->bytes().data() + start_ + offset_of(box.start, strides_) + part.offset;
        if (adjacent(box.count, strides_, part.size)) {
            return {.owner = file_,
                    .data = first,
                    .rows = box.cells() * part.size,
                    .decoding = plain_decoding(ValueType::uint8),
                    .origin = Values::Origin::borrowed};
        }
        ValuesBuffer buffer = byte_buffer(box.cells() * part.size);
        copy_cells(first, strides_, buffer.data.data(), strides_of(box.count, part.size), box.count,
                   part.size);
        if (strides_.back() == part.size) {
            buffer.values.origin = Values::Origin::generated;
        }
        return buffer.values;
    }

private:
    std::shared_ptr<const MappedFile> file_;
    std::uint64_t start_;
    Shape strides_;
};

class ChunkedArray final : public Array {
public:
    ChunkedArray(Shape shape, Shape chunk, std::size_t element_size, ChunkLoader load)
        : shape_(std::move(shape)),
          chunk_(std::move(chunk)),
          chunk_strides_(strides_of(chunk_, element_size)),
          cell_strides_(strides_of(shape_)),
          element_size_(element_size),
          load_(std::move(load)) {}

    [[nodiscard]] Shape chunk() const override { return chunk_; }

    [[nodiscard]] Values read(const Box& box, ByteRange part) const override {
        const std::size_t rank = shape_.size();
        const std::size_t bytes = box.cells() * part.size;
        if (bytes == 0) {
            return byte_buffer(0).values;
        }
        Shape chunks(rank);
        for (std::size_t axis = 0; axis < rank; ++axis) {
            chunks[axis] =
                divide_up(box.start[axis] + box.count[axis], chunk_[axis]) - box.start[axis] / chunk_[axis];
        }
        const Shape out_strides = strides_of(box.count, part.size);
        std::optional<ValuesBuffer> out;
        Shape index(rank);
        Shape corner(rank);
        Shape count(rank);
        do {
            std::uint64_t from = part.offset;
            std::uint64_t to = 0;
            bool whole = part.size == element_size_;
            for (std::size_t axis = 0; axis < rank; ++axis) {
                corner[axis] = (box.start[axis] / chunk_[axis] + index[axis]) * chunk_[axis];
                const std::uint64_t chunk_end = std::min(corner[axis] + chunk_[axis], shape_[axis]);
                const std::uint64_t first = std::max(corner[axis], box.start[axis]);
                count[axis] = std::min(chunk_end, box.start[axis] + box.count[axis]) - first;
                from += (first - corner[axis]) * chunk_strides_[axis];
                to += (first - box.start[axis]) * out_strides[axis];
                whole = whole && count[axis] == chunk_end - corner[axis];
            }
            Values chunk = whole ? load_(corner)
                                 : kept_.get(offset_of(corner, cell_strides_), [&] { return load_(corner); });
            // A view must not keep much more memory alive than it shows.
            if (count == box.count && adjacent(count, chunk_strides_, part.size) &&
                (bytes > chunk.rows - chunk.rows / 8 || chunk.origin == Values::Origin::borrowed)) {
                chunk.data += from;
                chunk.rows = bytes;
                return chunk;
            }
            if (!out) {
                out = byte_buffer(bytes);
            }
            copy_cells(chunk.data + from, chunk_strides_, out->data.data() + to, out_strides, count,
                       part.size);
        } while (next_index(index, chunks));
        return out->values;
    }

private:
    Shape shape_;
    Shape chunk_;
    Shape chunk_strides_;
    Shape cell_strides_;
    std::size_t element_size_;
    ChunkLoader load_;
    KeptValues kept_;
};

}  // namespace

ValuesBuffer byte_buffer(std::size_t bytes) {
    return {bytes, plain_decoding(ValueType::uint8)};
}

std::shared_ptr<const Array> mapped_array(std::shared_ptr<const MappedFile> file, std::uint64_t start,
                                          const Shape& shape, Shape strides, std::size_t element_size) {
    const std::uint64_t size = file->bytes().size();
    if (cells_in(shape) == 0) {
        return std::make_shared<MappedArray>(std::move(file), 0, Shape(shape.size()));
    }
    constexpr std::uint64_t beyond_any_file = std::uint64_t{1} << 56U;
    std::uint64_t end = std::min(start, beyond_any_file) + element_size;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        end += std::min(cells_in({shape[axis] - 1, strides[axis]}), beyond_any_file);
    }
    if (end > size) {
        fail("it is truncated or damaged: its data runs to byte {} at least, but it has {} bytes",
             with_commas(end), with_commas(size));
    }
    return std::make_shared<MappedArray>(std::move(file), start, std::move(strides));
}

std::shared_ptr<const Array> chunked_array(Shape shape, Shape chunk, std::size_t element_size,
                                           ChunkLoader load) {
    return std::make_shared<ChunkedArray>(std::move(shape), std::move(chunk), element_size, std::move(load));
}

}  // namespace terascope::transport
