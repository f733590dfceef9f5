#pragma once

#include "index/triangles/simd_paths.hpp"
#include "solids/face_pairs.hpp"
#include "solids/ray_crossings.hpp"
#include "world/queries/filter.hpp"

namespace plumb {

/// One tree over all that a world holds, for large batches. It finds candidates, and the tests that serve a
/// single query decide them. It refers to the world, and is of no use after an edit.
struct SceneIndex {
    /// A body, and its place in `layers`.
    struct Owner {
        BodyId body;
        std::uint32_t layer;
    };
    /// A mesh whose triangles are in the tree, where this item puts them.
    struct Placement {
        Owner owner;
        const mesh_index::CheckedMesh* mesh;
        const Vec3* vertices;  ///< The mesh's.
        mesh_index::MeshView view;
        Frame frame;

        [[nodiscard]] mesh_index::Corners corners_of(const std::array<std::uint32_t, 3>& triangle) const {
            return {vertices[triangle[0]], vertices[triangle[1]], vertices[triangle[2]]};
        }
    };
    struct Triangle {
        std::uint32_t placement;
        std::uint32_t number;
        std::int32_t face;
        std::array<std::uint32_t, 3> vertices;
    };
    /// A body that is in the tree as one box, or a chunk of a grid.
    struct InstanceLeaf {
        static constexpr std::uint32_t no_chunk = 0xffffffff;

        Owner owner;
        std::uint32_t first_piece;
        std::uint32_t piece_count;
        std::uint32_t chunk;
    };

    SceneIndex(const WorldState& world, Purpose purpose);

    [[nodiscard]] std::span<const FacePairs> pieces_of(const InstanceLeaf& instance) const {
        return std::span(pieces).subspan(instance.first_piece, instance.piece_count);
    }

    mesh_index::SceneTree tree;
    std::vector<std::string_view> layers;
    std::unordered_map<const MeshShape*, mesh_index::CheckedMesh> spread_meshes;
    std::vector<Placement> placements;
    LargeVector<Triangle> triangles;
    LargeVector<InstanceLeaf> instances;
    LargeVector<FacePairs> pieces;
};

/// The world's index, if it has one or `count` more queries make one worth building.
std::shared_ptr<const SceneIndex> scene_index_for(const WorldState& world, std::uint64_t count,
                                                  Purpose purpose = Purpose::drawn);

/// A filter that has been put to each layer of an index once.
class OwnerFilter {
public:
    OwnerFilter(const SceneIndex& index, const ObjectFilter& filter) : filter_(filter) {
        for (const std::string_view layer : index.layers)
            sees_layer_.push_back(filter.sees_layer(layer) ? 1 : 0);
    }

    [[nodiscard]] bool sees(const SceneIndex::Owner& owner) const {
        return filter_.sees_all() || (sees_layer_[owner.layer] != 0 && !filter_.ignores(owner.body));
    }
    [[nodiscard]] bool sees_cell(const Ref& ref) const { return filter_.sees_cell(ref); }

private:
    const ObjectFilter& filter_;
    std::vector<std::uint8_t> sees_layer_;
};

}  // namespace plumb
