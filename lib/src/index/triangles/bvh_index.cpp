#include "index/triangles/bvh_index.hpp"

#include <cassert>

namespace plumb::mesh_index {
namespace {

constexpr std::size_t rays_worth_interleaving = 16;

Bounds slot_bounds(const WideNode& node, std::size_t slot) {
    Bounds box;
    for (int axis = 0; axis < 3; ++axis) {
        box.min[axis] = node.planes[WideNode::low_row(axis) + slot];
        box.max[axis] = node.planes[WideNode::high_row(axis) + slot];
    }
    return box;
}

/// `box` is in the tree's frame.
void gather_leaves(const WideTree& tree, Link link, const Bounds& box, std::vector<std::uint32_t>& found) {
    if (link.kind() == Link::leaf) {
        for (const std::int32_t triangle : tree.leaves[link.index()].triangles) {
            if (triangle != WideLeaf::unused) found.push_back(static_cast<std::uint32_t>(triangle));
        }
        return;
    }
    const WideNode& node = tree.nodes[link.index()];
    for (std::size_t slot = 0; slot < tree_width; ++slot) {
        if (meet(slot_bounds(node, slot), box)) gather_leaves(tree, node.children[slot], box, found);
    }
}

/// Decides as a `HitSearch` would.
class MeshJudge final : public RayJudge {
public:
    MeshJudge(const SimdPath& path, const CheckedMesh& mesh, std::span<const Ray> given,
              std::span<std::optional<TriangleHit>> hits)
        : path_(path), mesh_(mesh), rays_(given.begin(), given.end()), hits_(hits) {
        std::fill(hits.begin(), hits.end(), std::nullopt);
        for (Ray& ray : rays_) {
            const double size = glm::dot(magnitudes(ray.direction), Vec3(0.25));
            if (ray.direction == Vec3(0) || !std::isfinite(size + ray.origin.x + ray.origin.y + ray.origin.z))
                ray = {.min_distance = 1, .max_distance = 0};
        }
    }

    [[nodiscard]] std::span<const Ray> rays() const { return rays_; }

    void fetch(std::span<const Candidate> candidates, std::span<const Candidate> /*instances*/,
               bool is_second_call) override {
        const TriangleMesh& mesh = mesh_.data();
        for (const Candidate& candidate : candidates)
            is_second_call ? fetch_corners(mesh.vertices.data(), mesh.triangles[candidate.part])
                           : prefetch(&mesh.triangles[candidate.part]);
    }

    void judge_triangles(std::span<const Candidate> candidates) override {
        const TriangleMesh& mesh = mesh_.data();
        for (std::size_t n = 0; n < candidates.size(); ++n)
            tests_.set(n, rays_[candidates[n].ray], view_, mesh.vertices.data(),
                       mesh.triangles[candidates[n].part]);
        path_.run_triangle_tests(tests_, candidates.size());
        for (std::size_t n = 0; n < candidates.size(); ++n) {
            const auto [number, triangle] = candidates[n];
            Ray& ray = rays_[number];
            std::optional<TriangleHit>& hit = hits_[number];
            const double distance = std::isnan(tests_.distances[n])
                                        ? distance_to(mesh_.corners(triangle), mesh_, ray)
                                        : tests_.distances[n];
            if (distance == -infinity || !(distance >= ray.min_distance && distance <= ray.max_distance) ||
                (distance == ray.max_distance && hit && triangle >= hit->triangle))
                continue;
            hit = TriangleHit{ray.max_distance = distance, triangle};
        }
    }

    void judge_instances(std::span<const Candidate> /*candidates*/) override {}

private:
    const SimdPath& path_;
    const CheckedMesh& mesh_;
    std::vector<Ray> rays_;
    std::span<std::optional<TriangleHit>> hits_;
    MeshView view_{Frame(), mesh_.slack(0)};
    RayTriangleTests tests_;
};

SceneTree tree_over(const CheckedMesh& mesh) {
    SceneTree scene{build_wide_tree(mesh), mesh.bounds()};
    scene.own_reach = reach_in_slacks * mesh.slack(largest_part(magnitudes(scene.tree.frame.centre)));
    scene.reach_per_length = reach_in_slacks * CheckedMesh::relative_slack;
    return scene;
}

}  // namespace

BvhIndex::BvhIndex(CheckedMesh checked, const SimdPath& path)
    : CandidateIndex(std::move(checked)), scene_(tree_over(mesh())), path_(&path) {}

void BvhIndex::nearest_hits(std::span<const Ray> rays, std::span<std::optional<TriangleHit>> hits) const {
    assert(rays.size() == hits.size());
    if (rays.size() < rays_worth_interleaving) return CandidateIndex::nearest_hits(rays, hits);
    for (std::size_t first = 0; first < rays.size(); first += rays_per_walk) {
        const std::size_t count = std::min(rays.size() - first, rays_per_walk);
        MeshJudge judge(*path_, mesh(), rays.subspan(first, count), hits.subspan(first, count));
        path_->walk_scene(scene_, judge.rays(), judge);
    }
}

std::size_t BvhIndex::memory_bytes() const {
    return sizeof(*this) + bytes_of(scene_.tree.nodes).size() + bytes_of(scene_.tree.leaves).size();
}

void BvhIndex::offer_along(HitSearch& search, Until until) const {
    path_->walk_one(scene_.tree, search, until);
}

std::vector<std::uint32_t> BvhIndex::candidates_in(const Bounds& box) const {
    std::vector<std::uint32_t> found;
    gather_leaves(scene_.tree, scene_.tree.root,
                  {scene_.tree.frame.local(box.min), scene_.tree.frame.local(box.max)}, found);
    return found;
}

}  // namespace plumb::mesh_index
