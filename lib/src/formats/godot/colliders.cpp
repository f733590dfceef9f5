#include "formats/godot/shapes.hpp"
#include "formats/swept_meshes.hpp"
#include "geometry/convex_hull_3d.hpp"
#include "scene/pose.hpp"

/// Godot's collision shapes, with its defaults.
namespace plumb {
namespace {

std::vector<Vec3> godot_points(const GodotValue& packed, DecodedSize& size) {
    const std::vector<double> n = packed.numbers();
    if (!size.admits(n.size(), 2 * sizeof(double))) packed.fail(DecodedSize::refusal());
    std::vector<Vec3> points;
    points.reserve(n.size() / 3);
    for (std::size_t at = 0; at + 2 < n.size(); at += 3) points.emplace_back(n[at], n[at + 1], n[at + 2]);
    return points;
}

TriangleMesh concave_faces(const GodotValue& data, DecodedSize& size) {
    TriangleMesh mesh{godot_points(data, size)};
    for (std::uint32_t at = 0; at + 2 < mesh.vertices.size(); at += 3)
        mesh.triangles.push_back({at, at + 2, at + 1});
    return mesh;
}

/// A height that is not a number is a hole.
TriangleMesh height_map(const GodotProperties& own, DecodedSize& size) {
    const std::int64_t width = own["map_width"].whole(2);
    const std::int64_t depth = own["map_depth"].whole(2);
    if (width < 2 || depth < 2) return {};
    std::vector<double> heights = own["map_data"].any_numbers();
    // The engine takes heights that are not written for 0, but the editor leaves none out of a large map.
    constexpr std::int64_t most_unwritten = 4096;
    if ((std::ssize(heights) + most_unwritten) / width < depth)
        own.section->fail(
            fmt::format("this height map of {} by {} has only {} heights", width, depth, heights.size()));
    heights.resize(static_cast<std::size_t>(width * depth));
    if (!size.admits(heights.size(), 2 * sizeof(Vec3)))
        own.section->fail("this height map " + DecodedSize::refusal());
    const auto row = static_cast<std::uint32_t>(width);
    const auto is_there = [&](std::uint32_t at) { return std::abs(heights[at]) <= limits::coordinate; };
    TriangleMesh mesh;
    for (std::uint32_t at = 0; at < heights.size(); ++at) {
        const std::uint32_t x = at % row;
        const std::uint32_t z = at / row;
        mesh.vertices.emplace_back(x - static_cast<double>(width - 1) / 2, is_there(at) ? heights[at] : 0,
                                   z - static_cast<double>(depth - 1) / 2);
        if (x + 1 == width || z + 1 == depth || !is_there(at + 1) || !is_there(at + row)) continue;
        if (is_there(at)) mesh.triangles.push_back({at, at + row, at + 1});
        if (is_there(at + row + 1)) mesh.triangles.push_back({at + 1, at + row, at + row + 1});
    }
    return mesh;
}

TriangleMesh collision_polygon(const GodotProperties& own) {
    const std::vector<double> n = own["polygon"].numbers();
    std::vector<Vec2> outline;
    for (std::size_t at = 0; at + 1 < n.size(); at += 2) outline.emplace_back(n[at], n[at + 1]);
    return outline.size() < 3 ? TriangleMesh() : extruded_along_z(std::move(outline), own["depth"].number(1));
}

}  // namespace

bool is_a_known_collider(std::string_view type) {
    constexpr std::array<std::string_view, 8> known{
        "BoxShape3D",           "SphereShape3D",        "CylinderShape3D",       "CapsuleShape3D",
        "WorldBoundaryShape3D", "ConvexPolygonShape3D", "ConcavePolygonShape3D", "HeightMapShape3D"};
    return std::find(known.begin(), known.end(), type) != known.end();
}

std::optional<ColliderShape> collider_shape(std::string_view type, const GodotProperties& properties,
                                            DecodedSize& size) {
    if (type == "BoxShape3D")
        return box_collider(properties["size"] ? properties["size"].vector(Vec3(1))
                                               : 2.0 * properties["extents"].vector(Vec3(0.5)));
    const double radius = properties["radius"].number(0.5);
    if (type == "SphereShape3D") return capsule_collider(radius, 0);
    if (type == "CylinderShape3D") return cylinder_collider(radius, properties["height"].number(2));
    if (type == "CapsuleShape3D") {
        const double height = properties["height"].number(std::max(2.0, 2 * radius));
        return capsule_collider(std::min(radius, height / 2), std::max(height - 2 * radius, 0.0));
    }
    if (type == "WorldBoundaryShape3D") {
        const std::vector<double> n =
            properties["plane"] ? properties["plane"].numbers(4) : std::vector{0., 1., 0., 0.};
        const Vec3 normal(n[0], n[1], n[2]);
        if (normal == Vec3(0)) return std::nullopt;
        return plane_collider(glm::normalize(normal), n[3] / glm::length(normal));
    }
    const GodotShape made =
        shape_with({type == "ConvexPolygonShape3D" ? hull_of_points(godot_points(properties["points"], size))
                    : type == "ConcavePolygonShape3D" ? concave_faces(properties["data"], size)
                    : type == "HeightMapShape3D"      ? height_map(properties, size)
                    : type == "CollisionPolygon3D"    ? collision_polygon(properties)
                                                      : TriangleMesh()});
    return made.mesh ? std::optional(ColliderShape{.mesh = made.mesh}) : std::nullopt;
}

}  // namespace plumb
