#include <doctest/doctest.h>

#include "support/shapes.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

TriangleMesh furniture_mesh(Random& random) {
    const Vec3 half = random.point(0.2, 0.6);
    switch (random.whole(0, 4)) {
        case 0:
            return table_mesh();
        case 1:
            return boxes_mesh({{{-0.3, 0, -0.3}, {0.3, 0.45, 0.3}}, {{-0.3, 0.45, 0.2}, {0.3, 1, 0.3}}});
        case 2:
            return lathe({{0, 0}, {half.x, 0}, {half.z, 2 * half.y}, {0, 2 * half.y}}, 10);
        case 3:
            return without(boxes_mesh({{half * Vec3(-1, 0, -1), half * Vec3(1, 2, 1)}}),
                           [](const Vec3& middle) { return middle.y == 0; });
        default:
            return boxes_mesh({{half * Vec3(-1, 0, -1), half * Vec3(1, 2, 1)}});
    }
}

/// A wall with a door, and a few things dropped about it.
Scene cluttered_room(Random& random) {
    Scene room = scene_of(with(wall("w", {-1, 0}, {5, 0}), [&](Wall& w) {
        w.openings = {{{"door"}, Kind::door, random.real(1, 5), 0.9, 2}};
    }));
    for (int n = 0; n < 4; ++n) {
        const Vec3 position(random.real(0, 3.5),
                            random.chance(0.7)   ? 0
                            : random.chance(0.5) ? 0.75
                                                 : random.real(0, 1.2),
                            random.real(-0.5, 1.5));
        const std::string id = fmt::format("i{}", n);
        room.items.push_back(n == 0 ? box(id, position, random.point(0.4, 1.2))
                                    : model(id, furniture_mesh(random), position));
        room.items.back().rotation = Vec3(0, random.real(-3, 3), 0);
    }
    return room;
}

double yaw_of(const Item& item) {
    return std::get<Vec3>(item.rotation).y;
}

void give_mesh(Item& item, TriangleMesh mesh) {
    item.mesh = std::make_shared<const Mesh>(Mesh{std::move(mesh)});
}

/// With `is_baked`, the turn goes into the vertices, as it does in an exported level.
Scene turned_room(Scene room, double yaw, bool is_baked) {
    const Frame frame{{310, 0, -42}, rotation_about_y(yaw)};
    for (Vec2* end : {&room.walls[0].start, &room.walls[0].end})
        *end = in_plan(frame.point(at_height(*end, 0)));
    for (Item& item : room.items) {
        item.position = frame.point(item.position);
        item.rotation = Vec3(0, yaw_of(item) + yaw, 0);
        if (!is_baked || !item.mesh) continue;
        give_mesh(item, turned(item.mesh->geometry, rotation_about_y(yaw_of(item))));
        item.rotation = Vec3(0);
    }
    return room;
}

Scene reordered_room(Scene room) {
    std::reverse(room.items.begin(), room.items.end());
    for (Item& item : room.items) {
        if (!item.mesh) continue;
        give_mesh(item, with(item.mesh->geometry, [](TriangleMesh& mesh) {
                      std::reverse(mesh.triangles.begin(), mesh.triangles.end());
                  }));
    }
    return room;
}

Scene subdivided_room(Scene room, Random& random) {
    for (Item& item : room.items) {
        const Vec3 size = item.dimensions.value_or(Vec3(0));
        const TriangleMesh mesh = item.mesh
                                      ? item.mesh->geometry
                                      : boxes_mesh({{size * Vec3(-0.5, 0, -0.5), size * Vec3(0.5, 1, 0.5)}});
        give_mesh(item, subdivided(mesh, random, random.chance(0.5) ? 1 : 0.4));
    }
    return room;
}

/// Gives the number of collisions whose subject is the other item, which follows the shorter of two moves.
std::size_t require_alike(const std::vector<Finding>& found, const std::vector<Finding>& wanted) {
    REQUIRE(summary_of(found) == summary_of(wanted));
    std::size_t swapped = 0;
    for (std::size_t n = 0; n < found.size(); ++n) {
        CAPTURE(found[n].message);
        CAPTURE(wanted[n].message);
        CHECK(std::abs(found[n].depth.value_or(0) - wanted[n].depth.value_or(0)) <= 0.01);
        CHECK(std::abs(found[n].gap.value_or(0) - wanted[n].gap.value_or(0)) <= 0.01);
        if (found[n].subject != wanted[n].subject) {
            CHECK(found[n].rule == Rule::collision);
            ++swapped;
            continue;
        }
        const double penetration = wanted[n].penetration.value_or(0);
        CHECK(std::abs(found[n].penetration.value_or(0) - penetration) <= std::max(0.001, penetration / 10));
    }
    return swapped;
}

bool has_again(const std::vector<Finding>& findings, const Finding& finding) {
    return std::any_of(findings.begin(), findings.end(), [&](const Finding& other) {
        return other.rule == finding.rule && other.ids == finding.ids;
    });
}

