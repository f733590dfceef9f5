#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <plumb/geometry.hpp>

/// Four floats at a time, which every processor can do: one for each axis, and one to spare.
namespace plumb {

using Float4 [[gnu::vector_size(16)]] = float;
using Int4 [[gnu::vector_size(16)]] = std::int32_t;

inline constexpr Int4 first_three{-1, -1, -1, 0};

inline Float4 all_four(float value) {
    return Float4{value, value, value, value};
}
inline Float4 to_floats(const Vec3& v) {
    return Float4{static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z), 0};
}
inline Float4 lower(Float4 a, Float4 b) {
    return a < b ? a : b;
}
inline Float4 higher(Float4 a, Float4 b) {
    return a > b ? a : b;
}
inline Float4 magnitudes(Float4 v) {
    return std::bit_cast<Float4>(std::bit_cast<Int4>(v) & 0x7fffffff);
}
/// These two take no branch, as those of glm may.
inline Vec3 magnitudes(const Vec3& v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}
inline double largest_part(const Vec3& v) {
    return std::max(std::max(v.x, v.y), v.z);
}
/// In every lane.
inline Float4 largest_of(Float4 v) {
    const Float4 pairs = higher(v, Float4{v[1], v[0], v[3], v[2]});
    return higher(pairs, Float4{pairs[2], pairs[3], pairs[0], pairs[1]});
}

}  // namespace plumb
