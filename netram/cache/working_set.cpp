#include "netram/cache/working_set.hpp"

#include <utility>

namespace terascope::netram {

PinnedPage WorkingSet::pin(const transport::Source& source, const PageKey& key, Reuse reuse) {
    std::shared_ptr<Frame> frame;
    {
        const std::scoped_lock lock(mutex_);
        auto& slot = frames_[key];
        if (slot) {
            slot->used_again = true;
        } else {
            slot = std::make_shared<Frame>();
        }
        frame = slot;
    }
    const std::scoped_lock loading(frame->loading);
    if (!frame->values.decoding) {
        frame->values = source.read(key.column, key.block);
        const std::scoped_lock lock(mutex_);
        const auto slot = frames_.find(key);
        const bool still_wanted = slot != frames_.end() && slot->second == frame;
        if (still_wanted && reuse == Reuse::likely &&
            frame->values.origin == transport::Values::Origin::loaded) {
            resident_ += queue_.emplace_back(key, frame->values.size_bytes()).second;
            make_room();
        } else if (still_wanted) {
            frames_.erase(slot);
        }
    }
    return PinnedPage({frame, &frame->values});
}

void WorkingSet::make_room() {
    // Twice round is enough to use up every second chance.
    for (std::size_t steps = 2 * queue_.size(); resident_ > capacity_ && steps > 0; --steps) {
        const auto [key, bytes] = queue_.front();
        const auto slot = frames_.find(key);
        if (std::exchange(slot->second->used_again, false) || slot->second.use_count() > 1) {
            queue_.splice(queue_.end(), queue_, queue_.begin());
        } else {
            frames_.erase(slot);
            queue_.pop_front();
            resident_ -= bytes;
        }
    }
}

void WorkingSet::drop(std::uint64_t source) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(frames_, [&](const auto& slot) { return slot.first.source == source; });
    queue_.remove_if([&](const auto& entry) {
        resident_ -= entry.first.source == source ? entry.second : 0;
        return entry.first.source == source;
    });
}

std::uint64_t WorkingSet::resident_bytes() const {
    const std::scoped_lock lock(mutex_);
    return resident_;
}

}  // namespace terascope::netram
