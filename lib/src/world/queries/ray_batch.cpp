#include "base/parallel.hpp"
#include "world/queries/ray_search.hpp"
#include "world/queries/scene_index.hpp"

namespace plumb {
namespace {

using mesh_index::Candidate;

/// Decides on the true solids what the scene's index finds, for the rays of one walk.
class SceneJudge final : public mesh_index::RayJudge {
public:
    SceneJudge(const WorldState& world, const SceneIndex& index, const OwnerFilter& visible, Detail detail,
               std::span<const Ray> given, std::span<Hit> hits)
        : world_(world),
          index_(index),
          visible_(visible),
          detail_(detail),
          rays_(given.begin(), given.end()),
          hits_(hits) {
        static const Hit miss;
        std::fill(hits.begin(), hits.end(), miss);
        for (Ray& ray : rays_) {
            if (!is_paced(ray)) ray = paced(ray);
        }
    }

    [[nodiscard]] std::span<const Ray> rays() const { return rays_; }

    void fetch(std::span<const Candidate> triangles, std::span<const Candidate> instances,
               bool is_second_call) override {
        for (const Candidate& candidate : instances) {
            const SceneIndex::InstanceLeaf& instance = index_.instances[candidate.part];
            is_second_call ? prefetch(index_.pieces.data() + instance.first_piece) : prefetch(&instance);
        }
        for (const Candidate& candidate : triangles) {
            const SceneIndex::Triangle& triangle = index_.triangles[candidate.part];
            is_second_call
                ? mesh_index::fetch_corners(index_.placements[triangle.placement].vertices, triangle.vertices)
                : prefetch(&triangle);
        }
    }

    void judge_triangles(std::span<const Candidate> candidates) override {
        for (std::size_t n = 0; n < candidates.size(); ++n) {
            const SceneIndex::Triangle& triangle = index_.triangles[candidates[n].part];
            const SceneIndex::Placement& placement = index_.placements[triangle.placement];
            tests_.set(n, rays_[candidates[n].ray], placement.view, placement.vertices, triangle.vertices);
        }
        mesh_index::simd_paths().front().run_triangle_tests(tests_, candidates.size());
        for (std::size_t n = 0; n < candidates.size(); ++n) {
            const double distance = tests_.distances[n];
            Ray& ray = rays_[candidates[n].ray];
            if (distance < ray.min_distance - tolerances::rounding ||
                distance > ray.max_distance + tolerances::rounding)
                continue;
            const SceneIndex::Triangle& triangle = index_.triangles[candidates[n].part];
            const SceneIndex::Owner& owner = index_.placements[triangle.placement].owner;
            if (!visible_.sees(owner)) continue;
            if (!(distance >= ray.min_distance && distance < ray.max_distance - 4 * tolerances::rounding)) {
                settle_triangle(candidates[n].ray, triangle);
                continue;
            }
            Hit& hit = hits_[candidates[n].ray];
            hit.ref = {owner.body};
            hit.face = triangle.face;
            tests_.read_place(n, hit.distance, hit.point, hit.normal);
            found_[candidates[n].ray] = {distance, triangle.number};
            RaySearch::end_at(distance, detail_, ray);
        }
    }

    void judge_instances(std::span<const Candidate> candidates) override {
        for (const Candidate& candidate : candidates) {
            const SceneIndex::InstanceLeaf& instance = index_.instances[candidate.part];
            if (!visible_.sees(instance.owner)) continue;
            Ray& ray = rays_[candidate.ray];
            const QuickLook look = quick_look(index_.pieces_of(instance), ray);
            if (look.verdict != QuickLook::close_call && !is_a_hit(look, ray)) continue;
            RaySearch search = search_of(candidate.ray);
            const Ref ref{instance.owner.body};
            if (look.verdict == QuickLook::close_call) {
                instance.chunk == SceneIndex::InstanceLeaf::no_chunk ? search.offer(world_, ref, detail_, ray)
                                                                     : offer_cells(instance, search, ray);
            } else if (search.yields_to(world_, ref, look.distance)) {
                search.take(ref, crossing_of(look), detail_, ray);
            }
            if (search.ref == hits_[candidate.ray].ref) continue;
            search.describe(world_, ray, hits_[candidate.ray]);
            found_[candidate.ray] = {search.crossing.distance, search.crossing.triangle};
        }
    }

private:
    /// What settles a tie with a ray's hit.
    struct Found {
        double distance;  ///< Along the paced ray. A triangle's may be a hair short of `min_distance`.
        std::uint32_t triangle;
    };

