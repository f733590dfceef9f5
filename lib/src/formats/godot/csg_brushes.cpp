#include "formats/godot/csg_brushes.hpp"

#include <glm/trigonometric.hpp>
#include <numbers>
#include <numeric>

#include "geometry/csg/weld.hpp"
#include "geometry/polygon.hpp"
#include "geometry/triangle.hpp"
#include "geometry/triangulate.hpp"

namespace plumb {
namespace {

constexpr double whole_spin = 2 * std::numbers::pi;

TriangleMesh welded_as_by_godot(const TriangleMesh& brush) {
    check_reach_of_brush(brush);
    return welded_within(brush, 2 * std::numeric_limits<float>::epsilon());
}

/// The engine ignores a count that is too small.
std::int64_t sides_of_brush(const GodotValue& written, std::int64_t absent) {
    return written.whole(absent) < 3 ? absent : written.whole(absent);
}

}  // namespace

void check_reach_of_brush(const TriangleMesh& brush) {
    for (const Vec3& vertex : brush.vertices) {
        if (!glm::all(glm::lessThanEqual(glm::abs(vertex), Vec3(limits::coordinate))))
            throw Error(fmt::format("this CSG tree reaches past the limit of {:.0f} m", limits::coordinate));
    }
}

void GodotBrushes::count_triangles(double triangles) {
    if (!((triangles_ += triangles) <= limits::csg_triangles)) {
        throw Error(fmt::format("this CSG tree's brushes have more than the limit of {} triangles",
                                limits::csg_triangles));
    }
    if (!size_.admits(static_cast<std::uint64_t>(triangles), sizeof(Vec3)))
        throw Error("this CSG tree " + DecodedSize::refusal());
}

TriangleMesh GodotBrushes::swept(const Outline& outline, std::span<const Frame> frames, Ends ends) {
    TriangleMesh mesh;
    mesh.vertices.reserve(frames.size() * outline.size());
    mesh.triangles.reserve(2 * frames.size() * outline.size());
    for (const Frame& frame : frames) {
        for (const Vec2& corner : outline) mesh.vertices.push_back(frame.point({corner, 0}));
    }
    const auto count = static_cast<std::uint32_t>(outline.size());
    const auto all = static_cast<std::uint32_t>(mesh.vertices.size());
    for (std::uint32_t ring = 0; ring < (ends == Ends::joined ? all : all - count); ring += count) {
        const std::uint32_t ahead = (ring + count) % all;
        for (std::uint32_t at = 0; at < count; ++at) {
            const std::uint32_t next = (at + 1) % count;
            mesh.triangles.push_back({ring + at, ring + next, ahead + next});
            mesh.triangles.push_back({ring + at, ahead + next, ahead + at});
        }
    }
    if (ends == Ends::joined) return mesh;
    std::vector<std::uint32_t> corners(count);
    std::iota(corners.begin(), corners.end(), 0U);
    std::vector<Vec3> flat(count);
    for (const std::uint32_t at : corners) flat[at] = {outline[at], 0};
    std::vector<std::array<std::uint32_t, 3>> cap;
    triangulate_face(flat, corners, cap);
    for (const auto& [a, b, c] : cap) mesh.triangles.push_back({a, c, b});
    for (const auto& [a, b, c] : cap)
        mesh.triangles.push_back({all - count + a, all - count + b, all - count + c});
    return mesh;
}

TriangleMesh GodotBrushes::spun(const Outline& outline, std::int64_t sides, double start, double angle) {
    count_triangles(2 * static_cast<double>(sides) * static_cast<double>(outline.size()));
    const Ends ends = angle < whole_spin ? Ends::capped : Ends::joined;
    std::vector<Frame> frames;
    for (std::int64_t side = 0; side < sides + (ends == Ends::capped ? 1 : 0); ++side)
        frames.push_back({Vec3(0), rotation_about_y(start + angle * static_cast<double>(side) /
                                                                static_cast<double>(sides))});
    return welded_as_by_godot(swept(outline, frames, ends));
}

TriangleMesh GodotBrushes::sphere(const GodotProperties& own) {
    const double radius = own["radius"].number(0.5) > 0 ? own["radius"].number(0.5) : 0.5;
    const std::int64_t rings = own["rings"].whole(6);
    if (rings < 2) return {};
    count_triangles(static_cast<double>(rings));
    Outline outline{{0, radius}};
    for (std::int64_t ring = 1; ring < rings; ++ring) {
        const double angle = std::numbers::pi * static_cast<double>(ring) / static_cast<double>(rings);
        outline.emplace_back(radius * std::sin(angle), radius * std::cos(angle));
    }
    outline.emplace_back(0, -radius);
    return spun(outline, std::max<std::int64_t>(own["radial_segments"].whole(12), 4), -whole_spin / 4,
                whole_spin);
}

TriangleMesh GodotBrushes::torus(const GodotProperties& own) {
    const double inner = own["inner_radius"].number(0.5);
    const double outer = own["outer_radius"].number(1);
    if (inner == outer) return {};
    const std::int64_t corners = sides_of_brush(own["ring_sides"], 6);
    count_triangles(static_cast<double>(corners));
    Outline outline;
    for (std::int64_t corner = 0; corner < corners; ++corner) {
        const Vec2 heading =
            heading_of(whole_spin * static_cast<double>(corner) / static_cast<double>(corners));
        outline.push_back((Vec2(inner + outer, 0) + heading * std::abs(outer - inner)) / 2.0);
    }
    return spun(outline, sides_of_brush(own["sides"], 8), 0, whole_spin);
}

TriangleMesh GodotBrushes::polygon(const GodotCsgNode& node) {
    const GodotProperties& own = *node.properties;
    Outline outline{{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    if (own["polygon"]) {
        const std::vector<double> numbers = own["polygon"].numbers();
        outline.clear();
        for (std::size_t at = 0; at + 1 < numbers.size(); at += 2)
            outline.emplace_back(numbers[at], numbers[at + 1]);
    }
    if (outline.size() < 3) return {};
    count_triangles(2 * static_cast<double>(outline.size()));
    if (signed_area(outline) > 0) std::reverse(outline.begin(), outline.end());

    enum Mode : std::uint8_t { depth_mode, spin_mode, path_mode };
    const std::int64_t mode = own["mode"].whole(depth_mode);
    if (mode == path_mode) return along_path(outline, node);
    if (mode == spin_mode) {
        const double degrees = own["spin_degrees"].number(360);
        return spun(outline, sides_of_brush(own["spin_sides"], 8), 0,
                    degrees < 0.01 || degrees >= 360 ? whole_spin : glm::radians(degrees));
    }
    count_triangles(2 * static_cast<double>(outline.size()));
    const double depth = own["depth"].number(1) < 0.001 ? 1 : own["depth"].number(1);
    return welded_as_by_godot(swept(outline, std::array{Frame(), Frame{{0, 0, -depth}}}, Ends::capped));
}

TriangleMesh GodotBrushes::along_path(const Outline& outline, const GodotCsgNode& node) {
    const GodotProperties& own = *node.properties;
    const double interval = own["path_interval"].number(1);
    if (node.curve == nullptr || node.curve->length() == 0 || interval <= 0) return {};
    const GodotCurve& curve = *node.curve;
    // The engine divides in single precision, which decides how a whole quotient is rounded up.
    const auto single = static_cast<float>(std::clamp(interval, 1e-20, 1e20));
    const double steps = own["path_interval_type"].whole() == 0
                             ? std::max(1.0F, std::ceil(static_cast<float>(curve.length()) / single))
                             : std::ceil(static_cast<double>(curve.control_points()) / single) - 1;
    if (steps < 1) return {};
    count_triangles(2 * (steps + 1) * static_cast<double>(outline.size()));
    const double step = curve.length() / steps;

    enum PathRotation : std::uint8_t { as_drawn, along_it, tilted_with_it };
    const std::int64_t rotation = own["path_rotation"].whole(tilted_with_it);
    const bool is_accurate = own["path_rotation_accurate"].flag(false);
    const bool is_joined = own["path_joined"].flag(false);
    // The path's global frame is applied within the node's own, wherever the node is.
    const Frame base = own["path_local"].flag(false) ? Frame() : node.path_frame;
    const auto frame_at = [&](double offset, double before) {
        const Vec3 forward = rotation == as_drawn ? Vec3(0, 0, -1)
                             : is_accurate        ? -curve.posture_at(offset)[2]
                                                  : curve.point_at(offset + step) - curve.point_at(before);
        const Vec3 up = rotation == tilted_with_it ? curve.up_at(offset) : Vec3(0, 1, 0);
        return nested_in(base, {curve.point_at(offset), godot_looking_at(forward, up)});
    };

    const double simplify = own["path_simplify_angle"].number();
    std::vector<Frame> frames{frame_at(0, is_joined ? curve.length() : 0)};
    Vec3 run{0};  // The way that the last stretch set out.
    const auto last = static_cast<std::int64_t>(steps) + (is_joined ? 1 : 0);
    for (std::int64_t at = 1; at <= last; ++at) {
        const double before = step * static_cast<double>(at - 1);
        const double offset = is_joined && at == last ? 0 : step * static_cast<double>(at);
        const Vec3 heading = unit_or_zero(curve.point_at(offset) - curve.point_at(before));
        if (simplify > 0 && at > 1 && glm::dot(run, heading) > std::cos(glm::radians(simplify))) {
            frames.pop_back();
        } else {
            run = heading;
        }
        frames.push_back(frame_at(offset, before));
    }
    if (is_joined) frames.pop_back();
    return welded_as_by_godot(swept(outline, frames, is_joined ? Ends::joined : Ends::capped));
}

std::optional<TriangleMesh> GodotBrushes::brush_of(const GodotCsgNode& node) {
    const GodotProperties& own = *node.properties;
    if (node.type == "CSGBox3D") {
        const Vec3 half = own["size"].vector(Vec3(1)) / 2.0;
        count_triangles(12);
        return swept({{-half.x, -half.y}, {-half.x, half.y}, {half.x, half.y}, {half.x, -half.y}},
                     std::array{Frame{{0, 0, half.z}}, Frame{{0, 0, -half.z}}}, Ends::capped);
    }
    if (node.type == "CSGCylinder3D") {
        const double top = own["height"].number(2) / 2;
        const double radius = own["radius"].number(0.5);
        return spun({{0, top}, {own["cone"].flag(false) ? 0 : radius, top}, {radius, -top}, {0, -top}},
                    sides_of_brush(own["sides"], 8), 0, whole_spin);
    }
    if (node.type == "CSGSphere3D") return sphere(own);
    if (node.type == "CSGTorus3D") return torus(own);
    if (node.type == "CSGPolygon3D") return polygon(node);
    if (node.mesh == nullptr) return TriangleMesh();
    count_triangles(static_cast<double>(node.mesh->triangles.size()));
    TriangleMesh mesh = welded_as_by_godot(*node.mesh);
    if (!is_watertight(mesh)) return std::nullopt;
    return mesh;
}

}  // namespace plumb
