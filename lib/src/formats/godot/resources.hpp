#pragma once

#include <deque>
#include <map>
#include <plumb/files.hpp>

#include "formats/godot/curve.hpp"
#include "formats/godot/project.hpp"
#include "formats/godot/shapes.hpp"

namespace plumb {

/// One item of a MeshLibrary, or the mesh of a MultiMesh.
struct GodotTile {
    std::string name;
    GodotValue mesh;
    GodotValue shapes;
    Frame frame;                        ///< Of its mesh.
    const GodotShape* shape = nullptr;  ///< Once a cell has needed it, as is the next.
    GodotColliders colliders;
};

/// A cell of a GridMap, or an instance of a MultiMesh.
struct GodotCell {
    Cell place;  ///< An instance has its number first.
    const GodotTile* tile = nullptr;
    Frame frame;  ///< In its node's.
};

/// Finds what a node draws, and what it gives physics. Each resource is decoded once, and what is returned
/// lasts as long as this does.
class GodotResources {
public:
    /// What is in `checked` is decoded for this scene alone, and all else for every scene that shares the
    /// project's cache.
    GodotResources(GodotProject& project, const GodotDocument& checked)
        : project_(project), checked_(checked) {}

    /// Null for a node that draws nothing of its own.
    const GodotShape* shape_of_node(std::string_view type, const GodotProperties& properties);
    /// Of a CollisionShape3D or a CollisionPolygon3D.
    const GodotColliders* colliders_of_node(std::string_view type, const GodotProperties& properties);
    /// Of a GridMap, and of a MultiMeshInstance3D. Those with no known mesh are summed up in `rest`, which is
    /// else null.
    const std::vector<GodotCell>* cells_of(const GodotProperties& grid, const GodotShape*& rest);
    const std::vector<GodotCell>* instances_of(const GodotProperties& node, const GodotShape*& rest);
    /// Null if the Path3D has none.
    const GodotCurve* curve_of(const GodotProperties& path);
    /// The one that `key` names; nothing if it names none.
    std::optional<Material> material(const GodotProperties& properties, std::string_view key);
    /// The file name of a node's script; empty if that is built in, and nothing if it has none.
    static std::optional<std::string> script_of(const GodotProperties& node);

    /// The whole of an OBJ or glTF file, as its import settings place it.
    const GodotShape& model_as_mesh(const GodotSection& resource);
    /// A copy of `mesh` that `frame` has moved, made once.
    std::shared_ptr<const Mesh> baked(const std::shared_ptr<const Mesh>& mesh, const Frame& frame);
    /// The file of Godot 4 that `resource` names, or that the engine made of it. If there is none, `instead`
    /// says why.
    const GodotDocument* document_of(const GodotSection& resource, GodotShape& instead);

    const GodotShape* keep(GodotShape shape) { return &shapes_.emplace_back(std::move(shape)); }
    const GodotColliders* keep_colliders(GodotColliders colliders) {
        return &colliders_.emplace_back(std::move(colliders));
    }
    DecodedSize& size() { return size_; }
    MeshCache& cache() { return project_.cache(); }

private:
    /// Empty if it cannot be read.
    std::string shader_code(const GodotSection& material);
    /// Where a resource's properties are, in the file that uses it or in one of its own.
    struct Found {
        const GodotSection* section = nullptr;
        std::string type;
        GodotShape instead;  ///< If there is no section.
    };
    using Library = std::map<std::uint32_t, GodotTile>;

    template <class Value, class Make>
    const Value& decoded(const GodotSection& section, const Make& make);
    Found find(const GodotSection& heading);
    /// The resource that a property names. It must name one.
    Found find(const GodotProperties& properties, std::string_view key);
    const GodotShape& mesh(const GodotSection* holder, const GodotValue& reference);
    const GodotShape& mesh(const GodotProperties& properties);
    GodotShape sprite(const GodotProperties& node);
    Material material(const GodotSection* holder, const GodotValue& reference);
    void add_collider(const GodotSection* holder, const GodotValue& reference, const Frame& frame,
                      GodotColliders& colliders);
    Library& library(const GodotSection& resource);

    GodotProject& project_;
    const GodotDocument& checked_;
    MeshCache own_cache_;
    DecodedSize size_;
    std::deque<GodotShape> shapes_;
    std::deque<GodotColliders> colliders_;
    std::deque<GodotTile> tiles_;
    std::map<const GodotSection*, const GodotShape*> known_;  ///< By heading, as are the next two.
    std::map<const GodotSection*, Material> materials_;
    std::map<const GodotSection*, GodotColliders> known_colliders_;
    std::map<const GodotSection*, Library> libraries_;
    std::deque<std::vector<GodotCell>> grids_;
};

/// Adds to `unknown` that `shape`, which could not be read, may be within `extent`.
void add_unread(const GodotShape& shape, const Bounds& extent, GodotShape& unknown);

}  // namespace plumb
