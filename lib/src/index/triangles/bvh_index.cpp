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

}  // namespace

BvhIndex::BvhIndex(CheckedMesh checked, const SimdPath& path)
    : CandidateIndex(std::move(checked)), tree_(build_wide_tree(mesh())), path_(&path) {}

void BvhIndex::nearest_hits(std::span<const Ray> rays, std::span<std::optional<TriangleHit>> hits) const {
    assert(rays.size() == hits.size());
    if (rays.size() < rays_worth_interleaving) return CandidateIndex::nearest_hits(rays, hits);
    path_->walk_many(tree_, mesh(), rays, hits);
}

std::size_t BvhIndex::memory_bytes() const {
    return sizeof(*this) + bytes_of(tree_.nodes).size() + bytes_of(tree_.leaves).size();
}

void BvhIndex::offer_along(HitSearch& search, Until until) const {
    path_->walk_one(tree_, search, until);
}

std::vector<std::uint32_t> BvhIndex::candidates_in(const Bounds& box) const {
    std::vector<std::uint32_t> found;
    gather_leaves(tree_, tree_.root, {tree_.frame.local(box.min), tree_.frame.local(box.max)}, found);
    return found;
}

}  // namespace plumb::mesh_index
