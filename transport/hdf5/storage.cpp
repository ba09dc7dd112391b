#include "transport/hdf5/storage.hpp"

#include <algorithm>
#include <array>

#include "transport/array/lazy.hpp"
#include "transport/array/tiling.hpp"
#include "transport/support/error.hpp"

namespace terascope::transport {
namespace {

constexpr std::uint64_t largest_chunk = 0xffffffffU;  // The format's own limit.

std::vector<hsize_t> hdf5_sizes(const Shape& shape) {
    return {shape.begin(), shape.end()};
}

void fill_with(const std::vector<std::byte>& element, std::span<std::byte> out) {
    copy_cells(element.data(), {0}, out.data(), {element.size()}, {out.size() / element.size()},
               element.size());
}

/// A chunk of one repeated element. Zeros take no memory until they are written, which they never are.
Values constant_chunk(const std::vector<std::byte>& element, std::size_t size) {
    const std::shared_ptr<std::byte> bytes(static_cast<std::byte*>(std::calloc(size, 1)), std::free);
    if (!bytes) {
        throw std::bad_alloc();
    }
    if (element != std::vector<std::byte>(element.size())) {
        fill_with(element, {bytes.get(), size});
    }
    return {.owner = bytes,
            .data = bytes.get(),
            .rows = size,
            .decoding = plain_decoding(ValueType::uint8),
            .origin = Values::Origin::borrowed};
}

}  // namespace

Hdf5Storage::Hdf5Storage(const Hdf5Node& dataset, Shape shape)
    : file_(dataset.file), path_(dataset.path), extent_(dataset.shape), shape_(std::move(shape)) {
    const auto lock = enter_hdf5();
    const Hdf5Handle handle = file_->object(path_);
    const Hdf5Handle creation(H5Dget_create_plist(handle));
    const H5D_layout_t layout = H5Pget_layout(creation);
    const std::uint64_t element_size = H5Tget_size(Hdf5Handle(H5Dget_type(handle)));
    if (layout == H5D_VIRTUAL || H5Pget_external_count(creation) > 0) {
        obstacle_ = "its values are in other files, which are not followed";
    } else if (H5Sget_simple_extent_type(Hdf5Handle(H5Dget_space(handle))) == H5S_NULL) {
        obstacle_ = "it has no values";
    } else if (element_size == 0 || element_size > (1U << 26U)) {
        obstacle_ = "its elements are larger than 64 MiB";
    } else if (layout == H5D_CHUNKED) {
        std::vector<hsize_t> chunk(extent_.size());
        const std::size_t rank = H5Pget_chunk(creation, static_cast<int>(chunk.size()), chunk.data());
        chunk_.assign(chunk.begin(), chunk.end());
        const std::uint64_t bytes = cells_in({cells_in(chunk_), element_size});
        if (rank != chunk.size() || bytes == 0 || bytes > largest_chunk) {
            fail("it is damaged: \"{}\" has chunks of an impossible size", path_);
        }
        read_filters(creation);
        // The library finds a chunk's address by walking the index, and gets it wrong beyond the
        // classic index or behind a user block.
        H5D_chunk_index_t index = H5D_CHUNK_IDX_NTYPES;
        H5Dget_chunk_index_type(handle, &index);
        constexpr std::uint64_t bytes_copied_per_step = 256;
        addressed_ = index == H5D_CHUNK_IDX_BTREE && file_->user_block() == 0 &&
                     Tiling(extent_, chunk_).size() < bytes / bytes_copied_per_step;
    } else if (layout == H5D_CONTIGUOUS && shape_ == extent_ && H5Dget_storage_size(handle) != 0) {
        address_ = H5Dget_offset(handle);
    }
}

void Hdf5Storage::read_filters(hid_t creation) {
    unsigned options = 0;
    H5Pget_chunk_opts(creation, &options);
    std::string absent;
    for (int index = 0; index < H5Pget_nfilters(creation); ++index) {
        Hdf5Filter& filter = filters_.emplace_back();
        std::size_t parameters = 1;
        std::array<char, 64> name{};
        filter.id = hdf5_checked(H5Pget_filter2(creation, index, nullptr, &parameters, &filter.parameter,
                                                name.size() - 1, name.data(), nullptr));
        if (H5Zfilter_avail(filter.id) <= 0) {
            absent = fmt::format("it needs the HDF5 plug-in for filter {} {}", filter.id, name.data());
        }
    }
    direct_ =
        (options & H5D_CHUNK_DONT_FILTER_PARTIAL_CHUNKS) == 0 && std::ranges::all_of(filters_, can_undo);
    obstacle_ = direct_ ? "" : absent;
}

void Hdf5Storage::fail_reading(const std::exception& cause) const {
    fail("Cannot read \"{}\" in {}: {}.", path_, file_->path().native(), cause.what());
}

/// `out` has the box's shape. What lies beyond the dataset's extent is left as it is.
void Hdf5Storage::library_read(const Box& box, hid_t type, std::byte* out) const {
    std::vector<hsize_t> count(extent_.size());
    for (std::size_t axis = 0; axis < count.size(); ++axis) {
        if (box.start[axis] >= extent_[axis]) {
            return;
        }
        count[axis] = std::min(box.count[axis], extent_[axis] - box.start[axis]);
    }
    const auto lock = enter_hdf5();
    const Hdf5Handle dataset = file_->object(path_);
    const Hdf5Handle from(H5Dget_space(dataset));
    const Hdf5Handle to(
        H5Screate_simple(static_cast<int>(count.size()), hdf5_sizes(box.count).data(), nullptr));
    if (!count.empty()) {
        const std::vector<hsize_t> origin(count.size());
        H5Sselect_hyperslab(from, H5S_SELECT_SET, hdf5_sizes(box.start).data(), nullptr, count.data(),
                            nullptr);
        H5Sselect_hyperslab(to, H5S_SELECT_SET, origin.data(), nullptr, count.data(), nullptr);
    }
    hdf5_checked(H5Dread(dataset, type, to, from, H5P_DEFAULT, out));
}

std::vector<std::byte> Hdf5Storage::fill_element(hid_t type) const {
    const auto lock = enter_hdf5();
    std::vector<std::byte> element(H5Tget_size(type));
    const Hdf5Handle creation(H5Dget_create_plist(file_->object(path_)));
    H5D_fill_value_t state = H5D_FILL_VALUE_UNDEFINED;
    if (H5Pfill_value_defined(creation, &state) >= 0 && state == H5D_FILL_VALUE_USER_DEFINED) {
        hdf5_checked(H5Pget_fill_value(creation, type, element.data()));
    }
    return element;
}

std::optional<Values> Hdf5Storage::direct_chunk(const Shape& start, hid_t type, std::size_t size) const {
    const std::vector<hsize_t> offset = hdf5_sizes(start);
    const std::span<const std::byte> file = file_->mapping()->bytes();
    auto lock = enter_hdf5();
    const hid_t dataset = file_->object(path_);  // The file keeps it open while the lock is held.
    hsize_t stored_size = 0;
    if (H5Dget_chunk_storage_size(dataset, offset.data(), &stored_size) < 0 || stored_size == 0) {
        // The library fails alike for a chunk never written and for a damaged index. Only a read tells.
        library_read({start, Shape(start.size(), 1)}, type, std::vector<std::byte>(H5Tget_size(type)).data());
        return std::nullopt;
    }
    unsigned skipped = 0;
    haddr_t address = 0;
    if (addressed_) {
        hdf5_checked(H5Dget_chunk_info_by_coord(dataset, offset.data(), &skipped, &address, &stored_size));
    }
    if (address > file.size() || stored_size > file.size() - address) {
        fail("it is truncated or damaged: a chunk lies beyond its end");
    }
    Values stored{.owner = file_->mapping(),
                  .data = file.data() + address,
                  .rows = stored_size,
                  .decoding = plain_decoding(ValueType::uint8),
                  .origin = Values::Origin::borrowed};
    if (!addressed_) {
        const ValuesBuffer copy = byte_buffer(stored_size);
        hdf5_checked(H5Dread_chunk(dataset, H5P_DEFAULT, offset.data(), &skipped, copy.data.data()));
        stored = copy.values;
    }
    lock.unlock();
    return undo_filters(std::move(stored), filters_, skipped, size);
}

std::shared_ptr<const Array> Hdf5Storage::array(const Hdf5Handle& type, bool stored) const {
    const auto lock = enter_hdf5();
    const std::size_t element_size = H5Tget_size(type);
    if (stored && address_) {
        return mapped_array(file_->mapping(), *address_, shape_, strides_of(shape_, element_size),
                            element_size);
    }
    const Shape chunk =
        chunk_.empty() ? tile_for(shape_, {}, element_size / 8 + 1, BlockOrder::rows) : chunk_;
    const std::size_t size = cells_in(chunk) * element_size;
    const auto self = shared_from_this();
    const Lazy<std::vector<std::byte>> fill([self, type] { return self->fill_element(type); });
    const Lazy<Values> unwritten([fill, size] { return constant_chunk(fill(), size); });
    const auto load = [=, this](const Shape& start) {
        try {
            // Beyond the extent a stored chunk may hold anything.
            bool direct = stored && self->direct_;
            for (std::size_t axis = 0; axis < start.size(); ++axis) {
                direct = direct && std::min(start[axis] + chunk[axis], shape_[axis]) <= extent_[axis];
            }
            if (direct) {
                const std::optional<Values> found = direct_chunk(start, type, size);
                return found ? *found : unwritten();
            }
            const ValuesBuffer out = byte_buffer(size);
            fill_with(fill(), out.data);
            library_read({start, chunk}, type, out.data.data());
            return out.values;
        } catch (const Error& error) {
            fail_reading(error);
        }
    };
    return chunked_array(shape_, chunk, element_size, load);
}

void Hdf5Storage::with_elements(const Box& box, hid_t type,
                                const std::function<void(const std::byte*)>& use) const {
    auto lock = enter_hdf5();
    std::vector<std::byte> elements(box.cells() * H5Tget_size(type));
    const std::shared_ptr<void> reclaim(nullptr, [&](void* /*nothing*/) {
        const auto again = enter_hdf5();
        const hsize_t count = box.cells();
        H5Dvlen_reclaim(type, Hdf5Handle(H5Screate_simple(1, &count, nullptr)), H5P_DEFAULT, elements.data());
    });
    try {
        library_read(box, type, elements.data());
    } catch (const Error& error) {
        std::ranges::fill(elements, std::byte{});  // Half-converted elements are not pointers to free.
        fail_reading(error);
    }
    lock.unlock();
    use(elements.data());
}

}  // namespace terascope::transport
