#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "transport/table/values.hpp"

namespace terascope::transport::text {

/// Room for what a reader keeps: memory while all the Stores of this process hold less than
/// `budget` together, and mapped temporary files after that. Safe to use from several threads.
class Store : public std::enable_shared_from_this<Store> {
public:
    explicit Store(std::uint64_t budget) : budget_(budget) {}
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;
    ~Store();

    /// Zeros, which last as long as the Store. Throws Error if the disk is full.
    template <typename Value>
    [[nodiscard]] std::span<Value> allocate(std::size_t count) {
        return {reinterpret_cast<Value*>(allocate_bytes(count * sizeof(Value))), count};
    }

    /// If these bytes are in a file, takes them out of the process's memory until they are next used.
    void release(std::span<const std::byte> bytes) const noexcept;

    /// Values over bytes of this Store, which are released after use.
    [[nodiscard]] Values lend(const std::byte* data, std::size_t rows,
                              std::shared_ptr<const Decoding> decoding) const;

    [[nodiscard]] bool spilled() const;

private:
    std::byte* allocate_bytes(std::size_t size);
    std::span<std::byte> new_segment(std::size_t size);

    std::uint64_t budget_;
    mutable std::mutex mutex_;
    std::vector<std::span<std::byte>> in_memory_;
    std::vector<std::span<std::byte>> in_files_;
    std::span<std::byte> unused_;
    std::size_t total_ = 0;
};

}  // namespace terascope::transport::text
