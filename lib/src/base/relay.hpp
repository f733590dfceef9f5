#pragma once

#include <array>
#include <condition_variable>
#include <cstddef>
#include <future>
#include <mutex>
#include <system_error>
#include <utility>

#include "base/function_ref.hpp"
#include "base/parallel.hpp"

namespace plumb {

/// A short queue of batches from one thread to one other. It hands used batches back, for their memory.
template <class Batch>
class BatchQueue {
public:
    /// Waits for room. False if the queue is closed.
    bool push(Batch& batch) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return is_closed_ || pushed_ - popped_ < ring_.size(); });
        if (!is_closed_) std::swap(batch, ring_[pushed_++ % ring_.size()]);
        changed_.notify_one();
        return !is_closed_;
    }

    /// Waits for a batch. False if the queue is closed and empty.
    bool pop(Batch& batch) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return is_closed_ || popped_ < pushed_; });
        if (popped_ == pushed_) return false;
        std::swap(batch, ring_[popped_++ % ring_.size()]);
        changed_.notify_one();
        return true;
    }

    /// Closes the queue when it goes out of scope.
    struct Closer {
        BatchQueue& queue;
        ~Closer() {
            const std::lock_guard lock(queue.mutex_);
            queue.is_closed_ = true;
            queue.changed_.notify_one();
        }
    };

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::array<Batch, 16> ring_;
    std::size_t pushed_ = 0;
    std::size_t popped_ = 0;
    bool is_closed_ = false;
};

/// Sends on the batch being made, and leaves a used one in its place. False if no more are wanted.
using PassBatch = FunctionRef<bool()>;

/// Calls `make`, which fills `batch` and passes it on whenever it is full, and calls `use` on each batch in
/// order, the unfinished last one too. An exception from either reaches the caller.
///
/// If the work `is_long` and a thread is spare, `make` runs on that. `use` stays on the caller's thread,
/// whose later allocations can then reuse what it frees.
template <class Batch, class Use>
void relay(Batch& batch, bool is_long, FunctionRef<void(PassBatch)> make, const Use& use) {
    if (is_long && has_a_spare_thread()) {
        BatchQueue<Batch> queue;
        std::future<void> maker;
        const typename BatchQueue<Batch>::Closer stops_the_maker{queue};
        try {
            maker = std::async(std::launch::async, [&] {
                const typename BatchQueue<Batch>::Closer ends_the_batches{queue};
                make([&] { return queue.push(batch); });
            });
        } catch (const std::system_error&) {
            return relay(batch, false, make, use);
        }
        for (Batch full; queue.pop(full);) use(full);
        maker.get();
    } else {
        make([&] {
            use(batch);
            return true;
        });
    }
    use(batch);
}

}  // namespace plumb
