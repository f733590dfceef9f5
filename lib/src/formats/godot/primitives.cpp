#include <numbers>

#include "formats/godot/shapes.hpp"

/// The meshes that Godot makes from a few figures, with its defaults and its corners. Flat faces are not
/// subdivided, which changes no shape.
namespace plumb {
namespace {

constexpr double half_turn = std::numbers::pi;

void add_godot_quad(TriangleMesh& mesh, const std::array<std::uint32_t, 4>& corners) {
    const auto [a, b, c, d] = corners;
    if (a != b && b != c && a != c) mesh.triangles.push_back({a, b, c});
    if (a != c && c != d && a != d) mesh.triangles.push_back({a, c, d});
}

/// `outline` is convex and counter-clockwise in X and Y.
TriangleMesh extruded_along_z(const std::vector<Vec2>& outline, double depth) {
    TriangleMesh mesh;
    for (const double z : {depth / 2, -depth / 2}) {
        for (const Vec2& corner : outline) mesh.vertices.emplace_back(corner, z);
    }
    const auto count = static_cast<std::uint32_t>(outline.size());
    for (std::uint32_t at = 0; at < count; ++at) {
        const std::uint32_t next = (at + 1) % count;
        add_godot_quad(mesh, {at, at + count, next + count, next});
        if (at == 0 || next == 0) continue;
        mesh.triangles.push_back({0, at, next});
        mesh.triangles.push_back({count, next + count, at + count});
    }
    return mesh;
}

class PrimitiveMaker {
public:
    PrimitiveMaker(const GodotProperties& properties, DecodedSize& size) : own_(properties), size_(size) {}

    /// Nothing for a type that it does not know.
    std::optional<TriangleMesh> make(std::string_view type) {
        if (type == "BoxMesh" || type == "CSGBox3D" || type == "PrismMesh") {
            const Vec3 half = own_["size"].vector(Vec3(1)) * 0.5;
            const double ridge = half.x * (2 * own_["left_to_right"].number(0.5) - 1);
            std::vector<Vec2> outline{{-half.x, -half.y}, {half.x, -half.y}, {ridge, half.y}};
            if (type != "PrismMesh") outline = {outline[0], outline[1], {half.x, half.y}, {-half.x, half.y}};
            return extruded_along_z(outline, 2 * half.z);
        }
        if (type == "PlaneMesh" || type == "QuadMesh") return plane(type == "QuadMesh");
        if (type == "CylinderMesh") return cylinder();
        if (type == "CSGCylinder3D") return csg_cylinder();
        if (type == "SphereMesh") return sphere();
        if (type == "CapsuleMesh") return capsule();
        if (type == "TorusMesh") return torus();
        return std::nullopt;
    }

private:
    [[nodiscard]] std::uint32_t count(std::string_view key, std::int64_t absent, std::int64_t least) const {
        constexpr std::int64_t most = 1'000'000;
        const std::int64_t read = own_[key].whole(absent);
        if (read > most) own_[key].expected("at most a million");
        return static_cast<std::uint32_t>(std::max(read, least));
    }

    /// Turns a profile of (radius, height), listed from the top down, about Y. The first side starts at
    /// `start` radians from +Z toward +X.
    TriangleMesh turned(std::vector<Vec2> profile, std::uint32_t sides, double start) {
        profile.erase(std::unique(profile.begin(), profile.end()), profile.end());
        const std::uint64_t corners = std::uint64_t{sides} * profile.size();
        if (2 * corners > limits::triangles || !size_.admits(corners, 2 * sizeof(Vec3)))
            own_.section->fail("this mesh has too many segments, or " + DecodedSize::refusal());
        TriangleMesh mesh;
        std::vector<std::uint32_t> above;
        for (const Vec2& point : profile) {
            std::vector<std::uint32_t> ring;
            for (std::uint32_t side = 0; side < sides; ++side) {
                const double angle = start + 2 * half_turn * side / sides;
                if (side == 0 || point.x != 0)
                    mesh.vertices.emplace_back(point.x * std::sin(angle), point.y, point.x * std::cos(angle));
                ring.push_back(static_cast<std::uint32_t>(mesh.vertices.size() - 1));
            }
            for (std::uint32_t side = 0; side < above.size(); ++side) {
                const std::uint32_t next = (side + 1) % sides;
                add_godot_quad(mesh, {above[side], ring[side], ring[next], above[next]});
            }
            above = std::move(ring);
        }
        return mesh;
    }

    [[nodiscard]] TriangleMesh plane(bool is_quad) const {
        const Vec2 half = own_["size"].vector(Vec2(is_quad ? 1 : 2)) * 0.5;
        const std::int64_t facing = own_["orientation"].whole(is_quad ? 2 : 1);
        const Vec3 across = facing == 0 ? Vec3(0, 0, -half.x) : Vec3(half.x, 0, 0);
        const Vec3 along = facing == 1 ? Vec3(0, 0, -half.y) : Vec3(0, half.y, 0);
        const Vec3 middle = own_["center_offset"].vector(Vec3(0));
        return {{middle - across - along, middle + across - along, middle + across + along,
                 middle - across + along},
                {{0, 1, 2}, {0, 2, 3}}};
    }

