#pragma once

#include <memory>
#include <plumb/world.hpp>
#include <unordered_map>

#include "base/hash_slots.hpp"
#include "base/lazy.hpp"
#include "index/block_grid.hpp"
#include "index/hash_grid.hpp"
#include "index/region.hpp"
#include "index/wall_intervals.hpp"
#include "solids/solid.hpp"
#include "world/store/batch_cache.hpp"
#include "world/store/below_cache.hpp"
#include "world/store/body.hpp"
#include "world/store/plan_index.hpp"

namespace plumb {

struct PlacedLevel {
    double plane = 0;  ///< World Y.
    std::optional<double> ground;
    HashGrid slabs;  ///< By their outlines.
};

/// A rotation's third axis follows from the others, so it is not kept.
struct PlacedItem {
    PlacedItem() = default;
    PlacedItem(const Frame& frame, const MeshShape* shape)
        : origin(frame.origin), x_axis(frame.axes[0]), y_axis(frame.axes[1]), mesh(shape) {}

    /// Without its scale, as its children see it.
    [[nodiscard]] Frame frame() const { return {origin, {x_axis, y_axis, glm::cross(x_axis, y_axis)}}; }

    Vec3 origin{0};
    Vec3 x_axis{1, 0, 0};
    Vec3 y_axis{0, 1, 0};
    const MeshShape* mesh = nullptr;
};

struct PlacedWall {
    double top = 0;  ///< Above the level's plane.
    PrismSet solid;
    std::vector<PrismSet> panels;              ///< One for each opening.
    std::unique_ptr<WallIntervals> intervals;  ///< Its openings and attached items; null until it has any.
};

struct SharedMesh {
    std::shared_ptr<const MeshShape> shape;
    std::size_t items = 0;
    std::size_t colliders = 0;

    [[nodiscard]] std::size_t users(Purpose purpose) const {
        return purpose == Purpose::collider ? colliders : items;
    }
};

/// Everything that a `World` knows.
///
/// The scene's lists keep their slots for good, and a removed object leaves a blank one for the next to take.
/// The lists of placed things here run parallel to them. Colliders are kept in the list of items, after
/// those.
struct WorldState {
    Scene scene;
    IndexOptions index_options;

    std::vector<PlacedLevel> levels;
    LargeVector<PlacedItem> items;
    LargeVector<PlacedWall> walls;
    LargeVector<Region> slabs;
    std::vector<Region> ceilings;
    std::vector<BlockGrid> grids;
    std::unordered_map<const Mesh*, SharedMesh> meshes;

    LargeVector<Body> bodies;
    std::vector<BodyId> free_bodies;
    std::array<std::vector<std::uint32_t>, role_count> free_slots;
    /// By body: when it was added. Empty until one takes a free place, since till then their numbers tell.
    std::vector<std::uint64_t> sequences;
    std::uint64_t next_sequence = 0;
    HashSlots bodies_by_id;

    /// Every object that has a solid, around both its drawn shape and its support. A grid of blocks is one
    /// entry.
    BoxTree tree;
    BoxTree collider_tree;  ///< The static colliders. No edit changes them.
    HashSlots colliders_by_id;
    Lazy<PlanIndex> plan_index;             ///< Only placement and edits need it.
    Lazy<std::vector<HashGrid>> wall_ends;  ///< By level: each wall twice, as points.
    mutable BelowCache below_cache{tree};
    mutable BatchCache batch_cache;
    mutable BatchCache collider_batch_cache;

    [[nodiscard]] const BoxTree& tree_for(Purpose purpose) const {
        return purpose == Purpose::collider ? collider_tree : tree;
    }
    [[nodiscard]] BatchCache& batch_cache_for(Purpose purpose) const {
        return purpose == Purpose::collider ? collider_batch_cache : batch_cache;
    }

    [[nodiscard]] const Object& object(BodyId body) const;
    [[nodiscard]] const Item& item(BodyId body) const { return scene.items[bodies[body].slot]; }
    [[nodiscard]] const Wall& wall(BodyId body) const { return scene.walls[bodies[body].slot]; }
    [[nodiscard]] const Opening& opening(BodyId body) const {
        return wall(bodies[body].parent).openings[bodies[body].slot];
    }
    [[nodiscard]] const BlockGrid& grid(BodyId body) const { return grids[bodies[body].slot]; }
    /// World Y of a wall's base.
    [[nodiscard]] double base_of(BodyId wall) const {
        return levels[bodies[wall].level].plane + bodies[wall].elevation;
    }
    [[nodiscard]] double height_of(BodyId wall) const {
        return walls[bodies[wall].slot].top - bodies[wall].elevation;
    }

    /// `no_body` if there is none.
    [[nodiscard]] BodyId find_body(std::string_view id, Purpose purpose = Purpose::drawn) const;
    /// Whether `ancestor` is `body` or above it, in time logarithmic in the depth.
    [[nodiscard]] bool descends_from(BodyId body, BodyId ancestor) const;
    /// `body` and all that descends from it, each after its parent.
    [[nodiscard]] std::vector<BodyId> family_of(BodyId body) const;
    /// The bodies of one role as a saved scene would list them: by level, and then oldest first.
    [[nodiscard]] std::vector<BodyId> listed(Role role) const;
};

inline std::uint64_t id_hash(std::string_view id) {
    return std::hash<std::string_view>()(id);
}

}  // namespace plumb
