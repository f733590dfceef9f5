#include "formats/godot_projects.hpp"
#include "formats/load.hpp"
#include "support/gltf_files.hpp"
#include "support/saved_forms.hpp"

namespace plumb::testing {
namespace {

/// Nodes may use mesh 0, a corner of the cube from 0 to 1.
GltfDraft corners_draft(std::vector<std::string> nodes, std::string more = {}) {
    GltfDraft draft{.nodes = std::move(nodes), .more = std::move(more)};
    draft.add_mesh(TriangleMesh{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}});
    return draft;
}

Scene corners_level(std::vector<std::string> nodes, std::string more = {}) {
    return load_scene_from_memory(corners_draft(std::move(nodes), std::move(more)).glb(), "level.glb");
}

std::string ids_and_motion(const Scene& scene) {
    std::string ids;
    for (const Item& item : scene.items) ids += item.id + (item.moves ? "> " : " ");
    return ids;
}

}  // namespace

TEST_CASE("hidden glTF nodes, coarse ones and empty pools are no items") {
    const std::vector<std::string> nodes{
        R"({"name": "Off", "mesh": 0, "children": [1], "extensions": {"KHR_node_visibility": {"visible": false}}})",
        R"({"name": "Under", "mesh": 0, "extensions": {"KHR_node_visibility": {"visible": true}}})",
        R"({"name": "Rock", "mesh": 0, "extensions": {"MSFT_lod": {"ids": [3]}}})",
        R"({"name": "Coarse", "mesh": 0})",
        R"({"name": "Pool", "mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": null}}}})"};
    const Scene scene = corners_level(
        nodes,
        R"(, "scenes": [{"nodes": [0, 2, 4]}], "extensionsRequired": ["MSFT_lod", "KHR_node_visibility"])");
    CHECK(ids_and_motion(scene) == "Rock ");
    CHECK(godot_faults(corners_level(nodes)).find("duplicate") == std::string::npos);

    GltfDraft none = corners_draft({nodes[3], with_all_replaced(nodes[4], "null", "2")});
    none.add_floats({});
    CHECK(ids_and_motion(load_scene_from_memory(none.glb(), "level.glb")) == "Coarse ");
}

TEST_CASE("pointer animation and triggers move glTF nodes") {
    const auto pointing_at = [](const char* pointer) {
        return fmt::format(
            R"({{"target": {{"path": "pointer", "extensions": {{"KHR_animation_pointer": {{"pointer": "{}"}}}}}}}})",
            pointer);
    };
    CHECK(ids_and_motion(corners_level(
              {R"({"name": "A", "mesh": 0})", R"({"name": "B", "mesh": 0})",
               R"({"name": "C", "mesh": 0, "extensions": {"KHR_physics_rigid_bodies": {"trigger": {}}}})",
               R"({"name": "D", "mesh": 0, "extensions": {"OMI_physics_body": {"trigger": {}}}})"},
              fmt::format(R"(, "animations": [{{"channels": [{}, {}]}}])", pointing_at("/nodes/0/rotation"),
                          pointing_at("/nodes/1/weights")))) == "A> B C> D> ");
}

TEST_CASE("a skinned glTF mesh lies about its rest pose, and as a mesh has no node's transform") {
    const GltfDraft draft =
        corners_draft({R"({"name": "Skin", "mesh": 0, "skin": 0, "translation": [5, 0, 0]})", "{}"},
                      R"(, "skins": [{"joints": [1]}])");
    const Bounds extent = load_scene_from_memory(draft.glb(), "level.glb").unchecked.at(0).extent.value();
    CHECK(extent.min == Vec3(0));
    CHECK(extent.max == Vec3(6, 1, 1));
    ScratchFolder folder;
    folder.write("m.glb", draft.glb());
    CHECK(godot_listing(load_scene(folder.write(
              "s.json",
              R"({"levels": [{"items": [{"id": "a", "position": [0, 0, 0], "mesh": "m.glb"}]}]})"))) ==
          "a: 0 0 0 to 1 1 1; ");
}

TEST_CASE("props that stand on a skinned glTF mesh are no fault of theirs or the level's") {
    std::vector<std::string> nodes{
        R"({"name": "Raft", "mesh": 0, "skin": 0, "scale": [9, 1, 9]})", "{}",
        R"({"name": "Floor", "mesh": 0, "translation": [0, -5, 0], "scale": [40, -1, 40]})"};
    for (const int x : {1, 3, 5})
        nodes.push_back(fmt::format(R"({{"mesh": 0, "translation": [{}, 1, 1]}})", x));
    CHECK(godot_faults(corners_level(nodes, R"(, "skins": [{"joints": [1]}])")).empty());
}

