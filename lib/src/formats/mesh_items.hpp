#pragma once

#include <plumb/files.hpp>
#include <unordered_map>

#include "formats/collider_shapes.hpp"
#include "formats/mesh_poser.hpp"
#include "formats/unique_ids.hpp"

namespace plumb {

/// Makes items of a game level's placed meshes, as `ObjOptions` says.
class MeshItems {
public:
    using Pieces = std::vector<std::shared_ptr<const Mesh>>;
    struct Traits {
        bool is_static = false;
        bool moves = false;
        NodeId node = NodeId::none;
    };
    static constexpr std::string_view scaled_to_nothing = "mesh scaled to nothing";

    MeshItems(Scene& scene, const LoadOptions& options)
        : scene_(scene), options_(options.obj), cache_(*options.meshes) {}

    /// That of the file in the scene.
    [[nodiscard]] Frame root_frame() const;
    UniqueIds& ids() { return ids_; }
    /// The meshes of the items that `mesh` becomes.
    const Pieces& pieces_of(const std::shared_ptr<const Mesh>& mesh);
    /// Throws `Error`, without a place, past a limit.
    void add(const Object& object, const std::shared_ptr<const Mesh>& mesh, const Frame& frame,
             Traits traits);
    /// `frame` is that of its node, which is in the scene's table already.
    void add_collider(Object object, NodeId node, const ColliderShape& shape, const Frame& frame);
    Unchecked& add_unchecked(const Object& object, std::string_view kind, NodeId node);
    static std::string split_refusal();

private:
    Scene& scene_;
    const ObjOptions& options_;
    std::unordered_map<const Mesh*, Pieces> pieces_;
    MeshCache& cache_;
    UniqueIds ids_;
    UniqueIds collider_ids_;
    MeshPoser poser_;
};

/// Counts the parts of a mesh before they are joined.
class JoinedSize {
public:
    explicit JoinedSize(DecodedSize& size) : size_(size) {}
    /// Throws `Error`, without a place, past a limit.
    void add(const TriangleMesh& part, std::size_t copies = 1);

private:
    DecodedSize& size_;
    std::uint64_t triangles_ = 0;
};

Bounds bounds_of(const TriangleMesh& mesh);

/// A mirrored part keeps its outside, and one that `frame` leaves no surface is left out.
void add_placed_copy(const TriangleMesh& part, const Frame& frame, TriangleMesh& whole);

}  // namespace plumb
