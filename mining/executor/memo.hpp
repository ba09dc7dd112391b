#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace terascope::mining {

/// Encoded results that later queries can reuse. When it is full the oldest go. Thread-safe.
class Memo {
public:
    explicit Memo(std::uint64_t capacity_bytes) noexcept : capacity_(capacity_bytes) {}

    [[nodiscard]] std::optional<std::string> find(const std::string& key) const;
    void keep(std::string key, std::string value);
    void clear();

private:
    using Entries = std::map<std::string, std::string>;

    std::uint64_t capacity_;
    std::uint64_t bytes_ = 0;
    mutable std::mutex mutex_;
    Entries entries_;
    std::deque<Entries::iterator> by_age_;
};

}  // namespace terascope::mining
