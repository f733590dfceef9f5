#include <doctest/doctest.h>
#include <sys/stat.h>

#include <set>

#include "base/parallel.hpp"
#include "formats/load.hpp"
#include "formats/native/scene_writer.hpp"
#include "scene/names.hpp"
#include "support/files.hpp"
#include "support/saved_forms.hpp"

namespace plumb::testing {
namespace {

const char* const unit_box = R"("position": [0, 0, 0], "dimensions": [1, 1, 1])";

std::string every_field() {
    return contents_of(PLUMB_SOURCE_DIR "/tests/fuzz/seeds/json/every-field.json");
}

/// BOX in the text stands for the fields of a unit box.
std::string level_with(const std::string& lists) {
    return with_all_replaced(R"({"levels": [{"id": "L", )" + lists + "}]}", "BOX", unit_box);
}

Scene load_items(const std::string& items, const std::string& path = "scene.json") {
    return load_scene_from_memory(level_with("\"items\": [" + items + "]"), path);
}

std::string scene_refusal(const std::string& text) {
    return error_from([&] { load_scene_from_memory(text, "s.json"); });
}

TEST_CASE("every native field is read, and saved as it was") {
    const Scene scene = load_scene_from_memory(every_field());
    CHECK(scene.flaws.empty());
    CHECK(scene.ground == -0.5);
    CHECK(scene.walls[0].openings[0].hinge_at_end);
    CHECK(scene.items[1].mesh->faces == std::vector<std::uint32_t>{4, 4, 5, 9});
    CHECK(scene.items[2].attach_to == Attachment::wall_side);
    CHECK(scene.blocks[0].level == 1);
    CHECK(to_native_json(scene) == every_field());
}

TEST_CASE("a scene is the same, with the same places, however it was saved") {
    for (const auto& form : saved_forms_of(every_field())) {
        INFO(form.first);
        const Scene scene = load_scene_from_memory(form.second);
        CHECK(to_native_json(scene) == every_field());
        const Source& vase = scene.items[1].source;
        CHECK(std::pair(vase.line, vase.column) == std::pair(28U, 9U));
        CHECK(pointer_of(scene, vase, "vase") == "/levels/0/items/1");
        CHECK(pointer_of(scene, scene.walls[0].openings[1].source, "pane") == "/levels/0/walls/0/openings/1");
    }
}

TEST_CASE("key order, letter case, quotes and nulls change nothing") {
    const Scene loose =
        load_scene_from_memory(R"({"Levels": [{"ITEMS": [null, {"Dimensions": ["1", 1, 1e0], "scale": null,
        "position": [0, 0, 0], "side": "FRONT", "id": "a",},], "id": "L"}], "$schema": "x", "version": "1"})");
    CHECK(loose.flaws.empty());
    CHECK(to_native_json(loose) == to_native_json(load_items(R"({"id": "a", BOX})")));
    CHECK(pointer_of(loose, loose.items[0].source, "a") == "/Levels/0/ITEMS/1");
    CHECK_FALSE(load_scene_from_memory(with_all_replaced(every_field(), "-0.5", "null")).ground);
}

TEST_CASE("a flawed object is left out, and the rest is read") {
    const std::pair<const char*, const char*> cases[] = {
        {R"({"id": "c", "position": [0, 0, 0]})", R"(c is left out: "dimensions" or "mesh" is missing)"},
        {R"({"id": "c", "name": "Cot", "dimensions": [1, 1, 1]})",
         R"(Cot (c) is left out: "position" is missing)"},
        {R"({"id": "c", BOX, "scale": "big"})", R"("scale" must be a number)"},
        {R"({"id": "c", BOX, "position": [1, 0, 0]})", "given twice"},
        {R"({"id": "c", BOX, "kind": "wall"})", R"("kind" cannot be "wall")"},
        {R"({"id": "c", BOX, "mesh": {"vertices": [[0, 0, 0]], "faces": [[0, 0, 1]]}})", "names vertex 1"},
        {"7", "expected an object"}};
    for (const auto& entry : cases) {
        const Scene scene =
            load_items(R"({"id": "a", BOX},)" + std::string("\n") + entry.first + R"(, {"id": "b", BOX})");
        CHECK(scene.items.size() == 2);
        REQUIRE(scene.flaws.size() == 1);
        CHECK(scene.flaws[0].severity == Severity::error);
        CHECK(scene.flaws[0].source.line == 2);
        CHECK_SAYS(scene.flaws[0].message, entry.second);
    }
}

