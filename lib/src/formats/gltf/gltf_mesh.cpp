#include <glm/matrix.hpp>

#include "formats/gltf/gltf_scene.hpp"
#include "formats/gltf/model.hpp"
#include "formats/mesh_poser.hpp"

namespace plumb {
namespace {

void add_placed_copy(const TriangleMesh& part, const Frame& frame, TriangleMesh& whole) {
    if (leaves_no_surface(frame.axes)) return;
    const auto first = static_cast<std::uint32_t>(whole.vertices.size());
    for (const Vec3& vertex : part.vertices) whole.vertices.push_back(frame.point(vertex));
    // In glTF a mirrored part keeps its outside.
    const bool is_mirrored = glm::determinant(frame.axes) < 0;
    for (const auto& [a, b, c] : part.triangles)
        whole.triangles.push_back({first + a, first + (is_mirrored ? c : b), first + (is_mirrored ? b : c)});
}

void check_size_as_one_mesh(const GltfModel& model, const std::string& path) {
    DecodedSize size;
    std::uint64_t triangles = 0;
    for (const GltfNode& node : model.nodes) {
        if (!node.mesh) continue;
        const TriangleMesh& part = node.mesh->geometry;
        const std::size_t copies = node.instances ? node.instances->size() : 1;
        if ((triangles += copies * part.triangles.size()) > limits::triangles) {
            throw error_at(path, node,
                           fmt::format("takes the mesh past the limit of {} million triangles",
                                       limits::triangles / 1'000'000));
        }
        if (!size.admits(copies, part.vertices.size() * sizeof(Vec3) +
                                     part.triangles.size() * sizeof part.triangles[0]))
            throw error_at(path, node, DecodedSize::refusal());
    }
}

}  // namespace

Mesh mesh_of_model(GltfModel model, const std::string& path) {
    check_size_as_one_mesh(model, path);
    const std::vector<Frame> frames = world_frames(model);
    Mesh mesh{.inputs = std::move(model.inputs)};
    for (std::size_t index = 0; index < frames.size(); ++index) {
        const GltfNode& node = model.nodes[index];
        if (!node.mesh) continue;
        for (const Frame& instance : node.instances.value_or(std::vector<Frame>(1)))
            add_placed_copy(node.mesh->geometry, nested_in(frames[index], instance), mesh.geometry);
    }
    return mesh;
}

Mesh read_gltf_mesh(ByteInput& bytes) {
    Mesh mesh = mesh_of_model(read_gltf_model(bytes), bytes.name());
    if (mesh.geometry.triangles.empty()) bytes.fail("its scene has no triangles");
    return mesh;
}

}  // namespace plumb
