#pragma once

#include "base/function_ref.hpp"
#include "formats/gltf/file.hpp"
#include "formats/gltf/model.hpp"

namespace plumb {

/// Reads the physics extensions of Khronos and of OMI. They are not screened, so what they have wrong is left
/// out.
class GltfPhysics {
public:
    explicit GltfPhysics(const GltfFile& file);

    /// Sets the node's `body` and `collider`. `mesh_at` gets an index that may be out of range, and may
    /// return null.
    void read(JsonValue written, FunctionRef<std::shared_ptr<const Mesh>(JsonValue index)> mesh_at,
              GltfNode& node) const;

private:
    std::vector<JsonValue> nodes_;
    std::vector<JsonValue> khr_shapes_;
    std::vector<JsonValue> omi_shapes_;
};

}  // namespace plumb
