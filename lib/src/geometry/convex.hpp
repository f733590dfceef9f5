#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "geometry/frame.hpp"
#include "geometry/polygon.hpp"

namespace plumb {

/// A convex figure of the plan between two heights, which may be equal.
struct Prism {
    Quad base;
    Interval heights;
};

inline Bounds bounds_of(const Prism& prism) {
    return at_heights(rect_of(prism.base), prism.heights.low, prism.heights.high);
}

/// The one kind of piece that all tests are written for: a box, a prism or a triangle.
/// Its directions are not of unit length, and some may be zero.
class Convex {
public:
    using Edge = std::array<std::uint8_t, 2>;

    /// The faces of a box or a prism, as its corners: -Y, +Y, and then, for a box, -Z, +X, +Z and -X.
    static constexpr std::array<std::array<std::uint32_t, 4>, 6> faces{
        {{0, 1, 2, 3}, {7, 6, 5, 4}, {0, 4, 5, 1}, {1, 5, 6, 2}, {2, 6, 7, 3}, {3, 7, 4, 0}}};

    /// A box around `frame.origin`, `half` along each of the frame's axes.
    Convex(const Frame& frame, const Vec3& half);
    Convex(const Prism& prism, const Vec3& offset);
    Convex(const Vec3& a, const Vec3& b, const Vec3& c);

    [[nodiscard]] bool is_triangle() const { return corner_count_ == 3; }
    /// A box or a prism has its bottom four first, in order around it, and then those above them.
    [[nodiscard]] std::span<const Vec3> corners() const { return {corners_.data(), corner_count_}; }
    /// The piece is what lies within its own `projection` on each of these. A triangle's own normal comes
    /// first.
    [[nodiscard]] std::span<const Vec3> normals() const { return {normals_.data(), normal_count_}; }
    [[nodiscard]] std::span<const Vec3> edge_directions() const {
        return {directions_.data(), direction_count_};
    }
    /// As pairs of corners.
    [[nodiscard]] std::span<const Edge> edges() const;

    /// The range of `dot(corner, axis)`.
    [[nodiscard]] Interval projection(const Vec3& axis) const {
        Interval range = nowhere;
        for (const Vec3& corner : corners()) {
            const double at = glm::dot(corner, axis);
            range = {std::min(range.low, at), std::max(range.high, at)};
        }
        return range;
    }
    [[nodiscard]] Bounds bounds() const;
    [[nodiscard]] Convex moved(const Vec3& by) const;
    /// The mean of the corners.
    [[nodiscard]] Vec3 middle() const;
    /// How far inside `point` is; negative outside. Nothing is inside a flat piece.
    [[nodiscard]] double inset_of(const Vec3& point) const;

private:
    std::array<Vec3, 8> corners_;
    std::array<Vec3, 5> normals_;
    std::array<Vec3, 5> directions_;
    std::uint8_t corner_count_ = 8;
    std::uint8_t normal_count_ = 3;
    std::uint8_t direction_count_ = 3;
};

/// Whether a direction is too short to be one.
inline bool is_null(const Vec3& direction) {
    return glm::dot(direction, direction) < 1e-60;
}

}  // namespace plumb
