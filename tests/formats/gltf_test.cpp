#include <doctest/doctest.h>

#include <cmath>
#include <glm/geometric.hpp>
#include <plumb/world.hpp>

#include "formats/load.hpp"
#include "formats/native/scene_writer.hpp"
#include "support/files.hpp"
#include "support/gltf_files.hpp"
#include "support/random.hpp"

namespace plumb::testing {
namespace {

/// Wound outward.
const TriangleMesh tetrahedron{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                               {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};

GltfDraft tetrahedra(std::vector<std::string> nodes) {
    GltfDraft draft{std::move(nodes)};
    draft.add_mesh(tetrahedron);
    return draft;
}

Scene load_level(const GltfDraft& draft, const ObjOptions& options = {}) {
    return load_scene_from_memory(draft.glb(), "level.glb", {options});
}

std::string listed_ids(const Scene& scene) {
    std::string ids;
    for (const Item& item : scene.items)
        ids += fmt::format("{}{}{} ", item.id, item.is_static ? "!" : "", item.moves ? ">" : "");
    return ids;
}

/// A node's transform, applied as the specification words it.
struct NodePose {
    Vec3 translation;
    Vec3 axis;
    double angle;
    Vec3 scale;

    [[nodiscard]] Vec3 apply(Vec3 p) const {
        p *= scale;
        return translation + p * std::cos(angle) + glm::cross(axis, p) * std::sin(angle) +
               axis * glm::dot(axis, p) * (1 - std::cos(angle));
    }
    [[nodiscard]] std::string members() const {
        const Vec3 q = axis * std::sin(angle / 2);
        return fmt::format(
            R"("translation": [{}, {}, {}], "rotation": [{}, {}, {}, {}], "scale": [{}, {}, {}])",
            translation.x, translation.y, translation.z, q.x, q.y, q.z, std::cos(angle / 2), scale.x, scale.y,
            scale.z);
    }
};

TEST_CASE(
    "a node stands where its ancestors put it, mirrored, sheared or flattened, and stays so when saved") {
    Random random(7);
    for (int round = 0; round < 200; ++round) {
        std::vector<NodePose> chain;
        std::vector<std::string> nodes;
        for (int depth = 0; depth < 3; ++depth) {
            NodePose pose{random.point(-5, 5), glm::normalize(random.point(-1, 1)), random.real(0, 6),
                          random.point(0.3, 3)};
            if (random.chance(0.3)) pose.scale[random.whole(0, 2)] *= -1;
            if (round % 12 == depth) pose.scale[random.whole(0, 2)] = 0;
            chain.push_back(pose);
            nodes.push_back(
                fmt::format("{{{}, {}}}", pose.members(),
                            depth < 2 ? fmt::format(R"("children": [{}])", depth + 1) : R"("mesh": 0)"));
        }
        const bool is_z_up = round % 5 == 0;
        const auto in_world = [&](Vec3 point) {
            for (auto pose = chain.rbegin(); pose != chain.rend(); ++pose) point = pose->apply(point);
            return is_z_up ? Vec3(point.x, point.z, -point.y) * 2.0 : point;
        };
        const Scene scene = load_level(tetrahedra(nodes), is_z_up ? ObjOptions{UpAxis::z, 2} : ObjOptions());
        for (const Scene& form : {scene, load_scene_from_memory(to_native_json(scene))}) {
            const World world(form);
            for (const auto& [a, b, c] : tetrahedron.triangles) {
                const Vec3 p = in_world(tetrahedron.vertices[a]);
                const Vec3 q = in_world(tetrahedron.vertices[b]);
                const Vec3 r = in_world(tetrahedron.vertices[c]);
                if (glm::length(glm::cross(q - p, r - p)) < 1e-9) continue;
                const Vec3 normal = glm::normalize(glm::cross(q - p, r - p));
                const auto hit = world.raycast({(p + q + r) / 3.0 + normal * 1e-5, -normal});
                INFO(round);
                REQUIRE(hit);
                CHECK(std::abs(hit->distance - 1e-5) < 1e-8);
            }
        }
    }
}

TEST_CASE("nodes share their mesh however they are placed, and a saved level writes it once") {
    const Scene scene =
        load_level(tetrahedra({R"({"mesh": 0, "name": "a"})",
                               R"({"mesh": 0, "matrix": [1,0,0,0, 0.5,1,0,0, 0,0,-2,0, 7,8,9,1]})"}));
    CHECK(scene.items[0].mesh == scene.items[1].mesh);
    CHECK(scene.items[1].position == Vec3(7, 8, 9));
    CHECK(scene.items[1].shear != Vec3(0));
    CHECK(!scene.ground);
    CHECK(scene.heights_from == HeightsFrom::level);
    const std::string saved = to_native_json(scene);
    CHECK(saved.find("vertices") == saved.rfind("vertices"));
    CHECK_SAYS(saved, R"("mesh": "#a")");
    const Scene again = load_scene_from_memory(saved);
    CHECK(again.flaws.empty());
    CHECK(again.items.at(0).mesh == again.items.at(1).mesh);
    CHECK(to_native_json(again) == saved);
}

TEST_CASE("a bad shared mesh costs its users, and a shear needs a mesh") {
    const World world(load_scene_from_memory(R"({"meshes": {"m": {"vertices": []}}, "levels": [{"items": [
        {"id": "a", "position": [0, 0, 0], "mesh": "#m"},
        {"id": "b", "position": [0, 0, 0], "dimensions": [1, 1, 1], "shear": [1, 0, 0]}]}]})"));
    CHECK_SAYS(world.flaws().at(0).message, R"(a is left out for its mesh: "m", at line 1, cannot be used)");
    CHECK_SAYS(world.flaws().at(1).message, "only a mesh");
}

TEST_CASE("ids follow the file's order, and give way to names that look made up") {
    GltfDraft draft =
        tetrahedra({R"({"mesh": 0, "name": "a"})", R"({"mesh": 0, "name": "a", "children": [0]})",
                    R"({"mesh": 0, "name": "a~2"})", R"({"name": "node"})", R"({"mesh": 0})",
                    R"({"mesh": 1})", R"({"mesh": 0, "name": "a[1]"})", R"({"mesh": 2, "name": "wire"})"});
    draft.meshes.emplace_back(R"({"name": "Rock", "primitives": [{"attributes": {"POSITION": 0}}]})");
    draft.add_mesh(0, R"(, "mode": 1)");
    draft.nodes[0] = fmt::format(
        R"({{"mesh": 0, "name": "a", "extensions": {{"EXT_mesh_gpu_instancing": {{"attributes": {{"SCALE": {}}}}}}}}})",
        draft.add_floats({1, 1, 1, 2, 2, 2}));
    const Scene scene = load_level(draft);
    CHECK(listed_ids(scene) == "a[0] a[1]~2 a~3 a~2 node Rock a[1] ");
    CHECK(scene.items[2].labels->name == "a");
    CHECK(scene.items[1].scale == Vec3(2));
}

TEST_CASE("ancestors are tags, extras are metadata, and both outlast a split") {
    GltfDraft draft{{R"({"name": "Yard", "children": [1]})", R"({"children": [2]})",
                     R"({"name": "Walls", "children": [3]})",
                     R"({"name": "w", "mesh": 0, "extras": {"hp": [1.50, null]}})",
                     R"({"name": "x", "mesh": 0})"}};
    draft.add_mesh(draft.add_floats({0, 0, 0, 1, 0, 0, 0, 1, 0, 5, 0, 0, 6, 0, 0, 5, 1, 0}));
    const Scene scene = load_level(
        draft, {.split = true, .static_items = {parse_selector("tag:Yard"), parse_selector("id:x#2")}});
    CHECK(listed_ids(scene) == "w#1! w#2! x#1 x#2! ");
    CHECK(scene.items[1].labels->tags == std::vector<std::string>{"Yard", "Walls"});
    CHECK(scene.items[1].labels->metadata == R"({"hp":[1.50,null]})");
    CHECK(scene.items[1].mesh == scene.items[3].mesh);
    CHECK(scene.items[1].mesh->faces == std::vector<std::uint32_t>{1});
}

TEST_CASE("the default scene counts, else the first") {
    GltfDraft draft = tetrahedra({R"({"mesh": 0, "name": "a"})", R"({"mesh": 0, "name": "b"})"});
    draft.more = R"(, "scenes": [{"nodes": [0]}, {"nodes": [1]}])";
    CHECK(listed_ids(load_level(draft)) == "a ");
    draft.more += R"(, "scene": 1)";
    CHECK(listed_ids(load_level(draft)) == "b ");
}

TEST_CASE("skinned and hidden nodes are unchecked, and animated ones and bodies move") {
    GltfDraft draft = tetrahedra(
        {R"({"mesh": 0, "name": "hero", "skin": 0})", R"({"mesh": 0, "name": "gone", "scale": [0, 0, 0]})",
         R"({"children": [3]})", R"({"mesh": 0, "name": "lift"})", R"({"mesh": 0, "name": "face"})",
         R"({"mesh": 0, "name": "khr", "extensions": {"KHR_physics_rigid_bodies": {"motion": {}}}})",
         R"({"mesh": 0, "name": "wall", "extensions": {"KHR_physics_rigid_bodies": {"collider": {}}}})",
         R"({"mesh": 0, "name": "old", "extensions": {"OMI_physics_body": {"type": "rigid"}}})",
         R"({"mesh": 0, "name": "new", "extensions": {"OMI_physics_body": {"motion": {"type": "dynamic"}}}})",
         R"({"mesh": 0, "name": "floor", "extensions": {"OMI_physics_body": {"motion": {"type": "static"}}}})"});
    draft.more = R"(, "skins": [{}], "animations": [{"channels": [{"target": {"node": 2, "path": "rotation"}},
        {"target": {"node": 4, "path": "weights"}}, {"target": {"node": 99, "path": "scale"}}]}])";
    const Scene scene = load_level(draft);
    CHECK(listed_ids(scene) == "lift> face khr> wall old> new> floor ");
    CHECK(listed_ids(load_scene_from_memory(to_native_json(scene))) == listed_ids(scene));
    REQUIRE(scene.unchecked.size() == 2);
    CHECK(scene.unchecked[0].kind == "skinned mesh");
    CHECK(scene.unchecked[1].id == "gone");
}

