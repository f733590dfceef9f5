#pragma once

#include <map>
#include <memory>
#include <optional>
#include <plumb/scene.hpp>
#include <vector>

#include "formats/gltf/accessors.hpp"
#include "formats/gltf/compression.hpp"

namespace plumb {

/// A primitive that has triangles, with its ranges checked and its size counted.
struct GltfPrimitive {
    struct Morph {
        GltfElements offsets;
        double weight = 0;
    };

    std::string pointer;
    int mode = TINYGLTF_MODE_TRIANGLES;
    std::size_t triangles = 0;  ///< For Draco, as declared.
    GltfElements positions;
    std::optional<GltfElements> indices;
    std::optional<DracoData> draco;  ///< In place of those two.
    std::vector<Morph> morphs;
    std::string positions_pointer;
    std::string indices_pointer;
    Material material;
};

/// Decodes a screened file's meshes in two steps, so that all are measured before any takes memory.
class GltfMeshes {
public:
    GltfMeshes(GltfFile& file, const tinygltf::Model& gltf, GltfAccessors& accessors)
        : file_(file),
          gltf_(gltf),
          accessors_(accessors),
          written_(file.list("meshes")),
          materials_(file.list("materials")) {}

    /// The node's mesh, morphed as the node has it at rest. It is empty until `decode`, and shared by the
    /// nodes that have the same. Null if there are no triangles.
    std::shared_ptr<const Mesh> request(const tinygltf::Node& node);
    /// Fills the meshes, on all threads.
    void decode();

private:
    struct Request {
        std::shared_ptr<Mesh> mesh;
        std::vector<GltfPrimitive> primitives;
    };

    std::optional<GltfPrimitive> measure(const std::string& pointer, const tinygltf::Primitive& primitive,
                                         JsonValue written, const std::vector<double>& weights);
    void check_draco_count(std::size_t accessor, const DracoData& data) const;

    GltfFile& file_;
    const tinygltf::Model& gltf_;
    GltfAccessors& accessors_;
    std::vector<JsonValue> written_;
    std::vector<JsonValue> materials_;
    std::map<std::pair<int, std::vector<double>>, std::shared_ptr<const Mesh>>
        known_;  ///< By index and weights.
    std::vector<Request> requests_;
};

}  // namespace plumb