/// Walls run along +X and stand at the origin's height, so a world move is also one along and up them.
Scene after_its_move(Scene scene, const Finding& finding) {
    const Vec3 move = finding.move.value_or(Vec3(0));
    for (Item& item : scene.items) item.position += item.id == finding.subject ? move : Vec3(0);
    for (Wall& one : scene.walls) {
        for (Vec2* end : {&one.start, &one.end}) *end += one.id == finding.subject ? in_plan(move) : Vec2(0);
        for (Opening& opening : one.openings) {
            if (opening.id != finding.subject) continue;
            opening.offset += move.x;
            opening.sill += move.y;
        }
    }
    return scene;
}

}  // namespace

TEST_CASE("findings stay the same when a scene is turned, reordered or subdivided") {
    Random random(3);
    std::size_t seen = 0;
    std::size_t swapped = 0;
    for (int trial = 0; trial < 80 / thinning; ++trial) {
        CAPTURE(trial);
        const Scene room = cluttered_room(random);
        const std::vector<Finding> wanted = findings_in(room);
        seen += wanted.size();
        swapped += require_alike(findings_in(turned_room(room, random.real(-3, 3), trial % 2 == 0)), wanted);
        CHECK(require_alike(findings_in(reordered_room(room)), wanted) == 0);
        swapped += require_alike(findings_in(subdivided_room(room, random)), wanted);
    }
    CHECK(seen > 100 / thinning);
    // The moves of meshes are searched for, so two of about one length may change places.
    CHECK(swapped * 25 <= seen);
}

TEST_CASE("a collision stays the same when a small face far from it is lost") {
    Random random(4);
    for (int trial = 0; trial < 40; ++trial) {
        CAPTURE(trial);
        const TriangleMesh whole =
            trial % 2 == 0 ? boxes_mesh({{{-1, -1, -1}, {1, 1, 1}}}, 4)
                           : lathe({{0, -1}, {0.8, -0.9}, {1.1, -0.3}, {1.1, 0.3}, {0.8, 0.9}, {0, 1}}, 12);
        const Vec3 place = random_direction(random) * random.real(0.3, 0.9);
        TriangleMesh holed = whole;
        std::size_t lost = 0;
        do {
            lost = static_cast<std::size_t>(random.whole(0, static_cast<int>(whole.triangles.size()) - 1));
        } while (glm::dot(whole.vertices[whole.triangles[lost][0]], place) > -0.1);
        holed.triangles.erase(holed.triangles.begin() + static_cast<std::ptrdiff_t>(lost));

        const Item post = box("post", place, random.point(0.1, 0.4), random.real(-3, 3));
        const std::vector<Finding> wanted =
            findings_in(scene_of(model("block", whole), post), only({Rule::collision}));
        REQUIRE(wanted.size() == 1);
        CHECK(require_alike(findings_in(scene_of(model("block", holed), post), only({Rule::collision})),
                            wanted) == 0);
    }
}

TEST_CASE("each move ends its finding") {
    Random random(5);
    const CheckSettings settings{.clearance = 0.2};
    std::map<Rule, int> mended;
    for (int trial = 0; trial < 60 / thinning; ++trial) {
        CAPTURE(trial);
        Scene room = cluttered_room(random);
        room.items[1].margin = 0.1;
        room.walls[0].openings.push_back(
            {{"window"}, Kind::window, random.real(0, 6), 1, 1, random.real(-0.3, 1.8)});
        add(room, wall("stub", {random.real(3, 5.2), 0.02}, {7, 0.02}));
        add(room, ceiling("c", rectangle(10, 0, 14, 4), {rectangle(11, 1, 12, 2)}));
        add(room, hung(box("lamp", {random.real(9.5, 12), -0.3, random.real(-0.2, 2)}, Vec3(0.3)), "c",
                       Attachment::ceiling));
        add(room, hung(box("shelf", {random.real(0, 6), random.real(1, 2.4), 0}, Vec3(0.4)), "w"));
        add(room, box("sink", {random.real(-0.9, 0), 1.3, -0.25}, Vec3(0.4)));
        add(room, box("stand", {20, 0, 0}));
        add(room,
            model("tray", furniture_mesh(random), {20 + random.real(0.3, 0.8), 1, random.real(-0.7, 0.7)}));
        add(room, fixed(model("hill", land_mesh(16, 4, [](double x, double z) { return 3 + x * z / 100; }),
                              {30, 0, 0})));
        add(room, box("chest", {random.real(32, 40), trial % 2 * 0.5, 8}));
        for (const Finding& finding : findings_in(room, settings)) {
            CAPTURE(finding.message);
            REQUIRE(std::count(finding.ids.begin(), finding.ids.end(), finding.subject) == 1);
            if (finding.rule != Rule::unstable && finding.rule != Rule::clearance) REQUIRE(finding.move);
            if (!finding.move) continue;
            CHECK_FALSE(has_again(findings_in(after_its_move(room, finding), settings), finding));
            ++mended[finding.rule];
        }
    }
    for (const Rule rule :
         {Rule::collision, Rule::graze, Rule::floating, Rule::hanging, Rule::unstable, Rule::wall_fit,
          Rule::ceiling_fit, Rule::wall_overlap, Rule::door_blocked, Rule::clearance, Rule::buried})
        CHECK_MESSAGE(mended[rule] > 3 / thinning, name_of(rule));
}
