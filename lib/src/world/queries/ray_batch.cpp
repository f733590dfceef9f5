#include "base/parallel.hpp"
#include "world/queries/ray_search.hpp"
#include "world/queries/scene_index.hpp"

namespace plumb {
namespace {

using mesh_index::Lead;

/// Few enough to stay in the second-level cache, with all that is noted about them.
constexpr std::size_t rays_per_job = 1024;

/// The rays of one job, as `set_pace` makes them.
struct PacedRays {
    explicit PacedRays(std::span<const Ray> given) : rays(given.size()) {
        for (std::size_t n = 0; n < given.size(); ++n) paces[n] = set_pace(given[n], rays[n]);
    }

    std::vector<Ray> rays;
    std::array<double, rays_per_job> paces;
};

/// Makes every answer a miss, and then calls `describe` for the rays that hit. Picking them out first spares
/// the processor a guess for each ray.
template <class IsHit, class Describe>
void describe_hits(std::span<Hit> hits, const IsHit& is_hit, const Describe& describe) {
    static const Hit miss;
    std::array<std::uint16_t, rays_per_job> picked;
    std::size_t count = 0;
    for (std::size_t n = 0; n < hits.size(); ++n) {
        hits[n] = miss;
        picked[count] = static_cast<std::uint16_t>(n);
        count += static_cast<std::size_t>(is_hit(n));
    }
    for (const std::size_t n : std::span(picked).first(count)) describe(n);
}

/// Decides on the true solids what the scene's index finds.
class SceneJudge final : public mesh_index::RayJudge {
public:
    SceneJudge(const WorldState& world, const SceneIndex& index, const OwnerFilter& visible, Detail detail,
               std::span<Ray> rays)
        : world_(world),
          index_(index),
          visible_(visible),
          detail_(detail),
          rays_(rays),
          found_(rays.size()) {}

    void fetch_triangles(std::span<const Lead> leads, bool is_second_call) override {
        for (const Lead& lead : leads) {
            const SceneIndex::Triangle& triangle = index_.triangles[lead.part];
            if (!is_second_call) {
                prefetch(&triangle);
                continue;
            }
            const Vec3* vertices = index_.placements[triangle.placement].mesh->data().vertices.data();
            for (const std::uint32_t vertex : triangle.vertices) prefetch(vertices + vertex);
        }
    }

    void judge_triangles(std::span<const Lead> leads) override {
        std::array<double, mesh_index::most_leads> distances;
        for (std::size_t n = 0; n < leads.size(); ++n) {
            const SceneIndex::Triangle& triangle = index_.triangles[leads[n].part];
            const SceneIndex::Placement& placement = index_.placements[triangle.placement];
            distances[n] = mesh_index::distance_to(corners_of(triangle), *placement.mesh,
                                                   placement.view.local(rays_[leads[n].ray]));
        }
        for (std::size_t n = 0; n < leads.size(); ++n) offer_triangle(leads[n], distances[n]);
    }

    void judge_wholes(std::span<const Lead> leads) override {
        for (const Lead& lead : leads) prefetch(index_.pieces.data() + index_.wholes[lead.part].first_piece);
        for (const Lead& lead : leads) {
            const SceneIndex::Whole& whole = index_.wholes[lead.part];
            if (!visible_.sees(whole.owner)) continue;
            Ray& ray = rays_[lead.ray];
            RaySearch& search = found_[lead.ray].search;
            const Ref ref{whole.owner.body};
            const QuickLook look = quick_look(index_.pieces_of(whole), ray);
            if (look.verdict == QuickLook::close_call) {
                whole.chunk == SceneIndex::Whole::no_chunk ? search.offer(world_, ref, detail_, ray)
                                                           : offer_cells(whole, search, ray);
            } else if (is_a_hit(look, ray) && search.yields_to(world_, ref, look.distance)) {
                search.take(ref, crossing_of(look), detail_, ray);
            }
        }
    }

    [[nodiscard]] bool has_hit(std::size_t ray) const { return found_[ray].search.ref.body != no_body; }
    /// Once the walk is over.
    [[nodiscard]] const RaySearch& result(std::size_t ray) {
        Found& found = found_[ray];
        if (detail_ == Detail::all && found.holds(found.body))
            found.search.crossing.normal =
                index_.placements[found.triangle->placement].view.normal_of(corners_of(*found.triangle));
        return found.search;
    }

private:
    struct Found {
        RaySearch search;
        // The last triangle that the search took.
        const SceneIndex::Triangle* triangle = nullptr;
        double own_distance = 0;  ///< Before it was brought within the ray's limits.
        BodyId body = no_body;

        [[nodiscard]] bool holds(BodyId mesh) const { return mesh != no_body && search.ref.body == mesh; }
    };

