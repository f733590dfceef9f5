#include <numbers>

#include "formats/godot/shapes.hpp"
#include "formats/swept_meshes.hpp"

/// The meshes that Godot makes from a few figures, with its defaults and its corners. Flat faces are not
/// subdivided, which changes no shape.
namespace plumb {
namespace {

constexpr double half_turn = std::numbers::pi;

class PrimitiveMaker {
public:
    PrimitiveMaker(const GodotProperties& properties, DecodedSize& size) : own_(properties), size_(size) {}

    /// Nothing for a type that it does not know.
    std::optional<TriangleMesh> make(std::string_view type) {
        if (type == "BoxMesh" || type == "PrismMesh") {
            const Vec3 half = own_["size"].vector(Vec3(1)) * 0.5;
            const double ridge = half.x * (2 * own_["left_to_right"].number(0.5) - 1);
            std::vector<Vec2> outline{{-half.x, -half.y}, {half.x, -half.y}, {ridge, half.y}};
            if (type != "PrismMesh") outline = {outline[0], outline[1], {half.x, half.y}, {-half.x, half.y}};
            return extruded_along_z(outline, 2 * half.z);
        }
        if (type == "PlaneMesh" || type == "QuadMesh") return plane(type == "QuadMesh");
        if (type == "CylinderMesh") return cylinder();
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

    TriangleMesh turned(std::vector<Vec2> profile, std::uint32_t sides, double start) {
        const std::uint64_t corners = std::uint64_t{sides} * profile.size();
        if (2 * corners > limits::triangles || !size_.admits(corners, 2 * sizeof(Vec3)))
            own_.section->fail("this mesh has too many segments, or " + DecodedSize::refusal());
        return lathed(std::move(profile), sides, start);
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

}  // namespace

GodotShape primitive_shape(std::string_view type, const GodotProperties& properties, const Material& material,
                           DecodedSize& size) {
    std::optional<TriangleMesh> mesh = PrimitiveMaker(properties, size).make(type);
    if (type == "TextMesh") return {.unchecked = "text mesh", .extent = small_godot_extent()};
    if (type == "PointMesh" || type == "ImmediateMesh") return {};
    if (!mesh) return {.unchecked = "generated mesh", .extent = small_godot_extent()};
    if (properties["flip_faces"].flag(false)) {
        for (auto& triangle : mesh->triangles) std::swap(triangle[1], triangle[2]);
    }
    return shape_with({.geometry = std::move(*mesh), .surfaces = {{0, material}}});
}

GodotShape shape_with(Mesh mesh) {
    if (mesh.geometry.triangles.empty()) return {};
    return {std::make_shared<const Mesh>(std::move(mesh))};
}

}  // namespace plumb
