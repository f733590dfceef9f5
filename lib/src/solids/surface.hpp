#pragma once

#include "geometry/triangle.hpp"
#include "solids/solid.hpp"

/// A solid as a surface with two sides, whatever it is made of.
namespace plumb {

/// A triangle of a solid's surface.
struct Facet {
    TriangleCorners corners;
    Vec3 front{0};  ///< A unit normal: out of a solid, or toward the same side all over a sheet.
    bool bounds_a_solid = true;
};

/// Calls `visit` with the faces of a piece of `solid`, as triangles.
void for_facets_of(const Solid& solid, const Piece& piece, FunctionRef<void(const Facet&)> visit);

/// The same for all its pieces.
void for_facets_of(const Solid& solid, FunctionRef<void(const Facet&)> visit);
/// Calls `visit` with the lids of a mesh's solid parts that meet `box`, until it returns false. Returns
/// whether none did.
bool for_lids_near(const Solid& mesh, const Bounds& box, FunctionRef<bool(const Facet&)> visit);

/// On the surface the answer may be either.
bool contains(const Solid& solid, const Vec3& point);

struct SurfacePoint {
    double distance = infinity;
    Vec3 point{0};
    Facet facet;
};

enum class Surfaces : std::uint8_t {
    drawn,   ///< Every face that it has.
    sheets,  ///< The faces that bound no solid.
    solid,   ///< Those that do, and the lids of its holes.
    outer,   ///< The same, less those that another part of it covers.
};

/// The nearest point of the surfaces, if there is one within `most`. One nearer than `near_enough` ends the
/// search.
std::optional<SurfacePoint> nearest_surface(const Solid& solid, const Vec3& point, Surfaces which,
                                            double most = infinity, double near_enough = 0);

struct SurfaceNearby {
    double distance = infinity;
    Vec3 outward{0};
};

/// The nearest surface of a mesh, if `point` is inside it. One farther than `enough` is said to be that far.
std::optional<SurfaceNearby> depth_inside(const Solid& mesh, const Vec3& point, double enough);

/// Of all its faces.
double surface_area(const Solid& solid);
/// The centre of its volume, or of its area if it has no inside.
Vec3 centre_of_mass(const Solid& solid);

}  // namespace plumb
