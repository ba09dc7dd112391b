#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>

namespace terascope::transport {

/// A value that is made on first use, by one thread. Copies share it.
template <typename Value>
class Lazy {
public:
    explicit Lazy(std::function<Value()> make) : state_(std::make_shared<State>()) {
        state_->make = std::move(make);
    }

    const Value& operator()() const {
        const std::scoped_lock lock(state_->mutex);
        if (!state_->value) {
            state_->value.emplace(state_->make());
        }
        return *state_->value;
    }

private:
    struct State {
        std::mutex mutex;
        std::function<Value()> make;
        std::optional<Value> value;
    };
    std::shared_ptr<State> state_;
};

}  // namespace terascope::transport