    [[nodiscard]] RaySearch search_of(std::uint32_t ray) const {
        if (!hits_[ray].is_hit()) return {};
        return {hits_[ray].ref, {std::max(found_[ray].distance, rays_[ray].min_distance)}};
    }

    /// For close calls and ties. Within a mesh the order is that of its own index, and between things that of
    /// `RaySearch`.
    void settle_triangle(std::uint32_t number, const SceneIndex::Triangle& triangle) {
        Ray& ray = rays_[number];
        const SceneIndex::Placement& placement = index_.placements[triangle.placement];
        const mesh_index::Corners corners = placement.corners_of(triangle.vertices);
        const Ray local = placement.view.local(ray);
        const double own = mesh_index::distance_to(corners, *placement.mesh, local);
        if (!(own >= local.min_distance && own <= local.max_distance)) return;
        const Ref ref{placement.owner.body};
        const double distance = std::max(own, ray.min_distance);
        RaySearch search = search_of(number);
        Found& found = found_[number];
        const bool is_first = search.ref == ref
                                  ? std::tie(own, triangle.number) < std::tie(found.distance, found.triangle)
                                  : search.yields_to(world_, ref, distance);
        if (!is_first) return;
        search.take(ref, {distance, placement.view.normal_of(corners), triangle.number}, detail_, ray);
        search.describe(world_, ray, hits_[number]);
        found = {own, triangle.number};
    }

    /// Offers the cells of a chunk that the ray comes near, slice by slice in the order that it meets them.
    void offer_cells(const SceneIndex::InstanceLeaf& instance, RaySearch& search, Ray& ray) const {
        const BodyId body = instance.owner.body;
        const BlockGrid::Chunk& chunk = world_.grid(body).chunks()[instance.chunk];
        const Bounds first = grid_to_world(world_, body, BlockGrid::bounds_of(chunk.corner));
        const double margin = tolerances::same_pose + index_.tree.reach_from(ray.origin);
        std::array<std::array<Interval, 4>, 3> times;
        std::array<int, 3> flips{};
        for (int axis = 0; axis < 3; ++axis) {
            const double size = size_of(first)[axis];
            flips[axis] = ray.direction[axis] < 0 ? 3 : 0;
            for (int step = 0; step < 4; ++step) {
                const double low = first.min[axis] + size * (step ^ flips[axis]);
                times[axis][step] =
                    time_within({low - margin, low + size + margin}, ray.origin[axis], ray.direction[axis]);
            }
        }
        for (int i = 0; i < 4; ++i) {
            const Interval in_slice = common_part(times[0][i], {ray.min_distance, ray.max_distance});
            for (int k = 0; k < 4 && !in_slice.empty(); ++k) {
                const Interval in_column = common_part(in_slice, times[2][k]);
                for (int j = 0; j < 4 && !in_column.empty(); ++j) {
                    const int bit = (i ^ flips[0]) * 16 + (k ^ flips[2]) * 4 + (j ^ flips[1]);
                    const Interval in_cell = common_part(in_column, times[1][j]);
                    if ((chunk.bits >> bit & 1U) == 0 || in_cell.empty() || in_cell.low > ray.max_distance)
                        continue;
                    if (const Ref cell{body, chunk.cell(bit)}; visible_.sees_cell(cell))
                        search.offer(world_, cell, detail_, ray);
                }
            }
        }
    }

    const WorldState& world_;
    const SceneIndex& index_;
    const OwnerFilter& visible_;
    Detail detail_;
    std::vector<Ray> rays_;
    std::span<Hit> hits_;
    std::array<Found, mesh_index::rays_per_walk> found_;  ///< Set for the rays that have a hit.
    mesh_index::RayTriangleTests tests_;
};

}  // namespace

void QueryBatch::cast(std::span<const Ray> rays, Detail detail, std::span<Hit> hits) {
    const SceneIndex* scene = index();
    const std::optional<OwnerFilter> owners =
        scene != nullptr ? std::optional(OwnerFilter(*scene, visible_)) : std::nullopt;
    parallel_for(rays.size(), mesh_index::rays_per_walk, [&](std::size_t begin, std::size_t end) {
        if (!owners) {
            for (std::size_t n = begin; n < end; ++n) hits[n] = cast_one(world_, rays[n], visible_, detail);
            return;
        }
        SceneJudge judge(world_, *scene, *owners, detail, rays.subspan(begin, end - begin),
                         hits.subspan(begin, end - begin));
        mesh_index::simd_paths().front().walk_scene(scene->tree, judge.rays(), judge);
    });
}

}  // namespace plumb