TEST_CASE("an unknown key is a warning with the nearest known one") {
    const Scene scene = load_items(R"({"id": "a", BOX, "rotaton": [0, 1, 0]})");
    CHECK(scene.items.size() == 1);
    REQUIRE(scene.flaws.size() == 1);
    CHECK(scene.flaws[0].severity == Severity::warning);
    CHECK(scene.flaws[0].message == R"(a has an unknown key "rotaton" (did you mean "rotation"?))");
}

TEST_CASE("a bad cell, opening or level field costs only itself") {
    const Scene scene = load_scene_from_memory(level_with(R"("height": "tall",
        "blocks": [{"cells": [[0, 0, 0], [0, 0.5, 0], [1, 0, 0]], "id": "b"}],
        "walls": [{"start": [0, 0], "end": [4, 0], "openings": [{"id": "bad"}, {"offset": 1, "width": 1, "height": 2}]}])"));
    CHECK(scene.blocks.at(0).cells == std::vector<Cell>{{0, 0, 0}, {1, 0, 0}});
    CHECK(scene.walls.at(0).openings.size() == 1);
    REQUIRE(scene.flaws.size() == 3);
    CHECK(scene.flaws[0].id == "b");
    CHECK(pointer_of(scene, scene.flaws[0].source, "b") == "/levels/0/blocks/0/cells/1");
    CHECK(scene.flaws[1].id == "bad");
    CHECK(scene.flaws[2].id == "L");
}

TEST_CASE("a missing id is made from content, not from place or spelling") {
    const std::string other = R"({"position": [5, 0, 0], "dimensions": [1, 1, 1]})";
    const Scene first = load_items(R"({BOX, "metadata": {"a": 1, "b": 2}}, )" + other);
    const Scene second = load_items(
        other +
        R"(, {"metadata": {"b": 2.0, "a": 1}, "scale": 1, "Dimensions": [1.0, "1", 1], "position": [-0.0, 0, 0]})");
    CHECK(first.items[0].id == second.items[1].id);
    CHECK(first.items[0].id != first.items[1].id);

    const Scene twins = load_items("{BOX}, {BOX}");
    const std::string id = twins.items[0].id;
    CHECK(id == "item-735f0b83ce");  // Users' baselines rest on it.
    CHECK(twins.items[1].id == id + "-2");
    CHECK(load_items(R"({"id": ")" + id + R"(", BOX}, {BOX})").items[1].id == id + "-2");
}

TEST_CASE("objects that say the same share their labels") {
    const Scene scene = load_items(
        R"({"name": "Cot", BOX}, {"name": "Cot", BOX}, {"name": "Cot", "tags": ["x"], BOX}, {BOX})");
    CHECK(scene.items[0].labels == scene.items[1].labels);
    CHECK(scene.items[2].labels->tags.size() == 1);
    CHECK(scene.items[3].labels == nullptr);
}

TEST_CASE("a file that cannot be used says why, and other JSON is told from it") {
    CHECK_SAYS(scene_refusal(" \n"), "s.json:1:1: the file is empty");
    CHECK_SAYS(scene_refusal(R"({"levels": []})"), "no objects");
    CHECK_SAYS(scene_refusal(level_with(R"("itmes": [{BOX}])")),
               R"(no objects: L has an unknown key "itmes")");
    CHECK_SAYS(scene_refusal(R"({"levels": {"items": [{}]}})"), R"("levels" must be a list)");
    CHECK_SAYS(scene_refusal(R"({"levels": [{}], "version": 99})"),
               "version 99, but this plumb reads version 1");
    CHECK_SAYS(scene_refusal(R"({"nodes": [], "rootNodeIds": []})"), R"("nodes" must be an object)");
    for (const char* other :
         {R"({"name": "app", "version": "2.0.0"})", R"({"levels": [1, 2]})", "[1, 2]", "42",
          R"({"levels": [{"name": "easy", "lives": 3}]})", R"({"asset": {}, "nodes": [{"mesh": 0}]})",
          R"({"nodes": {"root": {"inputs": {}}}})"}) {
        CHECK_THROWS_AS(load_scene_from_memory(other), NotAScene);
    }
}

TEST_CASE("names in an unknown 8-bit encoding are not garbled in silence") {
    CHECK(load_items("{\"id\": \"canap\xe9\", BOX}").items[0].id == "canapé");
    CHECK_SAYS(load_items("{\"id\": \"\xf1\xf2\xee\xeb\", BOX}").flaws.at(0).message, "save it as UTF-8");
}

TEST_CASE("a mesh file is read once however it is spelt, and follows a saved scene") {
    ScratchFolder folder;
    const std::string mesh =
        folder.write("mö/table.obj", "v 9 9 9\nv 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nf 2 3 4 5\n");
    const Scene scene = load_items(R"({BOX, "mesh": "mö/table.obj"}, {BOX, "mesh": ".\\mö\\table.obj"},
                                      {BOX, "mesh": "mö\table.obj"})",
                                   folder.path("scene.json"));
    REQUIRE(scene.items.size() == 3);
    CHECK(scene.items[0].mesh == scene.items[1].mesh);
    CHECK(scene.items[0].mesh == scene.items[2].mesh);
    CHECK(scene.items[0].mesh->path == mesh);
    CHECK(scene.items[0].mesh->geometry.vertices.size() == 4);

    const std::string saved = folder.write("out/deep/saved.json", "");
    save_scene(scene, saved);
    CHECK_SAYS(contents_of(saved), R"("mesh": "../../mö/table.obj")");
    CHECK(to_native_json(load_scene(saved), saved) == contents_of(saved));
}