TEST_CASE("a chain of nodes may be far deeper than the stack") {
    GltfDraft draft = tetrahedra({});
    constexpr int depth = 30'000;
    for (int n = 1; n <= depth; ++n)
        draft.nodes.push_back(fmt::format(R"({{"children": [{}], "translation": [1, 0, 0]}})", n));
    draft.nodes.emplace_back(R"({"mesh": 0})");
    CHECK(load_level(draft).items.at(0).position.x == depth);
}

TEST_CASE("glTF is told by what it holds, and its buffers are found beside it") {
    ScratchFolder folder;
    const GltfDraft draft = tetrahedra({"{}", R"({"mesh": 0})"});
    const std::string buffer = folder.write("maps/a b+é.bin", draft.binary + "padding");
    for (const char* name : {"maps/level.gltf", "maps/level.json", "maps/level"}) {
        const Scene scene = load_scene(folder.write(name, "\xef\xbb\xbf" + draft.json("a%20b+%C3%A9.bin")));
        CHECK(scene.items.at(0).source.line == 3);
        CHECK(scene.inputs == std::vector{buffer});
    }
    CHECK(load_scene_from_memory(draft.glb(), "level.json").items.at(0).source.line == 0);
    CHECK_THROWS_AS(load_scene_from_memory(R"({"asset": {"version": "1.0"}, "root": {}})", "tileset.json"),
                    NotAScene);
    const char* native =
        R"({"levels": [{"items": [{"id": "a", "position": [0, 0, 0], "dimensions": [1, 1, 1]}]}]})";
    CHECK(listed_ids(load_scene_from_memory(native, "level.gltf")) == "a ");
}

TEST_CASE("as an item's mesh, the whole scene is one shape that faces outward") {
    ScratchFolder folder;
    folder.write("props/pair.glb", tetrahedra({R"({"mesh": 0})", R"({"mesh": 0, "scale": [-2, 1, 1]})",
                                               R"({"mesh": 0, "scale": [0, 0, 0]})"})
                                       .glb());
    const Scene scene = load_scene(folder.write(
        "s.json", R"({"levels": [{"items": [{"position": [0, 0, 0], "mesh": "props/pair.glb"}]}]})"));
    const auto& [vertices, triangles] = scene.items.at(0).mesh->geometry;
    double volume = 0;
    for (const auto& [a, b, c] : triangles)
        volume += glm::dot(vertices[a], glm::cross(vertices[b], vertices[c])) / 6;
    CHECK(triangles.size() == 8);
    CHECK(volume == doctest::Approx(0.5));
    CHECK_SAYS(to_native_json(scene, folder.path("out/s.json")), R"("mesh": "../props/pair.glb")");
}

}  // namespace
}  // namespace plumb::testing
