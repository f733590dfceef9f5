#include <doctest/doctest.h>

#include <plumb/runtime.hpp>

#include "support/plain_yard.hpp"
#include "world/queries/drawing.hpp"
#include "world/queries/inventory.hpp"
#include "world/queries/scene_index.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

/// The yard, and beside it shapes on a lattice that share faces, so that many answers are ties.
Scene yard_with_ties(Random& random) {
    Scene scene = PlainYard(random).scene();
    const Item cube = model("", cube_mesh(2));
    Blocks heap = blocks({}, "heap");
    for (int n = 0; n < 40; ++n) {
        const Cell cell{random.whole(14, 19), random.whole(0, 2), random.whole(-3, 2)};
        const Vec3 place(cell[0] + 0.5, cell[1], cell[2] + 0.5);
        Item item = n % 2 == 0 ? box("", place) : with(cube, [&](Item& copy) { copy.position = place; });
        item.id = fmt::format("{}-tie{}", "az"[random.whole(0, 1)], n);
        add(scene, item);
        if (n % 3 == 0 && std::count(heap.cells.begin(), heap.cells.end(), cell) == 0)
            heap.cells.push_back(cell);
    }
    add(scene, heap);
    add(scene, wall("w-straight", {14, 3}, {20, 3}, 0.5));
    add(scene, with(wall("w-curved", {14, 6}, {20, 6}), [](Wall& made) { made.curve_offset = 1; }));
    return scene;
}

void edit_the_yard(World& world, Random& random) {
    world.remove("w-straight");
    world.remove("i1");
    world.update(
        with(std::get<Item>(*world.find("m3")), [&](Item& item) { item.position = random.point(2, 5); }));
    world.create(model("a-new-ball", blob_mesh(200, Vec3(0), 1), {6, 1, 6}));
    world.set_block("heap", {13, 0, 0}, true);
}

Vec3 on_the_lattice(Random& random) {
    return Vec3{random.whole(26, 42), random.whole(-1, 7), random.whole(-8, 8)} / 2.0;
}

/// Half are of any kind; the rest start on faces, run along them and pass through edges.
std::vector<Ray> awkward_rays(Random& random, std::size_t count) {
    std::vector<Ray> rays;
    while (rays.size() < count) {
        const Vec3 step{random.whole(-1, 1), random.whole(-1, 1), random.whole(-1, 1)};
        if (step == Vec3(0)) continue;
        rays.push_back(PlainYard::ray_into(random));
        rays.push_back({random.point(0, 20) * Vec3(1, 0.25, 0.6),
                        random_direction(random) * random.real(0.01, 30), 0, random.real(0, 9)});
        rays.push_back({on_the_lattice(random), step});
        rays.push_back({on_the_lattice(random), step, random.whole(0, 2) / 2.0, random.whole(0, 6) / 2.0});
    }
    return rays;
}

std::string id_in(const std::vector<std::string>& ids, const PlainHit& hit) {
    const std::string& id = ids.at(hit.object);
    const bool is_grid = id == "heap" || id[0] == 'b' || id[0] == 'g';
    return is_grid ? fmt::format("{}[{},{},{}]", id, hit.cell[0], hit.cell[1], hit.cell[2]) : id;
}

void require_batch_as_singly(const World& world, const std::vector<Ray>& rays, const Filter& filter) {
    std::vector<PlainHit> hits(rays.size());
    world.raycast_into(rays, hits, filter);
    const auto any = std::make_unique<std::array<bool, 4000>>();
    world.raycast_any_into(rays, std::span(*any).first(rays.size()), filter);
    const std::vector<std::string> ids = world.object_ids();
    for (std::size_t n = 0; n < rays.size(); ++n) {
        CAPTURE(n);
        const std::optional<RayHit> single = world.raycast(rays[n], filter);
        REQUIRE((hits[n].object >= 0) == single.has_value());
        REQUIRE((*any)[n] == single.has_value());
        if (!single) continue;
        REQUIRE(id_in(ids, hits[n]) == single->id);
        REQUIRE(hits[n].distance == single->distance);
        REQUIRE((hits[n].point == single->point && hits[n].normal == single->normal));
        REQUIRE(hits[n].face == static_cast<std::int32_t>(single->face.value_or(-1)));
    }
}

struct PlainNearness {
    double distance = infinity;
    bool inside = false;
};

