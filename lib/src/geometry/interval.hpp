#pragma once

#include <algorithm>
#include <plumb/geometry.hpp>
#include <vector>

namespace plumb {

/// A stretch of a line, both ends included.
struct Interval {
    double low = -infinity;
    double high = infinity;

    [[nodiscard]] bool empty() const { return low > high; }
    [[nodiscard]] double length() const { return high - low; }
};

inline constexpr Interval nowhere{infinity, -infinity};

inline Interval common_part(const Interval& a, const Interval& b) {
    return {std::max(a.low, b.low), std::min(a.high, b.high)};
}

/// The shortest move that parts two intervals; negative by the distance between them if they are apart.
inline double depth_of(const Interval& a, const Interval& b) {
    return std::min(a.high - b.low, b.high - a.low);
}

/// When a point that starts at `start` and moves at `speed` is within `range`.
inline Interval time_within(const Interval& range, double start, double speed) {
    if (speed == 0) return start >= range.low && start <= range.high ? Interval{} : nowhere;
    const double first = (range.low - start) / speed;
    const double second = (range.high - start) / speed;
    return {std::min(first, second), std::max(first, second)};
}

/// Sorts the intervals, and joins those no more than `gap` apart.
inline void join_intervals(std::vector<Interval>& intervals, double gap) {
    std::sort(intervals.begin(), intervals.end(),
              [](const Interval& a, const Interval& b) { return a.low < b.low; });
    std::size_t kept = 0;
    for (const Interval& next : intervals) {
        if (kept > 0 && next.low <= intervals[kept - 1].high + gap) {
            intervals[kept - 1].high = std::max(intervals[kept - 1].high, next.high);
        } else {
            intervals[kept++] = next;
        }
    }
    intervals.resize(kept);
}

inline double total_length(const std::vector<Interval>& intervals) {
    double total = 0;
    for (const Interval& interval : intervals) total += interval.length();
    return total;
}

/// When a point that starts at `start` and moves at `velocity` is within `box`.
inline Interval time_within(const Bounds& box, const Vec3& start, const Vec3& velocity) {
    Interval time;
    for (int axis = 0; axis < 3; ++axis) {
        time = common_part(time, time_within({box.min[axis], box.max[axis]}, start[axis], velocity[axis]));
    }
    return time;
}

}  // namespace plumb
