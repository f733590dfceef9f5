#include "world/assembly/vetting.hpp"

#include <fmt/format.h>

#include "base/limits.hpp"
#include "scene/names.hpp"
#include "scene/pose.hpp"

namespace plumb {

Fault mesh_fault(const WorldState& world, const Item& item) {
    if (!item.mesh) return std::nullopt;
    Bounds bounds;
    if (const auto known = world.meshes.find(item.mesh.get()); known != world.meshes.end()) {
        bounds = known->second.shape->bounds();
    } else {
        if (Fault fault = fault_in(*item.mesh)) return fault;
        for (const Vec3& vertex : item.mesh->geometry.vertices) extend(bounds, vertex);
    }
    const Bounds own = own_bounds(item, bounds);
    if (largest(glm::max(-own.min, own.max)) > limits::coordinate)
        return "has a mesh that its scale takes past the limit of 1e9 m";
    return std::nullopt;
}

Fault parent_fault(const WorldState& world, const Item& item, BodyId parent) {
    if (item.parent.empty()) return std::nullopt;
    if (parent == no_body) return fmt::format("has parent \"{}\", which is not in the scene", item.parent);
    const Body& host = world.bodies[parent];
    if (host.role != Role::item && host.role != Role::wall && host.role != Role::ceiling) {
        return fmt::format("has the {} {} as its parent, which must be an item, a wall or a ceiling",
                           name_of(host.kind), item.parent);
    }
    const bool wants_ceiling = item.attach_to == Attachment::ceiling;
    if (item.attach_to == Attachment::none || host.role == (wants_ceiling ? Role::ceiling : Role::wall))
        return std::nullopt;
    return fmt::format("has attachTo \"{}\", but its parent {} is not a {}", name_of(item.attach_to),
                       item.parent, wants_ceiling ? "ceiling" : "wall");
}

}  // namespace plumb