TEST_CASE("glTF proxies and the physics extensions' shapes are colliders") {
    CHECK(collider_listing(corners_level({R"({"name": "Wall", "mesh": 0})",
                                          R"({"name": "UCX_Wall", "mesh": 0, "scale": [2, 2, 2]})",
                                          R"({"name": "Step-col", "mesh": 0, "translation": [5, 0, 0]})"})) ==
          "Step-col: 5 0 0 to 6 1 1; UCX_Wall: 0 0 0 to 2 2 2; ");
    const Scene scene = corners_level(
        {R"({"name": "A", "mesh": 0, "extensions": {"KHR_physics_rigid_bodies": {"collider": {"geometry": {"shape": 0}}}}})",
         R"({"name": "B", "extensions": {"KHR_physics_rigid_bodies": {"collider": {"geometry": {"shape": 1}}}}})",
         R"({"name": "C", "translation": [5, 0, 0], "extensions": {"KHR_physics_rigid_bodies": {"collider": {"geometry": {"node": 0}}}}})",
         R"({"name": "D", "extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}})",
         R"({"name": "E", "extensions": {"OMI_physics_body": {"motion": {"type": "dynamic"}, "collider": {"shape": 0}}}})"},
        R"(, "extensions": {"KHR_implicit_shapes": {"shapes": [{"type": "box", "box": {"size": [2, 4, 6]}}, {"type": "capsule", "capsule": {"height": 2, "radiusTop": 1, "radiusBottom": 1}}]},
"OMI_physics_shape": {"shapes": [{"type": "capsule", "capsule": {"height": 3, "radius": 1}}]}})");
    CHECK(World(scene).object_ids({.colliders = true}) == std::vector<std::string>{"A", "B", "C", "D"});
    CHECK(collider_listing(scene).starts_with(
        "A: -1 -2 -3 to 1 2 3; B: -1 -2 -1 to 1 2 1; C: 5 0 0 to 6 1 1; D: -1 -1.5 -1 to 1 1.5 1; "));
}

TEST_CASE("a nameless glTF mesh goes by its parent, and takes no other node's id") {
    Scene scene =
        corners_level({R"({"mesh": 0})", R"({"mesh": 0})", R"({"mesh": 0})", R"({"mesh": 0})",
                       R"({"name": "Crate", "children": [0]})", R"({"name": "Drum", "children": [1]})",
                       R"({"name": "Pair", "children": [2, 3]})", R"({"name": "Drum", "mesh": 0})"});
    CHECK(ids_and_motion(scene) == "Crate Drum~2 node~3 node~4 Drum ");
    CHECK(scene.items[1].labels->name == "Drum");
    CHECK(scene.items[1].labels->holder->id == "node~2");
}

TEST_CASE("data that plumb never reads cannot refuse a glTF file") {
    GltfDraft draft = corners_draft({R"({"name": "A", "mesh": 0})"});
    draft.add_view("ab", R"(, "byteStride": 2)");
    draft.views.emplace_back(R"({"buffer": 9, "byteOffset": -1})");
    draft.accessors.emplace_back(R"({"bufferView": 3, "componentType": 1, "type": "COLOUR"})");
    draft.more_buffers = R"(, {"uri": 5})";
    draft.meshes[0] =
        with_all_replaced(draft.meshes[0], R"("POSITION": 0)", R"("POSITION": 0, "COLOR_0": 2)");
    CHECK(godot_listing(load_scene_from_memory(draft.glb(), "level.glb")) == "A: 0 0 0 to 1 1 1; ");
    draft.meshes[0] = with_all_replaced(draft.meshes[0], R"("POSITION": 0)", R"("POSITION": 2)");
    CHECK_SAYS(error_from([&] { load_scene_from_memory(draft.glb(), "level.glb"); }),
               "/bufferViews/3/buffer: there is no /buffers/9");
}

TEST_CASE("a percent sign in a buffer's name is a character unless it starts an escape") {
    const GltfDraft draft = corners_draft({R"({"name": "A", "mesh": 0})"});
    for (const auto& [uri, file] : {std::pair("10%.bin", "10%.bin"),
                                    {"a%20b%", "a b%"},
                                    {"5%25", "5%"},
                                    {"50%dead.bin", "50%dead.bin"}}) {
        ScratchFolder folder;
        folder.write(file, draft.binary);
        CHECK(godot_listing(load_scene(folder.write("level.gltf", draft.json(uri)))) ==
              "A: 0 0 0 to 1 1 1; ");
    }
}

TEST_CASE("a later glTF is read unless it says that it must not be") {
    const GltfDraft draft = corners_draft({R"({"mesh": 0})"});
    const auto refusal = [&](const char* versions) {
        return error_from([&] {
            load_scene_from_memory(
                glb_of(with_all_replaced(draft.json(), R"("2.0")", versions), draft.binary), "level.glb");
        });
    };
    CHECK(refusal(R"("2.1", "minVersion": "2.0")") == "no error");
    CHECK_SAYS(refusal(R"("2.1", "minVersion": "2.1")"),
               R"(/asset/minVersion: it needs glTF "2.1" or later)");
}

TEST_CASE("the glTF scenes that hold what the default one lacks are named") {
    const std::vector<std::string> nodes{R"({"mesh": 0})", R"({"children": [2]})", R"({"mesh": 0})",
                                         R"({"mesh": 0})"};
    CHECK(
        corners_level(
            nodes,
            R"(, "scenes": [{"nodes": [0]}, {"name": "Same", "nodes": [0]}, {"name": "Yard", "nodes": [0, 1]}, {"nodes": [3]}])")
            .remarks ==
        std::vector<std::string>{
            R"(only its default scene is read, which lacks meshes that are in "Yard", /scenes/3)"});
    CHECK_SAYS(
        error_from([&] { corners_level(nodes, R"(, "scenes": [{}, {"name": "Yard", "nodes": [0]}])"); }),
        R"(default scene is read, which lacks meshes that are in "Yard")");
}

}  // namespace plumb::testing
