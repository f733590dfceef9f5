#pragma once

#include <map>

#include "support/brute_force.hpp"
#include "support/scenes.hpp"

/// A random scene together with its shapes, worked out from the manual and not by the library.
namespace plumb::testing {

struct PlainPose {
    Vec3 origin{0};
    Mat3 axes{1};

    /// Moves within this frame, and then turns by Rx·Ry·Rz.
    [[nodiscard]] PlainPose then(const Vec3& move, const Vec3& angles = Vec3(0)) const {
        const Vec3 c(std::cos(angles.x), std::cos(angles.y), std::cos(angles.z));
        const Vec3 s(std::sin(angles.x), std::sin(angles.y), std::sin(angles.z));
        return {origin + axes * move, axes * Mat3(1, 0, 0, 0, c.x, s.x, 0, -s.x, c.x) *
                                          Mat3(c.y, 0, -s.y, 0, 1, 0, s.y, 0, c.y) *
                                          Mat3(c.z, s.z, 0, -s.z, c.z, 0, 0, 0, 1)};
    }
};

/// An outline less its holes, in the X and Z of a pose, drawn out between two of its Y.
struct PlainPrism {
    PlainPose pose;
    Polygon outline;
    double low = 0;
    double high = 0;
    std::vector<Polygon> holes;

    /// For a ray that starts outside.
    [[nodiscard]] double hit(const Ray& ray) const {
        const Vec3 from = (ray.origin - pose.origin) * pose.axes;
        const Vec3 along = ray.direction * pose.axes;
        const auto is_over = [&](double distance) {
            const Vec2 point(from.x + along.x * distance, from.z + along.z * distance);
            return plain_encloses(outline, point) && !plain_in_a_hole(holes, point);
        };
        double nearest = infinity;
        for (const double y : {low, high}) {
            const double distance = (y - from.y) / along.y;
            if (distance >= 0 && distance < nearest && is_over(distance)) nearest = distance;
        }
        const auto try_sides = [&](const Polygon& ring) {
            for (std::size_t i = 0; i < ring.size(); ++i) {
                const Vec2 edge = ring[(i + 1) % ring.size()] - ring[i];
                const Vec3 normal(edge.y, 0, -edge.x);
                const double distance =
                    glm::dot(Vec3(ring[i].x, 0, ring[i].y) - from, normal) / glm::dot(along, normal);
                const double y = from.y + along.y * distance;
                if (distance >= 0 && distance < nearest && y >= low && y <= high && is_over(distance + 1e-9))
                    nearest = distance;
            }
        };
        try_sides(outline);
        std::for_each(holes.begin(), holes.end(), try_sides);
        return nearest;
    }
};

inline double plain_mesh_hit(const TriangleMesh& mesh, const Ray& ray) {
    double nearest = infinity;
    for (const auto& [i, j, k] : mesh.triangles) {
        const std::array<Vec3, 3> at{mesh.vertices[i] - ray.origin, mesh.vertices[j] - ray.origin,
                                     mesh.vertices[k] - ray.origin};
        const std::array<double, 3> sides{glm::dot(glm::cross(at[0], at[1]), ray.direction),
                                          glm::dot(glm::cross(at[1], at[2]), ray.direction),
                                          glm::dot(glm::cross(at[2], at[0]), ray.direction)};
        const double distance = glm::dot(glm::cross(at[0], at[1]), at[2]) / (sides[0] + sides[1] + sides[2]);
        if (sides[0] * sides[1] > 0 && sides[1] * sides[2] > 0 && distance >= 0)
            nearest = std::min(nearest, distance);
    }
    return nearest;
}

/// Objects of every kind in about 12 by 12 m, on two levels. The first letter of an id tells the kind.
class PlainYard {
public:
    explicit PlainYard(Random& random) {
        scene_.levels.push_back({{"upper"}});
        scene_.heights_from = HeightsFrom::level;
        for (level_ = 0; level_ < 2; ++level_) {
            floor_ = {{0, 2.5 * level_, 0}};
            for (int n = 0; n < 8; ++n) add_items(random);
            for (int n = 0; n < 2; ++n) add_corner(random);
            add_slab_and_ceiling(random);
            add_blocks(random);
        }
    }

    [[nodiscard]] const Scene& scene() const { return scene_; }

    /// From far outside everything.
    [[nodiscard]] static Ray ray_into(Random& random) {
        const Vec3 origin = Vec3(6, 3, 6) + random_direction(random) * 30.0;
        return {origin, glm::normalize(random.point(0, 12) * Vec3(1, 0.4, 1) - origin)};
    }

    /// To the nearest thing, or to the one named.
    [[nodiscard]] double distance(const Ray& ray, const std::string& only = {}) const {
        double nearest = infinity;
        for (const auto& [id, prism] : prisms_) {
            if (only.empty() || id == only) nearest = std::min(nearest, prism.hit(ray));
        }
        for (const auto& [id, mesh] : meshes_) {
            if (only.empty() || id == only) nearest = std::min(nearest, plain_mesh_hit(mesh, ray));
        }
        return nearest;
    }

private:
    std::string new_id(char kind) { return kind + std::to_string(++count_); }

