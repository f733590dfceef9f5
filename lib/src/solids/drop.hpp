#pragma once

#include <vector>

#include "solids/solid.hpp"

/// What one solid meets of another on its way straight down.
namespace plumb {

struct Landing {
    double gap = infinity;
    double sunk = 0;           ///< How far it is into what it lands on; the gap is then 0.
    bool is_sideways = false;  ///< It is stuck in the side of something that reaches lower than it does.
};

struct DropRange {
    double most = infinity;
    double near_enough = 0;  ///< A landing within this ends the search, though a nearer one may exist.
};

/// Where `a` lands on `b`, if it does within the range. What only touches its side or its top is not landed
/// on.
std::optional<Landing> drop_onto(const Solid& a, const Solid& b, const DropRange& range, double tolerance);

/// A ball whose lowest point is at the middle of a solid's underside. With radius 0 it is a ray.
struct Probe {
    Vec3 foot{0};
    double radius = 0;
};

/// Where the probe of `a` lands on `b`. If the probe starts within `b`, the shape of `a` decides.
std::optional<Landing> drop_onto(const Probe& probe, const Solid& a, const Solid& b, const DropRange& range,
                                 double tolerance);

/// The height of the highest point of a solid over or under a point of the plan, if it has one there.
std::optional<double> top_at(const Solid& solid, const Vec2& point);

/// How far `a` must rise to rest on top of `b`, if it would then be over it.
std::optional<double> rise_onto(const Solid& a, const Solid& b, double tolerance);

/// Appends the corners, in the plan, of where `a` would press on `b` after a small `push`.
void add_contacts(const Solid& a, const Solid& b, const Vec3& push, std::vector<Vec2>& contacts);
/// The same for where `b` is within `reach` of `a`, in any direction.
void add_side_contacts(const Solid& a, const Solid& b, double reach, std::vector<Vec2>& contacts);

}  // namespace plumb
