#pragma once

#include "transport/hdf5/filters.hpp"
#include "transport/hdf5/node.hpp"

namespace terascope::transport {

/// Where and how the elements of one dataset are stored. Safe to use from several threads.
class Hdf5Storage : public std::enable_shared_from_this<Hdf5Storage> {
public:
    /// `shape` is the dataset's or, where NetCDF's dimensions have outgrown it, larger.
    Hdf5Storage(const Hdf5Node& dataset, Shape shape);

    /// Why the values cannot be read; empty if they can.
    [[nodiscard]] const std::string& obstacle() const noexcept { return obstacle_; }
    [[nodiscard]] const Shape& chunk() const noexcept { return chunk_; }

    /// The elements as `type`. If that is how they are `stored`, they are mapped, or inflated outside
    /// the library's lock, wherever the layout allows.
    [[nodiscard]] std::shared_ptr<const Array> array(const Hdf5Handle& type, bool stored) const;

    /// Calls `use` with the elements of `box` as `type`, whose variable-length parts live that long.
    void with_elements(const Box& box, hid_t type, const std::function<void(const std::byte*)>& use) const;

private:
    void read_filters(hid_t creation);
    void library_read(const Box& box, hid_t type, std::byte* out) const;
    [[nodiscard]] std::vector<std::byte> fill_element(hid_t type) const;
    /// Empty if the chunk was never written.
    [[nodiscard]] std::optional<Values> direct_chunk(const Shape& start, hid_t type, std::size_t size) const;
    [[noreturn]] void fail_reading(const std::exception& cause) const;

    std::shared_ptr<const Hdf5File> file_;
    std::string path_;
    Shape extent_;
    Shape shape_;
    Shape chunk_;
    std::vector<Hdf5Filter> filters_;
    std::optional<std::uint64_t> address_;  ///< Of contiguous elements.
    bool direct_ = false;                   ///< Chunks can be taken as they are stored.
    bool addressed_ = false;                ///< It is cheaper to ask where a chunk is than for a copy.
    std::string obstacle_;
};

}  // namespace terascope::transport