    [[nodiscard]] mesh_index::Corners corners_of(const SceneIndex::Triangle& triangle) const {
        const std::vector<Vec3>& vertices = index_.placements[triangle.placement].mesh->data().vertices;
        return {vertices[triangle.vertices[0]], vertices[triangle.vertices[1]],
                vertices[triangle.vertices[2]]};
    }

    /// Within a mesh the order is that of its own index, and between things that of `RaySearch`.
    void offer_triangle(const Lead& lead, double own_distance) {
        Ray& ray = rays_[lead.ray];
        if (!(own_distance >= ray.min_distance - tolerances::rounding &&
              own_distance <= ray.max_distance + tolerances::rounding))
            return;
        const SceneIndex::Triangle& triangle = index_.triangles[lead.part];
        const SceneIndex::Owner& owner = index_.placements[triangle.placement].owner;
        if (!visible_.sees(owner)) return;
        Found& found = found_[lead.ray];
        const double distance = std::max(own_distance, ray.min_distance);
        const bool is_first = found.holds(owner.body)
                                  ? std::tie(own_distance, triangle.number) <
                                        std::tie(found.own_distance, found.triangle->number)
                                  : found.search.yields_to(world_, {owner.body}, distance);
        if (!is_first) return;
        found.search.take({owner.body}, {distance, Vec3(0), triangle.number}, detail_, ray);
        found.triangle = &triangle;
        found.own_distance = own_distance;
        found.body = owner.body;
    }

    /// Offers the cells of a chunk that the ray comes near, slice by slice in the order that it meets them.
    void offer_cells(const SceneIndex::Whole& whole, RaySearch& search, Ray& ray) const {
        const BodyId body = whole.owner.body;
        const BlockGrid::Chunk& chunk = world_.grid(body).chunks()[whole.chunk];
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
    std::span<Ray> rays_;
    std::vector<Found> found_;
};

void cast_through_index(const WorldState& world, const SceneIndex& index, const OwnerFilter& visible,
                        std::span<const Ray> given, Detail detail, std::span<Hit> hits) {
    PacedRays paced(given);
    for (Ray& ray : paced.rays) {
        if (ray.min_distance > ray.max_distance) ray.max_distance = -infinity;
    }
    SceneJudge judge(world, index, visible, detail, paced.rays);
    mesh_index::simd_paths().front().walk_scene(index.tree, paced.rays, judge);
    describe_hits(
        hits, [&](std::size_t n) { return judge.has_hit(n); },
        [&](std::size_t n) {
            judge.result(n).describe(world, paced.rays[n], paced.paces[n], detail, hits[n]);
        });
}

/// The mesh's own index is all that is needed, and decides a little faster.
void cast_at_one_mesh(const WorldState& world, std::span<const Ray> given, Detail detail,
                      std::span<Hit> hits) {
    const Solid solid = solid_of(world, {0});
    const MeshView view(solid);
    const TriangleMesh& mesh = solid.mesh->geometry();
    PacedRays paced(given);
    std::vector<Ray> local(given.size());
    for (std::size_t n = 0; n < given.size(); ++n) {
        local[n] = view.local(paced.rays[n]);
        if (given[n].min_distance > given[n].max_distance) local[n].max_distance = -infinity;
    }
    std::array<std::optional<TriangleHit>, rays_per_job> found;
    solid.mesh->ray_index().nearest_hits(local, std::span(found).first(given.size()));
    describe_hits(
        hits, [&](std::size_t n) { return found[n].has_value(); },
        [&](std::size_t n) {
            const TriangleHit hit = found[n].value_or(TriangleHit{});
            const Vec3 normal =
                detail == Detail::all ? view.normal_of(corners_of(mesh, hit.triangle)) : Vec3(0);
            const RaySearch search{
                {0}, {std::max(hit.distance, paced.rays[n].min_distance), normal, hit.triangle}};
            search.describe(world, paced.rays[n], paced.paces[n], detail, hits[n]);
        });
}

}  // namespace

void QueryBatch::cast(std::span<const Ray> rays, Detail detail, std::span<Hit> hits) {
    const bool sees_one_mesh = is_one_mesh() && visible_.sees(0);
    const SceneIndex* scene = is_one_mesh() ? nullptr : index();
    const std::optional<OwnerFilter> owners =
        scene != nullptr ? std::optional(OwnerFilter(*scene, visible_)) : std::nullopt;
    parallel_for(rays.size(), rays_per_job, [&](std::size_t begin, std::size_t end) {
        const std::span<const Ray> own_rays = rays.subspan(begin, end - begin);
        const std::span<Hit> own_hits = hits.subspan(begin, end - begin);
        if (sees_one_mesh) return cast_at_one_mesh(world_, own_rays, detail, own_hits);
        if (owners) return cast_through_index(world_, *scene, *owners, own_rays, detail, own_hits);
        for (std::size_t n = begin; n < end; ++n) hits[n] = cast_one(world_, rays[n], visible_, detail);
    });
}

}  // namespace plumb
