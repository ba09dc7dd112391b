#include "mining/executor/memo.hpp"

namespace terascope::mining {

std::optional<std::string> Memo::find(const std::string& key) const {
    const std::scoped_lock lock(mutex_);
    const auto found = entries_.find(key);
    return found == entries_.end() ? std::nullopt : std::optional(found->second);
}

void Memo::keep(std::string key, std::string value) {
    const auto size_of = [](Entries::iterator entry) { return entry->first.size() + entry->second.size(); };
    const std::scoped_lock lock(mutex_);
    if (const auto [entry, added] = entries_.emplace(std::move(key), std::move(value)); added) {
        by_age_.push_back(entry);
        bytes_ += size_of(entry);
    }
    for (; bytes_ > capacity_; by_age_.pop_front()) {
        bytes_ -= size_of(by_age_.front());
        entries_.erase(by_age_.front());
    }
}

void Memo::clear() {
    const std::scoped_lock lock(mutex_);
    entries_.clear();
    by_age_.clear();
    bytes_ = 0;
}

}  // namespace terascope::mining
