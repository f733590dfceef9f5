#include "world/assembly/bodies.hpp"

#include <cassert>
#include <numeric>

#include "world/store/shape_cache.hpp"

namespace plumb {

BodyId new_body(WorldState& world, Role role, Kind kind, std::uint32_t slot, std::uint32_t level) {
    const Body made{.role = role, .kind = kind, .slot = slot, .level = level};
    const std::uint64_t sequence = world.next_sequence++;
    if (world.free_bodies.empty()) {
        world.bodies.push_back(made);
        if (!world.sequences.empty()) world.sequences.push_back(sequence);
        return static_cast<BodyId>(world.bodies.size() - 1);
    }
    if (world.sequences.empty()) {
        world.sequences.resize(world.bodies.size());
        std::iota(world.sequences.begin(), world.sequences.end(), 0);
    }
    const BodyId body = world.free_bodies.back();
    world.free_bodies.pop_back();
    world.bodies[body] = made;
    world.sequences[body] = sequence;
    return body;
}

void free_body(WorldState& world, BodyId body) {
    assert(world.bodies[body].role != Role::free && !world.tree.holds(body));
    assert(world.bodies[body].parent == no_body && world.bodies[body].first_child == no_body);
    world.bodies[body] = {};
    world.free_bodies.push_back(body);
}

void acquire_mesh(WorldState& world, std::uint32_t item_slot, ShapeCache* shapes, Role role) {
    const std::shared_ptr<const Mesh>& mesh = world.scene.items[item_slot].mesh;
    if (!mesh) return;
    SharedMesh& shared = world.meshes[mesh.get()];
    if (!shared.shape)
        shared.shape = shapes != nullptr ? shapes->shape_of(mesh, world.index_options)
                                         : std::make_shared<const MeshShape>(mesh, world.index_options);
    ++(role == Role::collider ? shared.colliders : shared.items);
    world.items[item_slot].mesh = shared.shape.get();
}

void release_mesh(WorldState& world, std::uint32_t item_slot) {
    if (std::exchange(world.items[item_slot].mesh, nullptr) == nullptr) return;
    const auto shared = world.meshes.find(world.scene.items[item_slot].mesh.get());
    assert(shared != world.meshes.end() && shared->second.items > 0);
    if (--shared->second.items + shared->second.colliders == 0) world.meshes.erase(shared);
}

}  // namespace plumb
