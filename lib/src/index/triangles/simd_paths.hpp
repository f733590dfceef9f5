#pragma once

#include <span>
#include <string_view>

#include "index/triangles/hit_search.hpp"
#include "index/triangles/scene_tree.hpp"

namespace plumb::mesh_index {

/// The walks of a BVH, compiled for one instruction set.
struct SimdPath {
    std::string_view name;
    void (*walk_one)(const WideTree& tree, HitSearch& search, Until until);
    /// A ray whose limits are in order must have a finite direction that is not zero.
    void (*walk_scene)(const SceneTree& scene, std::span<const Ray> rays, RayJudge& judge);
    /// The first `count`, which is not 0.
    void (*run_triangle_tests)(RayTriangleTests& tests, std::size_t count);
    void (*walk_outward)(const SceneTree& scene, const Vec3& point, const double& limit, PartVisitor visit);
};

/// Those that this processor can run, fastest first. There is always one.
std::span<const SimdPath> simd_paths();

}  // namespace plumb::mesh_index
