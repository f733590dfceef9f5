#pragma once

#include <fmt/format.h>

#include <plumb/check.hpp>
#include <plumb/world.hpp>

#include "geometry/bounds.hpp"
#include "support/meshes.hpp"

/// Small scenes, written in a line or two.
namespace plumb::testing {

inline Item box(const std::string& id, const Vec3& position, const Vec3& size = Vec3(1), double yaw = 0) {
    return {{{id}}, position, size, nullptr, Vec3(0, yaw, 0)};
}

inline Item model(const std::string& id, TriangleMesh mesh, const Vec3& position = Vec3(0)) {
    return {{{id}}, position, std::nullopt, std::make_shared<const Mesh>(Mesh{std::move(mesh)})};
}

/// `object` after `change(object)`.
template <class Type, class Change>
Type with(Type object, const Change& change) {
    change(object);
    return object;
}

inline Item fixed(Item item) {
    item.is_static = true;
    return item;
}

inline Item hung(Item item, const std::string& parent, Attachment how = Attachment::wall_side,
                 Side side = Side::front) {
    item.parent = parent;
    item.attach_to = how;
    item.side = side;
    return item;
}

inline Polygon rectangle(double x0, double z0, double x1, double z1) {
    return {{x0, z0}, {x1, z0}, {x1, z1}, {x0, z1}};
}

inline Wall wall(const std::string& id, const Vec2& start, const Vec2& end, double thickness = 0.1) {
    return {{{id}}, start, end, thickness};
}

inline Slab slab(const std::string& id, Polygon polygon, double elevation = 0.05,
                 std::vector<Polygon> holes = {}) {
    return {{{id}}, std::move(polygon), std::move(holes), elevation};
}

inline Ceiling ceiling(const std::string& id, Polygon polygon, std::vector<Polygon> holes = {}) {
    return {{{id}}, std::move(polygon), std::move(holes)};
}

inline Blocks blocks(std::vector<Cell> cells, const std::string& id = "b") {
    return {{{id}}, std::move(cells)};
}

inline void add(Scene& scene, Item item) {
    scene.items.push_back(std::move(item));
}
inline void add(Scene& scene, Wall object) {
    scene.walls.push_back(std::move(object));
}
inline void add(Scene& scene, Slab object) {
    scene.slabs.push_back(std::move(object));
}
inline void add(Scene& scene, Ceiling object) {
    scene.ceilings.push_back(std::move(object));
}
inline void add(Scene& scene, Blocks object) {
    scene.blocks.push_back(std::move(object));
}

/// One level, "L", with these objects.
template <class... Objects>
Scene scene_of(Objects... objects) {
    Scene scene;
    scene.levels.push_back({{"L"}});
    (add(scene, std::move(objects)), ...);
    return scene;
}

/// Adds a closed box, wound outward, with each face cut into `cuts` by `cuts` squares.
inline void add_box(TriangleMesh& mesh, const Bounds& bounds, int cuts = 1) {
    const auto at = [&](int axis, int step) {
        return step == cuts ? bounds.max[axis] : bounds.min[axis] + size_of(bounds)[axis] * step / cuts;
    };
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const int u = (axis + 2 - face % 2) % 3;
        const int v = 3 - axis - u;
        const auto corner = [&](int i, int j) {
            Vec3 point{0};
            point[axis] = at(axis, face % 2 * cuts);
            point[u] = at(u, i);
            point[v] = at(v, j);
            return point;
        };
        for (int square = 0; square < cuts * cuts; ++square) {
            const int i = square / cuts;
            const int j = square % cuts;
            add_triangle(mesh, corner(i, j), corner(i + 1, j), corner(i + 1, j + 1));
            add_triangle(mesh, corner(i, j), corner(i + 1, j + 1), corner(i, j + 1));
        }
    }
}

inline TriangleMesh boxes_mesh(const std::vector<Bounds>& boxes, int cuts = 1) {
    TriangleMesh mesh;
    for (const Bounds& bounds : boxes) add_box(mesh, bounds, cuts);
    return mesh;
}

/// The shape of `box(id, position)`.
inline TriangleMesh cube_mesh(int cuts = 1) {
    return boxes_mesh({{{-0.5, 0, -0.5}, {0.5, 1, 0.5}}}, cuts);
}

inline TriangleMesh bottomless_cube() {
    TriangleMesh mesh = cube_mesh();
    mesh.triangles.erase(mesh.triangles.begin() + 4, mesh.triangles.begin() + 6);
    return mesh;
}

inline TriangleMesh sheet_mesh(const Vec3& corner, const Vec3& along, const Vec3& across,
                               std::uint32_t cuts = 1) {
    TriangleMesh mesh;
    add_sheet(mesh, corner, along, across, cuts);
    return mesh;
}

inline TriangleMesh inside_out(TriangleMesh mesh) {
    for (auto& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
    return mesh;
}

inline std::vector<Finding> findings_in(Scene scene, const CheckSettings& settings = {}) {
    return check(World(std::move(scene)), settings).findings;
}

/// Such as "collision a b; floating c".
inline std::string summary_of(const std::vector<Finding>& findings) {
    std::string text;
    for (const Finding& finding : findings) {
        text += fmt::format("{}{}", text.empty() ? "" : "; ", name_of(finding.rule));
        for (const std::string& id : finding.ids) text += " " + id;
    }
    return text;
}

inline std::string found_in(Scene scene, const CheckSettings& settings = {}) {
    return summary_of(findings_in(std::move(scene), settings));
}

inline CheckSettings only(std::initializer_list<Rule> wanted) {
    CheckSettings settings;
    for (const RuleInfo& info : rules()) settings.off.insert(info.rule);
    for (const Rule rule : wanted) settings.off.erase(rule);
    return settings;
}

}  // namespace plumb::testing