TEST_CASE("a mesh that cannot be used is a flaw with the mesh's own line") {
    ScratchFolder folder;
    folder.write("bad.obj", "v 0 0 0\nv 1 x 0\n");
    REQUIRE(::mkfifo(folder.path("pipe.obj").c_str(), 0600) == 0);
    const Scene scene =
        load_items(R"({BOX, "mesh": "bad.obj"}, {BOX, "mesh": "pipe.obj"}, {BOX, "mesh": "-"})",
                   folder.path("scene.json"));
    CHECK(scene.items.empty());
    REQUIRE(scene.flaws.size() == 3);
    CHECK_SAYS(scene.flaws[0].message, "bad.obj:2:5: \"x\" is not a number");
    CHECK_SAYS(scene.flaws[1].message, "not a regular file");
    CHECK_SAYS(scene.flaws[2].message, "no such file");
}

TEST_CASE("loads on several threads share one cache of meshes") {
    ScratchFolder folder;
    for (const char* name : {"a.obj", "b.obj"}) folder.write(name, "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
    const std::string path =
        folder.write("s.json", level_with(R"("items": [{BOX, "mesh": "a.obj"}, {BOX, "mesh": "b.obj"}])"));
    const LoadOptions options{.meshes = make_mesh_cache()};
    std::vector<Scene> scenes(16);
    parallel_for(scenes.size(), 1,
                 [&](std::size_t index, std::size_t) { scenes[index] = load_scene(path, options); });
    std::set<const Mesh*> meshes;
    for (const Scene& scene : scenes)
        meshes.insert({scene.items.at(0).mesh.get(), scene.items.at(1).mesh.get()});
    CHECK(meshes.size() == 2);
}

}  // namespace
}  // namespace plumb::testing
