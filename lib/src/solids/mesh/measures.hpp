#pragma once

#include <plumb/geometry.hpp>

#include "geometry/frame.hpp"
#include "solids/mesh/mesh_tree.hpp"

/// Figures of a whole mesh that do not depend on how it is cut into triangles.
namespace plumb {

struct SurfaceArea {
    double area = 0;
    Vec3 centre{0};
    Vec3 facing{0};  ///< The sum of its triangles' areas, each along its normal.
};

/// The factor by which `axes` scale all lengths, if there is one.
std::optional<double> uniform_scale(const Mat3& axes);

/// Of a mesh stretched and turned by `axes`. A mirror does not change which side is the front.
SurfaceArea surface_area(const TriangleMesh& mesh, const Mat3& axes);

struct FaceArea {
    Vec3 area;  ///< Along its normal.
    double size;
    std::uint32_t triangle;
};

/// Of the triangles that double no other, in the order of the tree, so that neighbours are together.
std::vector<FaceArea> face_areas(const TriangleMesh& mesh, const MeshTree& tree);

/// The few directions in which much of the mesh faces, one way or the other, the commonest first.
std::vector<Vec3> main_normals(const TriangleMesh& mesh);

}  // namespace plumb
