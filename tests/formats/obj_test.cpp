#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>

#include "formats/load.hpp"
#include "formats/native/scene_writer.hpp"
#include "support/files.hpp"
#include "support/saved_forms.hpp"

namespace plumb::testing {
namespace {

const char* const three_vertices = "v 0 0 0\nv 2 0.5 0\nv 0 0 2\n";

/// VERTICES in the text stands for `three_vertices`.
Scene load_obj(const std::string& text, const ObjOptions& options = {}) {
    return load_scene_from_memory(with_all_replaced(text, "VERTICES", three_vertices), "yard.obj", {options});
}

std::string item_ids(const Scene& scene) {
    std::string ids;
    for (const Item& item : scene.items)
        ids += fmt::format("{}{}@{} ", item.id, item.is_static ? "!" : "", item.source.line);
    return ids;
}

TEST_CASE("an OBJ face of two corners is a loose edge, and is passed over") {
    const Scene scene = load_obj("VERTICESv 0 -9 0\no edge\nf 1 4\no plate\nf 4 2\nf 1 2 3\n");
    CHECK(item_ids(scene) == "plate@7 ");
    CHECK(scene.items[0].mesh->geometry.triangles.size() == 1);
    CHECK(scene.ground == 0);
}

TEST_CASE("each usemtl starts a surface, and those of one name have one material") {
    const Scene scene = load_obj(
        "VERTICESv 2 0 2\no a\nf 1 2 3\nusemtl red #1\nf 1 2 4 3\nusemtl red #2\nf 1 2 3\no b\nf 1 2 3\n");
    const std::vector<Surface>& first = scene.items.at(0).mesh->surfaces;
    REQUIRE(first.size() == 3);
    CHECK(first[0].material.identity == 0);
    CHECK(first[1].first_triangle == 1);
    CHECK(first[2].first_triangle == 3);
    CHECK(first[1].material.identity != first[2].material.identity);
    CHECK(scene.items.at(1).mesh->surfaces.at(0).material.identity == first[2].material.identity);
}

TEST_CASE("an OBJ file is the same however its exporter writes it") {
    const std::string plain = std::string(three_vertices) + "f 1 2 3\n";
    std::vector<std::string> forms{with_all_replaced(plain, " ", "\t"),
                                   with_all_replaced(plain, " ", "\u00a0 "),
                                   with_all_replaced(plain, "v 2", "  V +2.e0"),
                                   with_all_replaced(plain, "0.5", "0,5"),
                                   with_all_replaced(plain, "0 0 2", "0 0 2 1 0.5 0"),
                                   with_all_replaced(plain, "0 0 2", "0 0 2 nan -nan(ind) 1.#QNAN"),
                                   "# C:\\scans\\\n" + plain,
                                   "# \xc4\xa3\xd0\xcd\xce\xc4\nmtllib C:\\gone\\\n" + plain,
                                   "f 1 2 3\nVERTICES",
                                   "VERTICESv 7 7 7\nl 1 4\nvendor thing\nf 1 2 \\ \n 3",
                                   "VERTICESf -3/1 -2//1 -1/1/1 # top\n",
                                   plain + '\0'};
    for (const auto& form : saved_forms_of(plain)) forms.push_back(form.second);
    const std::string clean = to_native_json(load_obj(plain));
    CHECK_SAYS(clean, R"({"vertices":[[0,0,0],[2,0.5,0],[0,0,2]],"faces":[[0,1,2]]})");
    for (const std::string& form : forms) {
        INFO(form);
        const Scene scene = load_obj(form);
        CHECK(to_native_json(scene) == clean);
        CHECK(scene.flaws.size() == 1);
    }
}

TEST_CASE("coordinates in an OBJ file are exact") {
    const Scene scene = load_obj("v 0.3 528980.85 1.1e-3\nVERTICESf 1 2 3");
    CHECK(scene.items[0].mesh->geometry.vertices[0] == Vec3(0.3, 528980.85, 1.1e-3));
}

TEST_CASE("a bad OBJ line is refused with its place") {
    const std::pair<const char*, const char*> cases[] = {{"v 0 0 -1.#IND00", "4:7: \"-1.#IND00\" is not a"},
                                                         {"v nan 0 0", "4:3: \"nan\" is not a finite number"},
                                                         {"v 1 2", "4:1: a vertex needs 3 coordinates"},
                                                         {"v 1 2 3 x", "4:9: \"x\" is not a number"},
                                                         {"v 1 2 3 v 4 5 6", "4:9: \"v\" is not a number"},
                                                         {"v 1 2 3x", "4:7: \"3x\" is not a number"},
                                                         {"v 1,5 0 0", "4:3: \"1,5\" has a comma"},
                                                         {"v 2e9 0 0", "4:3: \"2e9\" is past the limit"},
                                                         {"v1 2 3", "4:1: \"v1\" is not an OBJ statement"},
                                                         {"1 2 3", "4:1: \"1\" is not an OBJ statement"},
                                                         {"<<<<<<< HEAD", "4:1:"},
                                                         {"f 1", "4:1: a face needs 3 corners"},
                                                         {"f 1 2 9", "4:7: there is no vertex 9"},
                                                         {"f 0 1 2", "4:3: there is no vertex 0"},
                                                         {"f 1 2 -4", "4:7: there is no vertex -4"},
                                                         {"f 1 2 2.5", "4:7: \"2.5\" is not the index"},
                                                         {"f 1 2 4294967299", "4:7:"},
                                                         {"f 1 \\\n  2 x", "5:5: \"x\""},
                                                         {"surf 0 1 0 1 1 2 3", "4:1: free-form surfaces"}};
    for (const auto& entry : cases) {
        CHECK_SAYS(error_from([&] { load_obj(fmt::format("VERTICES{}\nf 1 2 3\n", entry.first)); }),
                   fmt::format("yard.obj:{}", entry.second));
    }
    CHECK_SAYS(error_from([] { load_obj("VERTICES"); }), "no faces");
    CHECK_SAYS(error_from([] { load_obj("Dear reader,\n"); }), "neither JSON nor an OBJ");
}

TEST_CASE("objects are items, or groups if there are none") {
    CHECK(item_ids(load_obj("VERTICESf 1 2 3\ng left wing\nf 1 2 3\ng\nf 1 2 3")) == "yard@4 left wing@5 ");
    const Scene scene = load_obj(
        "VERTICESo Box #2 # note\ng x\nf 1 2 3\no empty\no b\nf 1 2 3\no Box #2\nv 0 -3 0\nf 1 2 3 4");
    CHECK(item_ids(scene) == "Box #2@4 b@8 ");
    CHECK(scene.items[0].mesh->faces == std::vector<std::uint32_t>{0, 2, 2});
    CHECK(scene.items[1].mesh->faces == std::vector<std::uint32_t>{1});
    CHECK(scene.items[1].mesh->geometry.vertices.size() == 3);
    CHECK(scene.ground == -3);
    CHECK(scene.heights_from == HeightsFrom::level);
    CHECK(scene.allow.at(0).rule == Rule::hanging);
    CHECK(scene.flaws.empty());
    CHECK(load_scene_from_memory(to_native_json(scene)).items[0].mesh->faces == scene.items[0].mesh->faces);
}

TEST_CASE("an object that comes again is a copy, unless it goes on with the same vertices") {
    const auto twice = [](const char* statement) {
        return fmt::format("{0}\nVERTICESf -3 -2 -1\n{0}\nVERTICESf -3 -2 -1\n", statement);
    };
    CHECK(item_ids(load_obj(twice("o a"))) == "a@1 a~2@6 ");
    CHECK(load_obj(twice("o a")).items[1].labels->name == "a");
    CHECK(item_ids(load_obj(twice("o"))) == "yard@1 yard~2@6 ");
    CHECK(item_ids(load_obj(twice("g a"))) == "a@1 ");
    CHECK(item_ids(load_obj(twice("o a") + "o a~2\nf 1 2 3")) == "a@1 a~3@6 a~2@11 ");
    CHECK(item_ids(load_obj(twice("o a"), {.split = true})) == "a#1@5 a#2@10 ");
    CHECK(load_obj(twice("o a") + "o a\nf 3 2 1").items[0].mesh->faces == std::vector<std::uint32_t>{0, 2});
    // One for each material, after all the vertices; and copies whose vertices come before their names.
    CHECK(item_ids(load_obj("o a\nVERTICESVERTICESf 1 2 3\no a\nf 4 5 6")) == "a@1 ");
    CHECK(item_ids(load_obj("VERTICESo a\nf 1 2 3\nVERTICESo a\nf 4 5 6")) == "a@4 a~2@9 ");
}

TEST_CASE("a corner that no triangle needs is not kept in the mesh") {
    const Scene scene = load_obj("VERTICESv 0 0 2\nf 1 2 3 4");
    CHECK(scene.items[0].mesh->geometry.triangles.size() == 1);
    CHECK(scene.items[0].mesh->geometry.vertices.size() == 3);
}

TEST_CASE("a face of more than 255 corners keeps its number") {
    std::string text;
    std::string face = "f";
    for (int i = 0; i < 300; ++i) {
        text += fmt::format("v {} 0 {}\n", std::cos(i * 0.02), std::sin(i * 0.02));
        face += fmt::format(" {}", i + 1);
    }
    const Scene scene = load_obj(text + face + "\nf 1 2 3\n");
    CHECK(scene.items[0].mesh->faces.size() == 299);
    CHECK(scene.items[0].mesh->faces.back() == 1);
}

TEST_CASE("options turn, scale, split and fix a bare OBJ file") {
    const Scene turned = load_obj("VERTICESf 1 2 3", {.up = UpAxis::z, .scale = 2});
    CHECK(turned.items[0].mesh->geometry.vertices == std::vector<Vec3>{{0, 0, 0}, {4, 0, -1}, {0, 4, 0}});
    CHECK_SAYS(turned.flaws.at(0).message, "use --split");

    // The first two faces share no index, only a position.
    const std::string rocks =
        "o rock\nVERTICESv 0 0 0\nv -1 0 0\nv 0 0 -1\nv 5 0 0\nv 6 0 0\nv 5 0 1\n"
        "f 1 2 3\nf 4 5 6\nf 7 8 9\no rock#1\nf 1 2 3\n";
    CHECK(item_ids(load_obj(rocks, {.split = true})) == "rock#2@11 rock#3@13 rock#1@14 ");
    CHECK(item_ids(load_obj(rocks, {.split = true, .static_items = {parse_selector("id:rock")}})) ==
          "rock#2!@11 rock#3!@13 rock#1@14 ");
}

}  // namespace
}  // namespace plumb::testing
