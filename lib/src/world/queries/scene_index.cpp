#include "world/queries/scene_index.hpp"

#include <glm/matrix.hpp>
#include <unordered_set>

#include "base/limits.hpp"
#include "geometry/tolerances.hpp"
#include "scene/names.hpp"
#include "world/store/placed_solid.hpp"

namespace plumb {
namespace {

/// What the copies of shared meshes may add to the index, at about 60 bytes each.
constexpr std::uint64_t most_repeated_triangles = 400'000;

/// The meshes whose triangles go into the tree: all that are used once, and then those whose copies cost
/// least.
std::unordered_set<const MeshShape*> meshes_to_spread(const WorldState& world, Purpose purpose) {
    if (world.index_options.kind == IndexKind::grid) return {};
    std::vector<std::pair<std::uint64_t, const MeshShape*>> by_cost;
    for (const auto& [mesh, shared] : world.meshes) {
        if (shared.users(purpose) > 0)
            by_cost.emplace_back((shared.users(purpose) - 1) * mesh->geometry.triangles.size(),
                                 shared.shape.get());
    }
    std::sort(by_cost.begin(), by_cost.end());
    std::unordered_set<const MeshShape*> chosen;
    std::uint64_t repeated = 0;
    std::uint64_t own = 0;
    for (const auto& [cost, shape] : by_cost) {
        repeated += cost;
        own += shape->geometry().triangles.size();
        if (repeated > most_repeated_triangles || own > limits::triangles) break;
        chosen.insert(shape);
    }
    return chosen;
}

double most_stretch(const Mat3& axes) {
    return largest(absolute(axes) * Vec3(1));
}

class SceneIndexBuilder {
public:
    SceneIndexBuilder(const WorldState& world, Purpose purpose, SceneIndex& index)
        : world_(world),
          bodies_(world.tree_for(purpose)),
          index_(index),
          to_spread_(meshes_to_spread(world, purpose)) {}

    void build() {
        index_.instances.reserve(world_.bodies.size());
        index_.pieces.reserve(world_.bodies.size());
        for (BodyId body = 0; body < world_.bodies.size(); ++body) {
            if (bodies_.holds(body)) add(body);
        }
        mesh_index::SceneTree& tree = index_.tree;
        if (is_empty(tree.bounds)) return;
        const auto corners = [&](std::uint32_t part) {
            const SceneIndex::Triangle& triangle = index_.triangles[part];
            const SceneIndex::Placement& placement = index_.placements[triangle.placement];
            mesh_index::Corners placed = placement.corners_of(triangle.vertices);
            for (Vec3& corner : placed) corner = placement.frame.point(corner);
            return placed;
        };
        tree.tree = mesh_index::build_wide_tree(
            {static_cast<std::uint32_t>(index_.triangles.size()), corners, boxes_, tree.bounds});
        // A mesh's slack grows with the distance from its own origin, which may be anywhere in `origins_`.
        const Bounds all = merged(tree.bounds, origins_);
        tree.reach_per_length = 0x1p-44 * distortion_;
        tree.own_reach = 16 * (tolerances::rounding + slack_) +
                         tree.reach_per_length * largest(size_of(all)) +
                         0x1p-48 * largest(glm::max(-all.min, all.max));
    }

private:
    void add(BodyId body) {
        const auto [entry, is_new] =
            layers_.try_emplace(layer_of(world_.object(body), world_.bodies[body].kind), layers_.size());
        if (is_new) index_.layers.push_back(entry->first);
        const SceneIndex::Owner owner{body, entry->second};
        if (world_.bodies[body].role == Role::grid) return add_chunks(owner);
        const Solid solid = solid_of(world_, {body});
        if (solid.is_mesh() && spread(owner, solid)) return;
        FacePairsList room;
        const std::span<const FacePairs> pieces = face_pairs_of(solid, room);
        add_instance({owner, static_cast<std::uint32_t>(index_.pieces.size()),
                      static_cast<std::uint32_t>(pieces.size()), SceneIndex::InstanceLeaf::no_chunk},
                     solid.bounds);
        index_.pieces.insert(index_.pieces.end(), pieces.begin(), pieces.end());
    }

    void add_instance(const SceneIndex::InstanceLeaf& instance, const Bounds& box) {
        index_.instances.push_back(instance);
        boxes_.push_back(box);
        index_.tree.bounds = merged(index_.tree.bounds, box);
    }

