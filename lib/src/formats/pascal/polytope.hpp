#pragma once

#include <span>
#include <vector>

#include "geometry/frame.hpp"

namespace plumb::pascal {

/// The points whose `dot` with `normal`, a unit vector, is at most `reach`.
struct HalfSpace {
    Vec3 normal;
    double reach;

    [[nodiscard]] HalfSpace other_side() const { return {-normal, -reach}; }
    /// This one, given in `frame`, which only turns and moves.
    [[nodiscard]] HalfSpace placed(const Frame& frame) const {
        const Vec3 turned = frame.axes * normal;
        return {turned, reach + glm::dot(turned, frame.origin)};
    }
};

/// What lies behind the plane through `point` that faces `outward`.
HalfSpace behind(const Vec3& point, const Vec3& outward);

/// A convex space: what its half-spaces have in common.
using ConvexSpace = std::vector<HalfSpace>;

/// A convex solid as its faces, each wound outward. It has none if it is empty.
class Polytope {
public:
    using Face = std::vector<Vec3>;

    explicit Polytope(const Bounds& box);

    [[nodiscard]] const std::vector<Face>& faces() const { return faces_; }
    /// Keeps what is in `half` (Sutherland and Hodgman, face by face).
    void clip(const HalfSpace& half);
    void clip(const ConvexSpace& space);

private:
    std::vector<Face> faces_;
};

/// Takes `hollow` out of each of `pieces`, and leaves the rest as convex pieces.
void carve(std::vector<Polytope>& pieces, const ConvexSpace& hollow);

}  // namespace plumb::pascal
