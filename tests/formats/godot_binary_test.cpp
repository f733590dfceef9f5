#include "formats/godot_projects.hpp"
#include "formats/load.hpp"
#include "support/godot_binary_files.hpp"
#include "support/random.hpp"

namespace plumb::testing {
namespace {

const char* const binary_sample_listing =
    "Body/Corner: 10 0 0 to 11 2 3; Many[0]: 0 0 0 to 1 2 3; Many[1]: 4 0 0 to 5 2 3; ";

std::string binary_refusal(std::string_view bytes) {
    return error_from([&] { load_scene_from_memory(bytes, "a.scn"); });
}

}  // namespace

TEST_CASE("a binary Godot scene is the same plain and in blocks of any size") {
    const binary::File file = binary::sample_scene();
    const std::size_t size = file.plain().size() - 4;
    for (const std::string& bytes : {file.plain(), file.packed(7), file.packed(size), file.packed(4096)}) {
        const Scene scene = load_scene_from_memory(bytes, "a.scn");
        CHECK(godot_listing(scene) == binary_sample_listing);
        CHECK(collider_listing(scene) == "Body/Shape: 9 -1 -1 to 11 1 1; ");
        CHECK(scene.items.at(0).labels->tags == std::vector<std::string>{"MeshInstance3D", "stone"});
        CHECK(node_called(scene, "Body").collision_layers == 6);
    }
}

TEST_CASE("the Godot fuzzer's binary seeds are the files that are tested here") {
    const std::string seeds = PLUMB_SOURCE_DIR "/tests/fuzz/seeds/godot/";
    CHECK(contents_of(seeds + "plain.scn") == binary::sample_scene().plain());
    CHECK(contents_of(seeds + "packed.scn") == binary::sample_scene().packed());
    CHECK(contents_of(seeds + "tiles.meshlib") == binary::sample_library().plain());
}

TEST_CASE("text and binary Godot files use one another") {
    GodotFolder project;
    project.write("corner.mesh", binary::File{{binary::corner_mesh()}}.packed());
    project.write("box.shape", binary::File{{{"BoxShape3D", {{"size", binary::vector3(2, 4, 6)}}}}}.plain());
    project.write("tiles.meshlib", binary::sample_library().packed());
    project.write("crate.tscn", godot_crate);
    project.write(
        "pile.scn",
        binary::File{
            {binary::packed_scene(
                {{"Pile", "Node3D"},
                 {"Crate", "", 0, {{"transform", binary::moved_to(0, 7, 0)}}, binary::ext_resource(0)}})},
            {"res://crate.tscn"}}
            .plain());
    const Scene scene = project.load(
        uses("corner.mesh") + uses("box.shape") + uses("tiles.meshlib") + uses("pile.scn"),
        mesh_node("A", R"(ExtResource("corner.mesh"))") + godot_node("B", ".", R"(type="StaticBody3D")") +
            godot_node("S", "B", R"(type="CollisionShape3D")", R"(shape = ExtResource("box.shape"))") +
            godot_node("G", ".", R"(type="GridMap")",
                       "mesh_library = ExtResource(\"tiles.meshlib\")\ndata = {\"cells\": "
                       "PackedInt32Array(5, 0, 0)}") +
            godot_node("P", ".", instance_of("pile.scn")) +
            godot_node("Knob", "P/Crate/Model", "", "visible = false"));
    CHECK(godot_listing(scene) ==
          "A: 0 0 0 to 1 2 3; G[5,0,0]: 11 1 1 to 12 3 4; P: -0.5 7 -0.5 to 0.5 8 0.5; ");
    CHECK(collider_listing(scene) == "B/S: -1 -2 -3 to 1 2 3; G[5,0,0]: 10.5 3.5 0.5 to 11.5 4.5 1.5; ");
}

TEST_CASE("a binary Godot file is found by its uid, even if another file has its path") {
    GodotFolder project;
    project.write("old.mesh", binary::File{{{"BoxMesh"}}}.plain());
    project.write("new.mesh", binary::File{{binary::corner_mesh()}, {}, 2 * 34 + 25}.packed());
    const auto listing = [&](const char* uid) {
        return godot_listing(project.load(
            fmt::format("[ext_resource uid=\"uid://{}\" path=\"res://old.mesh\" id=\"m\"]\n", uid),
            mesh_node("A", R"(ExtResource("m"))")));
    };
    CHECK(listing("c0") == "A: 0 0 0 to 1 2 3; ");
    CHECK(listing("unknown") == "A: -0.5 -0.5 -0.5 to 0.5 0.5 0.5; ");
}

TEST_CASE("a binary Godot file that is cut anywhere is refused") {
    // Each ends with its mark again, which holds nothing.
    for (const auto& [bytes, spare] :
         {std::pair(binary::sample_scene().plain(), 8U), {binary::sample_scene().packed(), 4U}}) {
        for (std::size_t size = 4; size + spare < bytes.size(); size += thinning) {
            CAPTURE(size);
            const std::string refusal = binary_refusal(bytes.substr(0, size));
            CHECK(refusal.starts_with("a.scn: "));
            CHECK_SAYS(refusal, "cut short");
        }
    }
}

TEST_CASE("an inconsistent binary Godot file is refused with its cause") {
    using namespace binary;
    const auto with_value = [](const std::string& value) {
        return binary_refusal(
            File{{packed_scene({{"Root", "MeshInstance3D", -1, {{"mesh", value}}}})}}.plain());
    };
    CHECK_SAYS(with_value(word(99)), "no value has the type 99");
    CHECK_SAYS(with_value(word(30) + word(0x7fffffff)), "it needs 8589934588 more bytes");
    CHECK_SAYS(with_value(word(35) + word(0xffffffff)), "it needs 51539607540 more bytes");
    CHECK_SAYS(with_value(sub_resource(7)), R"(no [sub_resource] has the id "7")");
    CHECK_SAYS(with_value(vector3(1, 2, 3)), "should have an ExtResource or a SubResource");
    std::string deep = word(1);
    for (int depth = 0; depth < 300; ++depth) deep = list({deep});
    CHECK_SAYS(with_value(deep), "nested more than 256 deep");
    CHECK_SAYS(binary_refusal(File{{packed_scene({{"Root", "Node3D"}, {"A", "Node3D", 5}})}}.plain()),
               "node 1 uses entry 5 of a table of 1");
    CHECK_SAYS(binary_refusal(File{{packed_scene({{"\xff", "Node3D"}})}}.plain()), "a string is not UTF-8");
    CHECK_SAYS(binary_refusal(File{{corner_mesh()}}.plain()), "a Godot resource, not a scene");
    CHECK_SAYS(binary_refusal(File{{packed_scene({})}, {}, 0, 3}.plain()), "this is a Godot 3 file");

    const auto with_word = [](std::size_t at, std::size_t value) {
        return binary_refusal(sample_scene().packed(4096).replace(at, 4, word(value)));
    };
    CHECK_SAYS(with_word(4, 1), "compressed with codec 1");
    CHECK_SAYS(with_word(8, 0), "its blocks have 0 bytes");
    CHECK_SAYS(with_word(12, 0xf0000000), "past the limit of 1 GiB");
    CHECK_SAYS(with_word(12, 4000), "a block cannot be unpacked");
    CHECK_SAYS(with_word(20, 0), "a block cannot be unpacked");

    GodotFolder project;
    project.write("cut.mesh", File{{corner_mesh()}}.plain().substr(0, 200));
    const Scene scene = project.load(uses("cut.mesh"), mesh_node("A", R"(ExtResource("cut.mesh"))"));
    CHECK_SAYS(scene.flaws.at(0).message, "A needs res://cut.mesh: at byte ");
}

TEST_CASE("a model that only Godot reads comes from its import, while that is of the same bytes") {
    GodotFolder project;
    project.write("hall.blend", "abc");
    const auto load = [&] {
        return project.load(uses("hall.blend"), godot_node("H", ".", instance_of("hall.blend")));
    };
    const auto is_unchecked = [&] {
        const Scene scene = load();
        REQUIRE(godot_listing(scene) == "H: model that is not imported; ");
        CHECK_SAYS(scene.unchecked[0].remedy, "run `godot --headless --import`");
        return godot_faults(scene).find("unchecked H; ") != std::string::npos;
    };
    CHECK(is_unchecked());
    project.write("hall.blend.import", "[remap]\npath=\"res://.godot/imported/hall.blend-1.scn\"\n");
    CHECK(is_unchecked());
    project.write(".godot/imported/hall.blend-1.scn", binary::sample_scene().packed());
    CHECK(is_unchecked());
    // RFC 1321 gives this for "abc".
    project.write(".godot/imported/hall.blend-1.md5", "source_md5=\"900150983cd24fb0d6963f7d28e17f72\"\n");
    CHECK(godot_listing(load()) ==
          "H/Body/Corner: 10 0 0 to 11 2 3; H/Many[0]: 0 0 0 to 1 2 3; H/Many[1]: 4 0 0 to 5 2 3; ");
    project.write("hall.blend", "abd");
    CHECK(is_unchecked());
}

}  // namespace plumb::testing