/// Inside is where the solid angles of the faces add up to a whole sphere.
PlainNearness plain_nearness(const TriangleMesh& surface, const Vec3& point) {
    double nearest = infinity;
    double angle = 0;
    for (const auto& [i, j, k] : surface.triangles) {
        const std::array<Vec3, 3> at{surface.vertices[i] - point, surface.vertices[j] - point,
                                     surface.vertices[k] - point};
        const Vec3 normal = glm::normalize(glm::cross(at[1] - at[0], at[2] - at[0]));
        bool is_over = true;
        double below = glm::length(at[0]) * glm::length(at[1]) * glm::length(at[2]);
        for (std::size_t n = 0; n < 3; ++n) {
            const Vec3 edge = at[(n + 1) % 3] - at[n];
            nearest = std::min(
                nearest, glm::length(at[n] + edge * std::clamp(-glm::dot(at[n], edge) / glm::dot(edge, edge),
                                                               0.0, 1.0)));
            is_over = is_over && glm::dot(glm::cross(at[n], edge), normal) >= 0;
            below += glm::dot(at[n], at[(n + 1) % 3]) * glm::length(at[(n + 2) % 3]);
        }
        if (is_over) nearest = std::min(nearest, std::abs(glm::dot(at[0], normal)));
        angle += 2 * std::atan2(glm::dot(at[0], glm::cross(at[1], at[2])), below);
    }
    return {nearest, std::abs(angle) > 3 * std::numbers::pi};
}

PlainHit nearest_to(const World& world, const Vec3& point, const Filter& filter = {},
                    double most = infinity) {
    PlainHit hit;
    world.nearest_into({&point, 1}, {&hit, 1}, filter, most);
    return hit;
}

void require_nearest_as_plainly(const World& world, Random& random) {
    std::map<std::string, TriangleMesh> surfaces;
    for_each_surface(world, [&](const Object& object, Kind /*kind*/, const TriangleMesh& surface) {
        surfaces[object.id] = surface;
    });
    std::vector<Vec3> points;
    for (int n = 0; n < 1000; ++n) {
        points.push_back(random.point(-1, 21) * Vec3(1, 0.2, 0.6));
        points.push_back(on_the_lattice(random));
    }
    std::vector<PlainHit> hits(points.size());
    world.nearest_into(points, hits);
    const std::vector<std::string> ids = world.object_ids();
    int inside = 0;
    for (std::size_t n = 0; n < points.size(); ++n) {
        CAPTURE(n);
        const PlainHit& hit = hits[n];
        const PlainHit single = nearest_to(world, points[n]);
        REQUIRE(id_in(ids, hit) == id_in(ids, single));
        REQUIRE((hit.distance == single.distance && hit.point == single.point &&
                 hit.inside == single.inside && hit.face == single.face));
        REQUIRE(std::abs(glm::distance(points[n], hit.point) - hit.distance) < 1e-9);
        if (n % 10 != 0) continue;
        double least = infinity;
        bool is_among_pieces = false;
        for (const auto& [id, surface] : surfaces) {
            const PlainNearness plain = plain_nearness(surface, points[n]);
            least = std::min(least, plain.distance);
            is_among_pieces =
                is_among_pieces || (plain.inside && (id[0] == 'w' || id[0] == 's' || id == "heap"));
            if (id == id_in(ids, hit)) REQUIRE(hit.inside == plain.inside);
        }
        inside += hit.inside ? 1 : 0;
        if (!is_among_pieces) REQUIRE(std::abs(hit.distance - least) < 1e-9);
    }
    CHECK(inside > 0);
}

}  // namespace

TEST_CASE(
    "a batch of rays gets the answers of single rays, before and after edits, on any number of threads") {
    for (const IndexKind kind : {IndexKind::bvh, IndexKind::grid}) {
        set_thread_count(kind == IndexKind::bvh ? 3 : 1);
        Random random(kind == IndexKind::bvh ? 5 : 6);
        World world(yard_with_ties(random), {kind});
        REQUIRE(world.flaws().empty());
        const std::vector<Ray> rays = awkward_rays(random, 4000);
        require_batch_as_singly(world, rays, {});
        REQUIRE(world.state().batch_cache.index.is_current);
        require_batch_as_singly(world, awkward_rays(random, 600), {{"item", "wall"}, {}, {"i1", "m3"}});
        require_batch_as_singly(world, awkward_rays(random, 600), {{}, {"item"}, {"heap[14,0,0]"}});
        edit_the_yard(world, random);
        require_batch_as_singly(world, rays, {});
        std::vector<std::string> listed;
        for (const SolidObject& object : solid_objects(world)) listed.push_back(object.object->id);
        CHECK(world.object_ids() == listed);
    }
    set_thread_count(0);
}

