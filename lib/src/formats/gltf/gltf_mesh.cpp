#include "formats/gltf/gltf_scene.hpp"
#include "formats/gltf/model.hpp"
#include "formats/mesh_items.hpp"

namespace plumb {
namespace {

void check_size_as_one_mesh(const GltfModel& model, const std::string& path) {
    DecodedSize size;
    JoinedSize total(size);
    for (const GltfNode& node : model.nodes) {
        try {
            if (node.mesh) total.add(node.mesh->geometry, node.instances ? node.instances->size() : 1);
        } catch (const Error& error) {
            throw error_at(path, node, error.cause());
        }
    }
}

}  // namespace

Mesh mesh_of_model(GltfModel model, const std::string& path) {
    check_size_as_one_mesh(model, path);
    const std::vector<Frame> frames = world_frames(model);
    Mesh mesh{.inputs = std::move(model.inputs)};
    std::vector<bool> is_unseen(frames.size());
    for (std::size_t index = 0; index < frames.size(); ++index) {
        const GltfNode& node = model.nodes[index];
        is_unseen[index] =
            node.is_hidden || node.is_level_of_detail || (node.parent && is_unseen[*node.parent]);
        if (!node.mesh || is_unseen[index]) continue;
        // A skin takes no notice of its node's transform.
        const Frame frame = node.is_skinned ? Frame() : frames[index];
        for (const Frame& instance : node.instances.value_or(std::vector<Frame>(1)))
            add_placed_copy(node.mesh->geometry, nested_in(frame, instance), mesh.geometry);
    }
    return mesh;
}

Mesh read_gltf_mesh(ByteInput& bytes) {
    Mesh mesh = mesh_of_model(read_gltf_model(bytes), bytes.name());
    if (mesh.geometry.triangles.empty()) bytes.fail("its scene has no triangles");
    return mesh;
}

}  // namespace plumb
