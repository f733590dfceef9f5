#pragma once

#include <memory>
#include <plumb/scene.hpp>

#include "base/function_ref.hpp"
#include "formats/collider_shapes.hpp"
#include "formats/decoded_size.hpp"
#include "formats/godot/document.hpp"

namespace plumb {

/// What a node draws, in its own frame: a mesh, something `unchecked`, a `failure`, or nothing.
struct GodotShape {
    std::shared_ptr<const Mesh> mesh;
    std::string_view unchecked;  ///< The kind of thing that it is, if plumb has no shape for it.
    Bounds extent;               ///< Where that may be; empty if its size is not known.
    std::string remedy;          ///< As in `Unchecked`.
    std::string failure;         ///< Why it cannot be read, in words that follow a node's name.
    bool has_bones = false;      ///< So a skeleton would bend it.
};

/// What a node gives physics, in its own frame.
struct GodotColliders {
    std::vector<ColliderShape> shapes;
    const GodotShape* unread = nullptr;  ///< Why some are missing, if they are.
};

/// The properties of a node or resource, over those that it had in the scene that it comes from.
struct GodotProperties {
    const GodotSection* section = nullptr;
    const GodotProperties* earlier = nullptr;

    /// The section that has the last word on `key`, or null.
    [[nodiscard]] const GodotSection* holder_of(std::string_view key) const {
        for (const GodotProperties* at = this; at != nullptr; at = at->earlier) {
            if ((*at->section)[key].is_present()) return at->section;
        }
        return nullptr;
    }
    [[nodiscard]] GodotValue operator[](std::string_view key) const {
        const GodotSection* const holder = holder_of(key);
        return holder != nullptr ? (*holder)[key] : GodotValue();
    }
};

inline constexpr std::string_view godot_3_kind = "Godot 3 resource";
inline constexpr std::string_view godot_terrain_kind = "terrain";

/// Each of these winds its triangles counter-clockwise, and counts what it takes in `size`.
GodotShape primitive_shape(std::string_view type, const GodotProperties& properties, const Material& material,
                           DecodedSize& size);
GodotShape array_mesh_shape(const GodotSection& resource,
                            FunctionRef<Material(const GodotValue&)> material_named, DecodedSize& size);
/// Whether it is one of the engine's own kinds of `Shape3D` that have a volume or faces.
bool is_a_known_collider(std::string_view type);
/// A `Shape3D`, or a `CollisionPolygon3D`. Nothing for one that has no volume or faces.
std::optional<ColliderShape> collider_shape(std::string_view type, const GodotProperties& properties,
                                            DecodedSize& size);

/// A shape with this mesh, or with none if it has no triangles.
GodotShape shape_with(Mesh mesh);
/// How far a thing whose size is not known is taken to reach from its origin: as far as the largest prop.
inline Bounds unknown_godot_extent() {
    return {Vec3(-4), Vec3(4)};
}
/// The same for a sign or a sprite.
inline Bounds small_godot_extent() {
    return {Vec3(-0.5), Vec3(0.5)};
}

}  // namespace plumb