TEST_CASE("a batch at one mesh, or at nothing, gets the answers of single rays") {
    Random random(7);
    World world(scene_of(model("m", cube_mesh(3), {15.5, 0, 0.5})));
    const std::vector<Ray> rays = awkward_rays(random, 4000);
    require_batch_as_singly(world, rays, {});
    CHECK(world.state().batch_cache.index.is_current);
    require_batch_as_singly(world, rays, {{"other"}});
    world.remove("m");
    require_batch_as_singly(world, rays, {});
    CHECK_THROWS_AS(world.raycast_into(rays, {}), Error);
}

TEST_CASE("rays from very far away that skim a flattened mesh get the same answers singly") {
    const World world(scene_of(with(model("m", cube_mesh(1)), [](Item& item) {
        item.scale = {1, 0.001, 1};
    })));
    std::vector<Ray> rays;
    for (int step = -50; step < 50; ++step) rays.push_back({{-4e8, 0.0005, 0.5 + step * 1e-5}, {1, 0, 0}});
    require_batch_as_singly(world, rays, {});
}

TEST_CASE("no ray of a batch escapes a closed mesh among others, near the origin or far from it") {
    for (const Vec3& place : {Vec3(0), Vec3(4e5, 30, -5e5)}) {
        const Item ball = with(model("m", blob_mesh(2000, Vec3(0), 2), place), [](Item& item) {
            item.rotation = Vec3(0.3, 1, 2);
            item.scale = {1, 30, -0.1};
        });
        const World world(scene_of(ball, box("other", {900, 0, 0})));
        std::vector<Ray> rays;
        for_each_surface(world, [&](const Object& object, Kind /*kind*/, const TriangleMesh& surface) {
            for (const Vec3& vertex : surface.vertices) {
                if (object.id == "m") rays.push_back({place, vertex - place});
            }
        });
        require_batch_as_singly(world, rays, {});
        const std::vector<std::optional<RayHit>> hits = world.raycast(rays);
        CHECK(std::count(hits.begin(), hits.end(), std::nullopt) == 0);
    }
}

TEST_CASE("many copies of a mesh share its triangles in a batch") {
    Scene scene = scene_of();
    Item copy = model("", blob_mesh(2000, Vec3(0), 0.5));
    for (int n = 0; n < 400; ++n) {
        copy.id = fmt::format("m{}", n);
        copy.position = Vec3(n % 20, 1, n / 20);
        add(scene, copy);
    }
    const World world(scene);
    CHECK(scene_index_for(world.state(), 1U << 30U)->triangles.empty());
    Random random(8);
    require_batch_as_singly(world, awkward_rays(random, 400), {});
}

TEST_CASE("the nearest surface is that of a plain test of every face, before and after edits") {
    Random random(9);
    World world(yard_with_ties(random));
    require_nearest_as_plainly(world, random);
    edit_the_yard(world, random);
    require_nearest_as_plainly(world, random);
}

TEST_CASE(
    "the faces between a wall's pieces are no surface, and a point is in the object that it ties with") {
    const Wall pierced = with(wall("w", {0, 0}, {6, 0}, 0.4), [](Wall& w) {
        w.openings = {{{"gap"}, Kind::opening, 2, 1, 2}};
    });
    const World world(scene_of(pierced, box("a", {9, 0, 0}), box("b", {10, 0, 0})));
    for (const double x : {1.49, 1.5, 1.51}) {
        const PlainHit hit = nearest_to(world, {x, 2.25, 0.05});
        CHECK(hit.distance == doctest::Approx(0.15));
        CHECK(hit.inside);
    }
    CHECK(nearest_to(world, {2, 1, 0}).distance == doctest::Approx(0.5));
    CHECK(nearest_to(world, {9.6, 0.5, 0}).object == 1);
    CHECK(nearest_to(world, {9.5, 2, 0}).object == 0);
    CHECK(nearest_to(world, {9.5, 2, 0}, {{}, {}, {"a"}}, 1).object == 1);
    CHECK(nearest_to(world, {9.5, 2, 0}, {}, 0.999).object == -1);
}
