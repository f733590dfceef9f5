#pragma once

#include <atomic>
#include <memory>
#include <mutex>

namespace plumb {

/// A value that the first thread to need it makes, while any others wait. If making it throws, the next tries
/// again.
template <class Value>
class Lazy {
public:
    /// `make` returns a `std::unique_ptr<Value>`.
    template <class Make>
    Value& get(const Make& make) const {
        if (!is_ready_.load(std::memory_order_acquire)) {
            const std::lock_guard lock(making_);
            if (!value_) value_ = make();
            is_ready_.store(true, std::memory_order_release);
        }
        return *value_;
    }

    /// Frees the value until it is next asked for. No other thread may be using it.
    void reset() {
        is_ready_ = false;
        value_.reset();
    }

private:
    mutable std::mutex making_;
    mutable std::atomic<bool> is_ready_{false};
    mutable std::unique_ptr<Value> value_;
};

}  // namespace plumb
