#include "base/parallel.hpp"
#include "geometry/distance.hpp"
#include "solids/nearest_point.hpp"
#include "solids/surface.hpp"
#include "world/queries/nearby.hpp"
#include "world/queries/ray_search.hpp"
#include "world/queries/scene_index.hpp"

namespace plumb {
namespace {

/// The nearest surface to one point so far.
class PointSearch {
public:
    PointSearch(const WorldState& world, const Vec3& point, double most)
        : world_(world), point_(point), limit_(most + tolerances::rounding) {
        if (!is_within_limits(point)) throw Error("a point is past the limit of 1e9 m");
    }

    /// Through the world's own tree.
    void walk(const ObjectFilter& visible) {
        const auto score = [&](const Bounds& box) {
            return distance_between(box, {point_, point_}) - tolerances::same_pose;
        };
        walk_things(world_, visible.purpose(), limit_, score, visible,
                    [&](const Ref& ref) { offer_instance(ref); });
    }

    void walk(const SceneIndex& index, const OwnerFilter& visible) {
        const auto visit = [&](mesh_index::Link::Kind kind, std::uint32_t part) {
            if (kind == mesh_index::Link::leaf) {
                const SceneIndex::Triangle& triangle = index.triangles[part];
                const SceneIndex::Placement& placement = index.placements[triangle.placement];
                if (visible.sees(placement.owner))
                    offer({placement.owner.body}, nearest_point(placement.mesh->data(), placement.frame,
                                                                triangle.number, point_, limit_));
            } else if (const SceneIndex::InstanceLeaf& instance = index.instances[part];
                       visible.sees(instance.owner)) {
                instance.chunk == SceneIndex::InstanceLeaf::no_chunk ? offer_instance({instance.owner.body})
                                                                     : offer_cells(instance, visible);
            }
        };
        mesh_index::simd_paths().front().walk_outward(index.tree, point_, limit_, visit);
    }

    [[nodiscard]] Hit result(Detail detail) const {
        if (ref_.body == no_body) return {};
        Hit hit{.ref = ref_, .distance = nearest_.distance, .point = nearest_.point, .normal = Vec3(0)};
        if (detail != Detail::all) return hit;
        hit.inside = is_inside(ref_, nearest_);
        if (nearest_.triangle != NearestPoint::no_triangle)
            hit.face = static_cast<std::int32_t>(
                world_.items[world_.bodies[ref_.body].slot].mesh->face_of(nearest_.triangle));
        return hit;
    }

private:
    /// A point on the surface is not.
    [[nodiscard]] bool is_inside(const Ref& ref, const NearestPoint& found) const {
        return found.distance > tolerances::rounding && contains(solid_of(world_, ref), point_);
    }

    [[nodiscard]] bool yields_to(const Ref& ref, const NearestPoint& found) const {
        if (ref == ref_) return found.comes_before(nearest_);
        if (std::abs(found.distance - nearest_.distance) > tolerances::rounding)
            return found.distance < nearest_.distance;
        const bool is_in_it = is_inside(ref, found);
        return is_in_it != is_inside(ref_, nearest_) ? is_in_it : has_lower_id(world_, ref, ref_);
    }

    void offer(const Ref& ref, const NearestPoint& found) {
        if (found.distance > limit_ || found.distance == infinity || !yields_to(ref, found)) return;
        ref_ = ref;
        nearest_ = found;
        limit_ = std::min(limit_, found.distance + tolerances::rounding);
    }

    void offer_instance(const Ref& ref) { offer(ref, nearest_point(solid_of(world_, ref), point_, limit_)); }

    /// The nearest cell goes first, and few of the others are then worth a test.
    void offer_cells(const SceneIndex::InstanceLeaf& instance, const OwnerFilter& visible) {
        const BodyId body = instance.owner.body;
        const BlockGrid::Chunk& chunk = world_.grid(body).chunks()[instance.chunk];
        const Bounds first = grid_to_world(world_, body, BlockGrid::bounds_of(chunk.corner));
        const double size = size_of(first).x;
        std::array<Vec3, 4> squares;
        for (int step = 0; step < 4; ++step) {
            const Vec3 low = first.min + size * step - point_;
            const Vec3 gap = glm::max(glm::max(low, -low - size) - tolerances::same_pose, 0.0);
            squares[step] = gap * gap;
        }
        const auto square_to = [&](int bit) {
            return squares[bit / 16].x + squares[bit % 4].y + squares[bit / 4 % 4].z;
        };
        const auto offer_cell = [&](int bit) {
            if (square_to(bit) > limit_ * limit_) return;
            if (const Ref cell{body, chunk.cell(bit)}; visible.sees_cell(cell)) offer_instance(cell);
        };
        int nearest = std::countr_zero(chunk.bits);
        for (std::uint64_t rest = chunk.bits; rest != 0; rest &= rest - 1) {
            if (square_to(std::countr_zero(rest)) < square_to(nearest)) nearest = std::countr_zero(rest);
        }
        offer_cell(nearest);
        for (std::uint64_t rest = chunk.bits ^ std::uint64_t{1} << nearest; rest != 0; rest &= rest - 1)
            offer_cell(std::countr_zero(rest));
    }

    const WorldState& world_;
    Vec3 point_;
    double limit_;
    Ref ref_;
    NearestPoint nearest_;
};

}  // namespace

void QueryBatch::find_nearest(std::span<const Vec3> points, double max_distance, Detail detail,
                              std::span<Hit> hits) {
    if (!(max_distance >= 0)) throw Error("a distance cannot be negative");
    const SceneIndex* scene = index();
    const std::optional<OwnerFilter> owners =
        scene != nullptr ? std::optional(OwnerFilter(*scene, visible_)) : std::nullopt;
    parallel_for(points.size(), 256, [&](std::size_t begin, std::size_t end) {
        for (std::size_t n = begin; n < end; ++n) {
            PointSearch search(world_, points[n], max_distance);
            owners ? search.walk(*scene, *owners) : search.walk(visible_);
            hits[n] = search.result(detail);
        }
    });
}

}  // namespace plumb
