#include "world/queries/building.hpp"

#include <map>
#include <numbers>

#include "base/disjoint_sets.hpp"
#include "solids/ray_crossings.hpp"
#include "solids/surface.hpp"
#include "world/queries/host_fit.hpp"
#include "world/queries/objects.hpp"
#include "world/queries/ray_walk.hpp"

namespace plumb {

std::vector<Vec3> treads_of(const Solid& stair) {
    constexpr double level_normal = 0.999;
    std::vector<TriangleCorners> faces;
    for_facets_of(stair, [&](const Facet& facet) {
        if (facet.front.y > level_normal) faces.push_back(facet.corners);
    });
    DisjointSets treads(faces.size());
    std::map<std::tuple<double, double, double>, std::uint32_t> first_at;
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
        for (const Vec3& corner : faces[face])
            treads.unite(face, first_at.try_emplace({corner.x, corner.y, corner.z}, face).first->second);
    }
    std::map<std::uint32_t, std::vector<TriangleCorners>> by_tread;
    for (std::uint32_t face = 0; face < faces.size(); ++face)
        by_tread[treads.find(face)].push_back(faces[face]);

    std::vector<Vec3> middles;
    for (const auto& [name, triangles] : by_tread) {
        double area = 0;
        Vec3 moment{0};
        for (const TriangleCorners& corners : triangles) {
            area += glm::length(area_of(corners));
            moment += (corners[0] + corners[1] + corners[2] - 3.0 * triangles[0][0]) *
                      (glm::length(area_of(corners)) / 3);
        }
        if (area < tolerances::least_tread_area) continue;
        // The centre of a landing that turns a corner may not be on it.
        const Vec3 centre = triangles[0][0] + moment / area;
        Vec3 middle{infinity};
        for (const TriangleCorners& corners : triangles) {
            const Vec3 nearest = nearest_on_triangle(centre, corners);
            if (glm::distance(nearest, centre) < glm::distance(middle, centre)) middle = nearest;
        }
        middles.push_back(middle);
    }
    return middles;
}

std::optional<Meeting> first_in_line(const WorldState& world, const Vec3& point, double way, double most,
                                     FunctionRef<bool(const Ref&)> counts) {
    std::optional<Meeting> first;
    Ray ray{point, {0, way, 0}, 0, most};
    walk_along(world, Purpose::drawn, ray, counts, [&](const Ref& ref) {
        const Solid solid = solid_of(world, ref);
        const double distance =
            contains(solid, point) ? 0 : nearest_crossing(solid, ray).value_or(Crossing{}).distance;
        if (distance == infinity || (first && distance > first->distance - tolerances::threshold_slack &&
                                     has_lower_id(world, first->ref, ref)))
            return;
        first = {ref, distance};
        ray.max_distance = distance + tolerances::threshold_slack;
    });
    return first;
}

std::span<const Polygon> holes_of(const WorldState& world, BodyId body) {
    const Body& own = world.bodies[body];
    return own.role == Role::slab ? world.scene.slabs[own.slot].holes : world.scene.ceilings[own.slot].holes;
}

WallPatch clear_patch(const Opening& opening) {
    WallPatch patch = patch_of(opening);
    const double side = std::min(opening.margin, opening.width / 4);
    patch.along = {patch.along.low + side, patch.along.high - side};
    patch.up.high -= std::min(opening.margin, opening.height / 4);
    return patch;
}

Solid door_space(const WorldState& world, BodyId door, double side) {
    const Opening& opening = opening_of(world, door);
    const BodyId wall = parent_of(world, door);
    const Frame frame = wall_frame(world, wall, opening.offset);
    const double length =
        side != 0 ? tolerances::door_space : 2 * tolerances::door_space + wall_of(world, wall).thickness;
    const Vec3 half = Vec3(opening.width, opening.height, length) / 2.0;
    return box_solid(
        {frame.point({0, opening.sill + half.y, side * (wall_of(world, wall).thickness / 2 + half.z)}),
         frame.axes},
        half);
}

std::vector<Prism> door_sweep(const WorldState& world, BodyId door) {
    // The chords of a leaf of 1 m are then within a third of a millimetre of its arc.
    constexpr int chords = 32;
    const Opening& opening = opening_of(world, door);
    const bool is_double = opening.door_type == DoorType::double_leaf;
    if (!is_double && opening.door_type != DoorType::hinged) return {};
    const BodyId wall = parent_of(world, door);
    const Frame frame = wall_frame(world, wall, opening.offset);
    const WallPatch patch = clear_patch(opening);
    const double leaf = patch.along.length() / (is_double ? 2 : 1);
    const double out = opening.swing == Side::front ? 1 : -1;
    std::vector<Prism> wedges;
    for (const double jamb : {-1.0, 1.0}) {
        if (!is_double && (jamb > 0) != opening.hinge_at_end) continue;
        const Vec3 hinge(jamb * patch.along.length() / 2, 0, out * wall_of(world, wall).thickness / 2);
        const auto tip = [&](int chord) {
            const double angle = std::numbers::pi / 2 * chord / chords;
            return in_plan(
                frame.point(hinge + leaf * Vec3(-jamb * std::cos(angle), 0, out * std::sin(angle))));
        };
        for (int chord = 0; chord < chords; chord += 2)
            wedges.push_back({{in_plan(frame.point(hinge)), tip(chord), tip(chord + 1), tip(chord + 2)},
                              {frame.origin.y + patch.up.low, frame.origin.y + patch.up.high}});
    }
    return wedges;
}

}  // namespace plumb
