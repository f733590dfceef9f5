#pragma once

#include <memory>
#include <optional>
#include <plumb/scene.hpp>
#include <string>
#include <vector>

#include "formats/byte_input.hpp"
#include "formats/collider_shapes.hpp"

namespace plumb {

/// One node, in the rest pose.
struct GltfNode {
    std::string name;                     ///< May be empty.
    Source source;                        ///< Its `index` is the node's in the file. In a GLB it has no line.
    std::optional<std::uint32_t> parent;  ///< In `GltfModel::nodes`.
    Frame local;                          ///< In its parent's frame.
    std::shared_ptr<const Mesh> mesh;     ///< Null if it has no triangles.
    std::string mesh_name;
    /// In the node's own frame. If it has the list, the mesh stands at each of these and nowhere else.
    std::optional<std::vector<Frame>> instances;
    std::string extras;  ///< JSON, or empty.
    bool is_skinned = false;
    bool moves = false;  ///< An animation or physics moves it, or one of its ancestors.
    bool is_joint = false;
    bool is_hidden = false;  ///< By itself, whatever its ancestors are.
    bool is_level_of_detail = false;
    NodeKind body = NodeKind::plain;
    std::optional<ColliderShape> collider;  ///< From a physics extension.
};

/// The default scene of a glTF file, in the file's own units and axes.
struct GltfModel {
    std::vector<GltfNode> nodes;            ///< Depth first, so each comes after its parent.
    std::vector<std::string> inputs;        ///< The files of the buffers that were read.
    std::string name;                       ///< The scene's.
    std::vector<std::string> other_scenes;  ///< Those that show meshes which this one lacks, in words.
    bool has_single_root = false;           ///< Godot takes node 0 for the root, and adds none of its own.
};

/// Reads a .gltf or a GLB. Throws `Error`, with the pointer of what is wrong.
GltfModel read_gltf_model(ByteInput& bytes);

/// All its triangles as one shape, which may have none. `path` is for errors.
Mesh mesh_of_model(GltfModel model, const std::string& path);

/// The frame of each node, if the model's own is `root`.
std::vector<Frame> world_frames(const GltfModel& model, const Frame& root = {});

/// An `Error` at a node of the file at `path`.
Error error_at(const std::string& path, const GltfNode& node, const std::string& cause);

}  // namespace plumb