    void add_chunks(const SceneIndex::Owner& owner) {
        const std::span<const BlockGrid::Chunk> chunks = world_.grid(owner.body).chunks();
        for (std::uint32_t chunk = 0; chunk < chunks.size(); ++chunk) {
            if (chunks[chunk].bits != 0)
                add_instance({owner, 0, 0, chunk},
                             grid_to_world(world_, owner.body, BlockGrid::bounds_of(chunks[chunk])));
        }
    }

    /// False if the mesh stays whole. One that is all but flattened would blur the tree for all the rest.
    bool spread(const SceneIndex::Owner& owner, const Solid& solid) {
        constexpr double most_distortion = 1e5;
        const double stretch = most_stretch(solid.frame.axes);
        const double distortion = stretch * most_stretch(glm::inverse(solid.frame.axes));
        if (!to_spread_.contains(solid.mesh) || !(distortion < most_distortion)) return false;
        const TriangleMesh& geometry = solid.mesh->geometry();
        const std::shared_ptr<const TriangleMesh> borrowed(std::shared_ptr<void>(), &geometry);
        const mesh_index::CheckedMesh& mesh =
            index_.spread_meshes.try_emplace(solid.mesh, borrowed).first->second;
        const auto placement = static_cast<std::uint32_t>(index_.placements.size());
        index_.placements.push_back({owner, &mesh, geometry.vertices.data(),
                                     mesh_index::MeshView(solid.frame, mesh.slack(0)), solid.frame});
        for (std::uint32_t number = 0; number < mesh.size(); ++number)
            index_.triangles.push_back({placement, number,
                                        static_cast<std::int32_t>(solid.mesh->face_of(number)),
                                        geometry.triangles[number]});
        index_.tree.bounds = merged(index_.tree.bounds, solid.bounds);
        extend(origins_, solid.frame.origin);
        distortion_ = std::max(distortion_, distortion);
        slack_ = std::max(slack_, mesh.slack(0) * stretch);
        return true;
    }

    const WorldState& world_;
    const BoxTree& bodies_;
    SceneIndex& index_;
    std::unordered_set<const MeshShape*> to_spread_;
    std::unordered_map<std::string_view, std::uint32_t> layers_;
    std::vector<Bounds> boxes_;
    Bounds origins_;
    double distortion_ = 1;
    double slack_ = 0;
};

/// Roughly, since it only settles when the index is built. The first index spares each mesh one of its own,
/// so a mesh's triangles count only from the second on.
std::uint64_t parts_to_index(const WorldState& world, Purpose purpose, bool is_the_first) {
    std::uint64_t parts = world.bodies.size();
    std::uint64_t repeated = 0;
    for (const auto& [mesh, shared] : world.meshes) {
        if (shared.users(purpose) == 0) continue;
        parts += is_the_first ? 0 : mesh->geometry.triangles.size();
        repeated += (shared.users(purpose) - 1) * mesh->geometry.triangles.size();
    }
    for (const BlockGrid& grid : world.grids) parts += grid.chunks().size();
    return parts + std::min(repeated, most_repeated_triangles);
}

}  // namespace

SceneIndex::SceneIndex(const WorldState& world, Purpose purpose) {
    SceneIndexBuilder(world, purpose, *this).build();
}

std::shared_ptr<const SceneIndex> scene_index_for(const WorldState& world, std::uint64_t count,
                                                  Purpose purpose) {
    // The index is built once the queries without it would have cost as much, so batches between edits never
    // take more than about twice the best time.
    constexpr std::uint64_t parts_built_in_one_query = 4;
    constexpr std::uint64_t smallest_batch = 64;
    if (count < smallest_batch) return nullptr;
    BatchCache& cache = world.batch_cache_for(purpose);
    const std::lock_guard lock(cache.index.making);
    if (!cache.index.is_current) {
        cache.asked_without_index += count;
        if (cache.asked_without_index <
            parts_to_index(world, purpose, !cache.index.value) / parts_built_in_one_query)
            return nullptr;
        cache.index.value.reset();
        cache.index.value = std::make_shared<SceneIndex>(world, purpose);
        cache.index.is_current = true;
    }
    return cache.index.value;
}

}  // namespace plumb