    template <class Type>
    void put(Type object) {
        object.level = level_;
        add(scene_, std::move(object));
    }

    void put_box(const Item& item, const PlainPose& pose) {
        const Vec3 size = item.dimensions.value_or(Vec3(0));
        prisms_[item.id] = {pose, rectangle(-size.x / 2, -size.z / 2, size.x / 2, size.z / 2), 0, size.y};
        put(item);
    }

    /// A tilted box, its child, and a mesh that may be mirrored.
    void add_items(Random& random) {
        const auto tilted = [&](char kind, const Vec3& position) {
            return with(box(new_id(kind), position, random.point(0.4, 1.5)),
                        [&](Item& item) { item.rotation = random.point(-2, 2); });
        };
        const auto pose_in = [](const PlainPose& frame, const Item& item) {
            return frame.then(item.position, std::get<Vec3>(item.rotation));
        };
        const Item parent = tilted('i', random.point(0, 12) * Vec3(1, 0.1, 1));
        put_box(parent, pose_in(floor_, parent));
        const Item child = hung(tilted('k', random.point(-1, 1)), parent.id, Attachment::none);
        put_box(child, pose_in(pose_in(floor_, parent), child));

        Item table = tilted('m', random.point(0, 12) * Vec3(1, 0.1, 1));
        table.dimensions.reset();
        table.mesh = table_;
        table.scale = random.point(0.7, 1.8);
        if (random.chance(0.5)) table.scale.x *= -1;
        const PlainPose pose = pose_in(floor_, table);
        TriangleMesh& placed = meshes_[table.id] = table_->geometry;
        for (Vec3& vertex : placed.vertices) vertex = pose.origin + pose.axes * (vertex * table.scale);
        put(table);
    }

    /// Two walls at a right angle, each with a door, a bare hole and a cupboard on its front.
    void add_corner(Random& random) {
        const Vec2 start = random_spot(random, 3, 9);
        const double yaw = random.real(-3, 3);
        const double half = random.real(0.05, 0.2);
        for (const double turn : {yaw, yaw + std::acos(0.0)}) {
            Wall made =
                wall(new_id('w'), start, start + Vec2(std::cos(turn), -std::sin(turn)) * 5.0, 2 * half);
            made.support_slab = "ground";
            made.openings = {{{new_id('d')}, Kind::door, 1.5, 1, 2},
                             {{new_id('o')}, Kind::opening, 3.5, 2, 1, 1}};
            const PlainPose frame = floor_.then({start.x, 0, start.y}, {0, turn, 0});
            // The outline is the wall's face, which goes on to the outside of the corner.
            const PlainPose face{frame.origin, {frame.axes[0], frame.axes[2], frame.axes[1]}};
            const Polygon door = rectangle(1, 0, 2, 2);
            prisms_[made.id] = {
                face, rectangle(-half, 0, 5, 2.5), -half, half, {door, rectangle(2.5, 1, 4.5, 2)}};
            prisms_[made.openings[0].id] = {face, door, -half, half};
            put(made);
            put_box(hung(box(new_id('h'), {3.5, 0.2, 0}, {1, 0.7, 0.6}), made.id),
                    frame.then({3.5, 0.2, half + 0.3}));
        }
    }

    void add_slab_and_ceiling(Random& random) {
        for (const bool is_slab : {true, false}) {
            const Vec2 middle = random_spot(random, 3, 9);
            const Polygon outline = random_star(random, middle, 5);
            const std::vector<Polygon> holes{random_star(random, middle + 1.0, 2)};
            const std::string id = new_id(is_slab ? 's' : 'c');
            prisms_[id] = {floor_, outline, is_slab ? 0.1 : 2.5, is_slab ? 0.4 : 2.5, holes};
            is_slab ? put(with(slab(id, outline, 0.4, holes), [](Slab& made) { made.thickness = 0.3; }))
                    : put(ceiling(id, outline, holes));
        }
    }

    void add_blocks(Random& random) {
        Blocks grid = blocks({}, new_id(level_ == 0 ? 'b' : 'g'));
        for (int i = 0; i < 12; i += 2) {
            const Cell cell = grid.cells.emplace_back(Cell{i, random.whole(0, 1), random.whole(0, 11)});
            prisms_[fmt::format("{}[{},{},{}]", grid.id, cell[0], cell[1], cell[2])] = {
                floor_.then(Vec3(cell[0], cell[1], cell[2])), rectangle(0, 0, 1, 1), 0, 1};
        }
        put(grid);
    }

    Scene scene_ = scene_of();
    std::map<std::string, PlainPrism> prisms_;
    std::map<std::string, TriangleMesh> meshes_;
    std::uint32_t level_ = 0;
    PlainPose floor_;
    int count_ = 0;
    std::shared_ptr<const Mesh> table_ = std::make_shared<const Mesh>(
        Mesh{boxes_mesh({{{-0.1, 0, -0.1}, {0.1, 0.9, 0.1}}, {{-0.5, 0.9, -0.5}, {0.5, 1, 0.5}}})});
};

}  // namespace plumb::testing
