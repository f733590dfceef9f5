#pragma once

#include <utility>

#include "world/store/below_cache.hpp"

namespace plumb {

/// The spaces that an edit changes, on their way to the cache. Those that touch are joined, so that moving a
/// pile costs the cache two searches.
class PendingChanges {
public:
    explicit PendingChanges(BelowCache& cache) : cache_(cache) {}

    /// Where something was and where it now is. Either may be empty.
    void add(const Bounds& before, const Bounds& after) {
        join(left_, before);
        join(entered_, after);
    }

    void flush() {
        if (meet(left_, entered_)) join(entered_, std::exchange(left_, {}));
        flush(left_);
        flush(entered_);
    }

private:
    void join(Bounds& pending, const Bounds& change) {
        if (is_empty(change)) return;
        if (!meet(pending, change)) flush(pending);
        pending = merged(pending, change);
    }

    void flush(Bounds& pending) {
        if (!is_empty(pending)) cache_.forget_near(std::exchange(pending, {}));
    }

    BelowCache& cache_;
    Bounds left_;
    Bounds entered_;
};

}  // namespace plumb
