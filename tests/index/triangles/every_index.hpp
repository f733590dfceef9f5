#pragma once

#include <doctest/doctest.h>

#include <optional>
#include <string>
#include <vector>

#include "index/triangles/bvh_index.hpp"
#include "support/meshes.hpp"

namespace plumb::testing {

inline std::unique_ptr<TriangleIndex> grid_of(const TriangleMesh& mesh,
                                              const std::optional<std::array<std::uint32_t, 3>>& cells) {
    return TriangleIndex::build(std::make_shared<TriangleMesh>(mesh), {IndexKind::grid, cells});
}

/// Calls `test(index)` with several grids, and with a BVH on each SIMD path that this processor can run.
template <class Test>
void on_every_index(const TriangleMesh& mesh, const Test& test) {
    const auto run = [&](const std::string& name, const TriangleIndex& index) {
        CAPTURE(name);
        test(index);
    };
    run("default grid", *grid_of(mesh, IndexOptions().grid_cells));
    run("automatic grid", *grid_of(mesh, std::nullopt));
    run("uneven grid", *grid_of(mesh, {{3, 1, 7}}));
    const mesh_index::CheckedMesh checked(std::make_shared<TriangleMesh>(mesh));
    for (const mesh_index::SimdPath& path : mesh_index::simd_paths()) {
        run("BVH on " + std::string(path.name), mesh_index::BvhIndex(checked, path));
    }
}

inline std::vector<std::optional<TriangleHit>> cast_batch(const TriangleIndex& index,
                                                          const std::vector<Ray>& rays) {
    std::vector<std::optional<TriangleHit>> hits(rays.size(), TriangleHit{-1, 0});
    index.nearest_hits(rays, hits);
    return hits;
}

/// -1 for a miss.
inline double distance_of(const std::optional<TriangleHit>& hit) {
    return hit ? hit->distance : -1;
}

/// A level square at height 0, from the origin to (size, 0, size), of unit cells.
inline TriangleMesh floor_mesh(std::uint32_t size) {
    TriangleMesh mesh;
    add_sheet(mesh, Vec3(0), Vec3(size, 0, 0), Vec3(0, 0, size), size);
    return mesh;
}

/// From the origin to (size, size, size), with faces of unit cells.
inline TriangleMesh gridded_cube(std::uint32_t size) {
    TriangleMesh mesh;
    for (int axis = 0; axis < 3; ++axis) {
        std::array<Vec3, 3> sides{Vec3(0), Vec3(0), Vec3(0)};
        for (int n = 0; n < 3; ++n) sides[n][(axis + n) % 3] = size;
        add_sheet(mesh, Vec3(0), sides[1], sides[2], size);
        add_sheet(mesh, sides[0], sides[1], sides[2], size);
    }
    return mesh;
}

inline constexpr Vec3 far_place{528980.85, 120.5, -183526.1};

}  // namespace plumb::testing
