#pragma once

#include "base/function_ref.hpp"
#include "index/prism_set.hpp"
#include "solids/mesh/mesh_shape.hpp"

namespace plumb {

/// A shape in space: a turned box, upright prisms, or a placed mesh. It is a view, cheap to make and to move.
struct Solid {
    enum class Type : std::uint8_t { nothing, box, prisms, mesh };

    Type type = Type::nothing;
    Frame frame;  ///< A box's middle and unit axes; the prisms' offset; a mesh's origin and scaled axes.
    Vec3 half{0};
    const PrismSet* prisms = nullptr;
    const MeshShape* mesh = nullptr;
    Bounds bounds;                        ///< Tight, except around a turned mesh.
    const BoxTree::Node* crop = nullptr;  ///< Where walks over a mesh start, if not at its root.

    /// For a mesh with faces.
    [[nodiscard]] const BoxTree::Node& first_node() const {
        return crop != nullptr ? *crop : mesh->tree().tree().root();
    }

    [[nodiscard]] bool is_mesh() const { return type == Type::mesh; }
    [[nodiscard]] bool is_convex() const {
        return type == Type::box || (type == Type::prisms && prisms->prisms().size() == 1);
    }
    /// Whether some part of it is solid, and not only a surface.
    [[nodiscard]] bool is_solid_mesh() const { return is_mesh() && mesh->tree().has_inside(frame.axes); }
};

Solid box_solid(const Frame& middle, const Vec3& half);
Solid box_solid(const Bounds& box);
Solid prism_solid(const PrismSet& prisms);
Solid mesh_solid(const MeshShape& mesh, const Frame& frame);

/// A box around the solid, turned as it is.
Solid box_around(const Solid& solid);

/// A view whose walks may leave out the pieces that miss `space`, which spares a small thing on a large mesh
/// most of the way down its tree. It says nothing of the solid's inside.
Solid cropped(Solid solid, const Bounds& space);

inline Solid moved(Solid solid, const Vec3& by) {
    solid.frame.origin += by;
    solid.bounds = moved(solid.bounds, by);
    return solid;
}

/// Two solids moved together so that they meet near the origin, where doubles are finest.
struct NearOrigin {
    NearOrigin(const Solid& first, const Solid& second)
        : origin(glm::round(middle_of(common_part(first.bounds, second.bounds)))),
          a(moved(first, -origin)),
          b(moved(second, -origin)) {}

    Vec3 origin;
    Solid a;
    Solid b;
};

/// A convex piece of a solid.
struct Piece {
    Convex shape;
    std::uint32_t triangle = 0;
    int facing = 0;  ///< For a triangle of a solid part: 1 if its normal points out, -1 if in. Otherwise 0.

    /// Of any length; zero if the piece has no one outside.
    [[nodiscard]] Vec3 outward() const { return shape.normals()[0] * static_cast<double>(facing); }
};

/// For a solid that `is_convex`.
Convex only_piece(const Solid& convex);
Piece triangle_of(const Solid& mesh, std::uint32_t triangle);

/// The corners of a mesh's triangle, taken into `frame`.
inline TriangleCorners corners_in(const Frame& frame, const Solid& mesh, std::uint32_t triangle) {
    const TriangleMesh& geometry = mesh.mesh->geometry();
    const auto [i, j, k] = geometry.triangles[triangle];
    return {frame.point(geometry.vertices[i]), frame.point(geometry.vertices[j]),
            frame.point(geometry.vertices[k])};
}

/// As `BoxTree::walk`, over a solid's pieces.
void walk_pieces(const Solid& solid, const double& limit, FunctionRef<double(const Bounds&)> score,
                 FunctionRef<void(const Piece&)> visit);
/// Calls `visit` for each piece that meets `box`, and some more, until it returns false. Returns
/// whether none did.
bool for_pieces_near(const Solid& solid, const Bounds& box, FunctionRef<bool(const Piece&)> visit);

/// A corner at the solid's lowest height.
Vec3 lowest_corner(const Solid& solid);
/// The middle of a box's underside, or of the underside of a mesh's bounds.
Vec3 underside_middle(const Solid& solid);

/// The range of `dot(point, axis)` over the solid, good to a few millionths of its size.
Interval extent_along(const Solid& solid, const Vec3& axis);
/// Like `Solid::bounds`, but tight around a turned mesh too.
Bounds tight_bounds(const Solid& solid);
/// The same along one axis.
Interval tight_range(const Solid& solid, int axis);

}  // namespace plumb