    TriangleMesh cylinder() {
        const double top = own_["height"].number(2) / 2;
        std::vector<Vec2> profile{{own_["top_radius"].number(0.5), top},
                                  {own_["bottom_radius"].number(0.5), -top}};
        if (own_["cap_top"].flag(true)) profile.insert(profile.begin(), Vec2(0, top));
        if (own_["cap_bottom"].flag(true)) profile.emplace_back(0, -top);
        return turned(std::move(profile), count("radial_segments", 64, 4), 0);
    }

    TriangleMesh csg_cylinder() {
        const double top = own_["height"].number(2) / 2;
        const double radius = own_["radius"].number(0.5);
        return turned({{0, top}, {own_["cone"].flag(false) ? 0 : radius, top}, {radius, -top}, {0, -top}},
                      count("sides", 8, 3), half_turn / 2);
    }

    TriangleMesh sphere() {
        const bool is_half = own_["is_hemisphere"].flag(false);
        const double radius = own_["radius"].number(0.5);
        const double top = own_["height"].number(1) * (is_half ? 1 : 0.5);
        const std::uint32_t bands = count("rings", 32, 1) + 1;
        std::vector<Vec2> profile;
        for (std::uint32_t band = 0; band <= bands; ++band) {
            const double angle = half_turn * band / bands;
            profile.emplace_back(band == bands ? 0 : radius * std::sin(angle),
                                 is_half && 2 * band >= bands ? 0 : top * std::cos(angle));
        }
        return turned(std::move(profile), count("radial_segments", 64, 4), 0);
    }

    TriangleMesh capsule() {
        const double wanted = own_["radius"].number(0.5);
        const double height = own_["height"].number(std::max(2.0, 2 * wanted));
        const double radius = std::min(wanted, height / 2);
        const std::uint32_t bands = count("rings", 8, 0) + 1;
        std::vector<Vec2> profile;
        for (std::uint32_t band = 0; band <= bands; ++band) {
            const double angle = half_turn / 2 * band / bands;
            profile.emplace_back(radius * std::sin(angle),
                                 height / 2 - radius + (band == bands ? 0 : radius * std::cos(angle)));
        }
        for (std::size_t at = profile.size(); at-- > 0;) profile.push_back(profile[at] * Vec2(1, -1));
        return turned(std::move(profile), count("radial_segments", 64, 4), half_turn);
    }

    TriangleMesh torus() {
        const double inner = own_["inner_radius"].number(0.5);
        const double outer = own_["outer_radius"].number(1);
        if (inner == outer) return {};
        const std::uint32_t bands = count("ring_segments", 32, 3);
        std::vector<Vec2> profile;
        for (std::uint32_t band = 0; band <= bands; ++band) {
            const double angle = 2 * half_turn * (band % bands) / bands;
            profile.push_back(Vec2((inner + outer) / 2, 0) +
                              Vec2(-std::cos(angle), std::sin(angle)) * std::abs(outer - inner) / 2.0);
        }
        return turned(std::move(profile), count("rings", 64, 3), half_turn);
    }

    const GodotProperties& own_;
    DecodedSize& size_;
};

/// Empty for one that follows a path.
Bounds extent_of_csg(std::string_view type, const GodotProperties& own) {
    if (type == "CSGSphere3D") return grown(Bounds{Vec3(0), Vec3(0)}, own["radius"].number(0.5));
    if (type == "CSGTorus3D") {
        const double inner = own["inner_radius"].number(0.5);
        const double outer = own["outer_radius"].number(1);
        const Vec3 half(std::max(inner, outer), std::abs(outer - inner) / 2, std::max(inner, outer));
        return {-half, half};
    }
    const std::int64_t mode = own["mode"].whole();
    if (type != "CSGPolygon3D" || mode > 1) return {};
    const std::vector<double> outline =
        own["polygon"] ? own["polygon"].numbers() : std::vector{0., 0., 1., 1.};
    Bounds extent;
    for (std::size_t at = 0; at + 1 < outline.size(); at += 2) {
        const double x = outline[at];
        extend(extent, {x, outline[at + 1], mode == 0 ? 0 : x});
        extend(extent, {mode == 0 ? x : -x, outline[at + 1], mode == 0 ? -own["depth"].number(1) : -x});
    }
    return extent;
}

}  // namespace

GodotShape primitive_shape(std::string_view type, const GodotProperties& properties, DecodedSize& size) {
    std::optional<TriangleMesh> mesh = PrimitiveMaker(properties, size).make(type);
    if (!mesh) {
        if (type == "PointMesh" || type == "CSGCombiner3D") return {};
        if (!type.starts_with("CSG"))
            return {.unchecked = type == "TextMesh" ? "text mesh" : "generated mesh"};
        return {.unchecked = godot_csg_kind, .extent = extent_of_csg(type, properties)};
    }
    if (properties["flip_faces"].flag(false)) {
        for (auto& triangle : mesh->triangles) std::swap(triangle[1], triangle[2]);
    }
    return shape_with(std::move(*mesh));
}

GodotShape shape_with(TriangleMesh mesh) {
    if (mesh.triangles.empty()) return {};
    return {std::make_shared<const Mesh>(Mesh{std::move(mesh)})};
}

Bounds bounds_of(const GodotShape& shape) {
    if (!shape.mesh) return shape.extent;
    Bounds bounds;
    for (const Vec3& vertex : shape.mesh->geometry.vertices) extend(bounds, shape.frame.point(vertex));
    return bounds;
}

}  // namespace plumb
