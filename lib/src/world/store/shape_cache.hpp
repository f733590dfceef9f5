#pragma once

#include <mutex>
#include <unordered_map>

#include "solids/mesh/mesh_shape.hpp"

namespace plumb {

/// The indexes of the meshes that several worlds use, which must have the same `IndexOptions`. Safe to use
/// from many threads.
class ShapeCache {
public:
    std::shared_ptr<const MeshShape> shape_of(const std::shared_ptr<const Mesh>& mesh,
                                              const IndexOptions& options) {
        const std::lock_guard lock(mutex_);
        std::shared_ptr<const MeshShape>& known = shapes_[mesh.get()];
        if (!known) known = std::make_shared<const MeshShape>(mesh, options);
        return known;
    }
    /// Makes `shape_of` give a shape that another world has indexed.
    void adopt(const Mesh* mesh, const std::shared_ptr<const MeshShape>& shape) {
        const std::lock_guard lock(mutex_);
        shapes_.try_emplace(mesh, shape);
    }
    /// Frees the indexes of meshes that nothing else holds any more.
    void sweep() {
        const std::lock_guard lock(mutex_);
        std::erase_if(shapes_, [](const auto& entry) { return entry.second->is_last_user(); });
    }

private:
    std::mutex mutex_;
    std::unordered_map<const Mesh*, std::shared_ptr<const MeshShape>> shapes_;
};

}  // namespace plumb
