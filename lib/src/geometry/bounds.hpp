#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <plumb/geometry.hpp>

/// Boxes along the axes, in space and in the plan.
namespace plumb {

inline Vec2 in_plan(const Vec3& point) {
    return {point.x, point.z};
}
inline Vec3 at_height(const Vec2& point, double y) {
    return {point.x, y, point.y};
}
inline double largest(const Vec3& v) {
    return std::max({v.x, v.y, v.z});
}
inline double smallest(const Vec3& v) {
    return std::min({v.x, v.y, v.z});
}

inline bool is_empty(const Bounds& box) {
    return box.min.x > box.max.x;
}
inline Vec3 middle_of(const Bounds& box) {
    return (box.min + box.max) * 0.5;
}
inline Vec3 size_of(const Bounds& box) {
    return box.max - box.min;
}
inline void extend(Bounds& box, const Vec3& point) {
    box.min = glm::min(box.min, point);
    box.max = glm::max(box.max, point);
}
inline Bounds merged(const Bounds& a, const Bounds& b) {
    return {glm::min(a.min, b.min), glm::max(a.max, b.max)};
}
inline Bounds common_part(const Bounds& a, const Bounds& b) {
    return {glm::max(a.min, b.min), glm::min(a.max, b.max)};
}
inline Bounds grown(const Bounds& box, double by) {
    return {box.min - by, box.max + by};
}
inline Bounds moved(const Bounds& box, const Vec3& by) {
    return {box.min + by, box.max + by};
}
/// Touching counts.
inline bool meet(const Bounds& a, const Bounds& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

/// The shortest move along an axis that parts two boxes; negative if they are apart. What they hold overlaps
/// no deeper.
inline double depth_of(const Bounds& a, const Bounds& b) {
    return smallest(glm::min(a.max - b.min, b.max - a.min));
}

/// A rectangle along the axes. The default one is empty.
struct Rect {
    Vec2 min{infinity};
    Vec2 max{-infinity};
};

inline Rect in_plan(const Bounds& box) {
    return {in_plan(box.min), in_plan(box.max)};
}
inline Bounds at_heights(const Rect& rect, double bottom, double top) {
    return {at_height(rect.min, bottom), at_height(rect.max, top)};
}
inline void extend(Rect& rect, const Vec2& point) {
    rect.min = glm::min(rect.min, point);
    rect.max = glm::max(rect.max, point);
}
inline Rect merged(const Rect& a, const Rect& b) {
    return {glm::min(a.min, b.min), glm::max(a.max, b.max)};
}
inline Rect grown(const Rect& rect, double by) {
    return {rect.min - by, rect.max + by};
}
inline bool meet(const Rect& a, const Rect& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

}  // namespace plumb
