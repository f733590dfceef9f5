#include <plumb/triangle_index.hpp>

#include "index/triangles/bvh_index.hpp"
#include "index/triangles/grid_index.hpp"

namespace plumb {

std::unique_ptr<TriangleIndex> TriangleIndex::build(std::shared_ptr<const TriangleMesh> mesh,
                                                    const IndexOptions& options) {
    mesh_index::CheckedMesh checked(std::move(mesh));
    if (options.kind == IndexKind::grid) {
        return std::make_unique<mesh_index::GridIndex>(std::move(checked), options.grid_cells);
    }
    return std::make_unique<mesh_index::BvhIndex>(std::move(checked), mesh_index::simd_paths().front());
}

}  // namespace plumb
