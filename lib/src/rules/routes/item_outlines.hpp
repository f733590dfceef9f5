#pragma once

#include <map>
#include <mutex>

#include "base/lazy.hpp"
#include "world/queries/objects.hpp"

namespace plumb::routes {

/// The corners, in the plan, of the part of a solid that lies between two heights.
Ring corners_between(const Solid& solid, const Interval& band);

/// What each mesh takes up of the plan. One may reach into many rooms, so it is traced once, by any thread.
class MeshOutlines {
public:
    explicit MeshOutlines(const WorldState& world) : world_(world) {}

    /// Convex figures that cover the part of an item between two heights.
    [[nodiscard]] const std::vector<Ring>& of(BodyId item, const Interval& band) const;

private:
    const WorldState& world_;
    mutable std::mutex mutex_;
    mutable std::map<std::tuple<BodyId, double, double>, Lazy<std::vector<Ring>>> known_;
};

}  // namespace plumb::routes
