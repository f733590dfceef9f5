#include "formats/godot_projects.hpp"
#include "formats/load.hpp"

namespace plumb::testing {

TEST_CASE("a Godot instance is one item, at its node's line, with its type and groups for tags") {
    GodotFolder project;
    project.write("crate.tscn", godot_crate);
    const Scene scene = project.load(
        uses("crate.tscn"), godot_node("Props", ".", R"(type="Node3D")", placed_at(10, 0, 0)) +
                                godot_node("Å", "Props", R"(groups=["red"] )" + instance_of("crate.tscn")) +
                                crate_at("B", 2, 0));
    CHECK(godot_listing(scene) == "B: 1.5 0 -0.5 to 2.5 1.5 0.5; Props/Å: 9.5 0 -0.5 to 10.5 1.5 0.5; ");
    CHECK(scene.items[0].mesh == scene.items[1].mesh);
    CHECK(scene.items[0].labels->name == "Å");
    CHECK(scene.items[0].labels->tags == std::vector<std::string>{"StaticBody3D", "red", "cargo"});
    CHECK(scene.items[0].source.line == 7);
    CHECK(scene.items[0].source.end_column == 81);
    CHECK(scene.profile == Profile::game);
    CHECK(scene.inputs == std::vector{project.path("crate.tscn"), project.path("project.godot")});
}

TEST_CASE("an override changes one Godot instance, and a node added to it is an item of its own") {
    GodotFolder project;
    project.write("crate.tscn", godot_crate);
    CHECK(godot_listing(project.load(
              uses("crate.tscn"),
              crate_at("A", 0, 0) + godot_node("Knob", "A/Model", R"(index="1")", "visible = false") +
                  crate_at("B", 2, 0) + godot_node("Model", "B", "", placed_at(0, 1.5, 0)) +
                  godot_node("Body", "B/Model", "", "size = Vector3(1, 1, 3)") +
                  godot_node("Gone", "B/Model", "", "visible = false") +
                  cube_node("Extra", "B/Model/Knob", placed_at(0, 1, 0)) + crate_at("C", 4, 0) +
                  "[editable path=\"A\"]\n")) ==
          "A: -0.5 0 -0.5 to 0.5 1 0.5; B: 1.5 1 -1.5 to 2.5 2.5 1.5; B/Model/Knob/Extra: 1.5 2.75 -0.5 to "
          "2.5 3.75 0.5; "
          "C: 3.5 0 -0.5 to 4.5 1.5 0.5; ");
}

TEST_CASE("Godot nodes that a merge left with one path get ids of their own") {
    CHECK(godot_listing(
              GodotFolder().load("", cube_node("A", ".") + cube_node("A", ".", placed_at(2, 0, 0)))) ==
          "A: -0.5 -0.5 -0.5 to 0.5 0.5 0.5; A~2: 1.5 -0.5 -0.5 to 2.5 0.5 0.5; ");
}

TEST_CASE("an inherited Godot scene answers for the nodes that it moves") {
    GodotFolder project;
    project.write("crate.tscn", godot_crate);
    const std::string moved = godot_node("Knob", "Model", "", placed_at(3, 0, 0));
    CHECK(godot_listing(project.load(uses("crate.tscn"), moved, instance_of("crate.tscn"))) ==
          ".: -0.5 0 -0.5 to 0.5 1 0.5; Model/Knob: 2.75 0.25 -0.25 to 3.25 0.75 0.25; ");
    project.write("heir.tscn",
                  godot_scene(uses("crate.tscn"), placed_at(0, 7, 0) + moved, instance_of("crate.tscn")));
    CHECK(godot_listing(project.load(
              uses("heir.tscn"), godot_node("A", ".", instance_of("heir.tscn")) +
                                     godot_node("B", ".", instance_of("heir.tscn"), placed_at(0, 0, 0)))) ==
          "A/Model/Body: -0.5 7 -0.5 to 0.5 8 0.5; A/Model/Knob: 2.75 7.25 -0.25 to 3.25 7.75 0.25; "
          "B/Model/Body: -0.5 0 -0.5 to 0.5 1 0.5; B/Model/Knob: 2.75 0.25 -0.25 to 3.25 0.75 0.25; ");
}

TEST_CASE("transforms and visibility pass only from one Node3D to the next") {
    GodotFolder project;
    const std::string nodes =
        godot_node("Far", ".", R"(type="Node3D")", placed_at(9, 0, 0)) +
        cube_node("Top", "Far", placed_at(0, 2, 0) + "top_level = true") +
        godot_node("Off", "Far", R"(type="Node3D")", "visible = false") +
        cube_node("Hidden", "Far/Off", "top_level = true") +
        godot_node("Plain", "Far/Off", R"(type="Node")") + cube_node("Free", "Far/Off/Plain") +
        godot_node("Icon", ".", R"(type="Sprite2D")", "position = Vector2(5, 5)\nrotation = 1.5") +
        godot_node("View", ".", R"(type="SubViewport")", "own_world_3d = true") +
        cube_node("Preview", "View") +
        godot_node("Shade", ".", R"(type="CSGCombiner3D")", "cast_shadow = 3") + cube_node("Caster", "Shade");
    CHECK(godot_listing(project.load("", nodes)) ==
          "Far/Off/Plain/Free: -0.5 -0.5 -0.5 to 0.5 0.5 0.5; Far/Top: -0.5 1.5 -0.5 to 0.5 2.5 0.5; ");
    project.write("inner.tscn", godot_scene("", nodes + cube_node("Follows", ".")));
    CHECK(godot_listing(project.load(uses("inner.tscn"),
                                     godot_node("A", ".", instance_of("inner.tscn"), placed_at(0, 0, 6)))) ==
          "A/Far/Off/Plain/Free: -0.5 -0.5 -0.5 to 0.5 0.5 0.5; A/Far/Top: -0.5 1.5 -0.5 to 0.5 2.5 0.5; "
          "A/Follows: -0.5 -0.5 5.5 to 0.5 0.5 6.5; ");
}

TEST_CASE("a Godot transform is a basis by rows, or is given in parts") {
    GodotFolder project;
    const auto bounds = [&](const std::string& properties) {
        return godot_listing(project.load("", godot_node("N", ".", R"(type="Node3D")", properties) +
                                                  cube_node("A", "N", placed_at(1, 2, 3))));
    };
    const std::string turned = "N/A: 10 1.5 -1.5 to 14 2.5 -0.5; ";
    CHECK(bounds("transform = Transform3D(0, 0, 4, 0, 1, 0, -1, 0, 0, 0, 0, 0)") == turned);
    CHECK(bounds("scale = Vector3(1, 1, 4)\nrotation_degrees = Vector3(0, 90, 0)") == turned);
    CHECK(bounds("quaternion = Quaternion(0, 0.70710678, 0, 0.70710678)\nscale = Vector3(1, 1, 4)") ==
          turned);
    // About X and then about Y, unless the order says otherwise.
    const std::string both = "position = Vector3(10, 0, 0)\nrotation = Vector3(1.5707963, 1.5707963, 0)";
    CHECK(bounds(both) == "N/A: 11.5 -3.5 -1.5 to 12.5 -2.5 -0.5; ");
    CHECK(bounds(both + "\nrotation_order = 0") == "N/A: 12.5 0.5 1.5 to 13.5 1.5 2.5; ");
}

TEST_CASE("a file that a Godot node cannot use is a data error on that node") {
    GodotFolder project;
    project.write("broken.glb", "glTF");
    project.write("outer.tscn",
                  godot_scene(uses("gone.glb"),
                              cube_node("Kept", ".") + godot_node("M", ".", instance_of("gone.glb"))));
    project.write("loop.tscn", godot_scene(uses("maps/level.tscn"), "", instance_of("maps/level.tscn")));
    const auto flaw = [&](const char* file) {
        const Scene scene =
            project.load(uses(file), godot_node("A", ".", instance_of(file)) + cube_node("B", "."));
        CHECK(godot_faults(scene) == "data A; ");
        CHECK(scene.items.size() == 1);
        const Flaw& own = scene.flaws.at(0);
        return fmt::format("{}:{}: {}",
                           std::filesystem::path(scene.files.at(own.source.file)).filename().string(),
                           own.source.line, own.message);
    };
    CHECK_SAYS(flaw("outer.tscn"), "outer.tscn:6: A/M needs res://gone.glb: cannot be read: no such file");
    CHECK_SAYS(flaw("broken.glb"), ":4: A needs res://broken.glb: ");
    CHECK_SAYS(flaw("loop.tscn"), ":4: A needs res://maps/level.tscn: that scene instances itself");
    CHECK_SAYS(project.load("", cube_node("A", "Nowhere")).flaws.at(0).message,
               "Nowhere/A has the parent \"Nowhere\"");
}

TEST_CASE("a Godot file is found by a relative path, or by its uid once it has moved") {
    GodotFolder project;
    project.write("moved/crate.tscn",
                  "[gd_scene format=3 uid=\"uid://crate\"]" + godot_crate.substr(godot_crate.find('\n')));
    for (const char* const reference :
         {R"(path="../moved/crate.tscn")", R"(uid="uid://crate" path="res://crate.tscn")",
          R"(path="uid://crate")"}) {
        CHECK(godot_listing(project.load(fmt::format("[ext_resource {} id=1]\n", reference),
                                         godot_node("A", ".", "instance=ExtResource(1)"))) ==
              "A: -0.5 0 -0.5 to 0.5 1.5 0.5; ");
    }
}

TEST_CASE("all of Godot's values are passed over, and broken text is refused at its place") {
    GodotFolder project;
    CHECK(godot_listing(project.load("; a comment\n[ext_resource id=\"1\"]\n",
                                     cube_node(R"(a\"b\u00e9)", ".", R"(text = "one
[node name=\"x\"] ; \\"
"quoted key" = Array[ExtResource("1")]([&"a", ^"b", null, -inf, inf_neg, nan, 1e-05, #ff0000,])
map = Dictionary[String, Array]({"a": [{}], Vector2i(1, 2): Object(InputEventKey,"echo":false,"script":null)
}) ; the end)"))) == "a\"bé: -0.5 -0.5 -0.5 to 0.5 0.5 0.5; ");

    const auto refusal = [&](std::string_view properties) {
        return project.refusal("", cube_node("A", ".", properties));
    };
    CHECK_SAYS(refusal("size = Vector3(1, one, 1)"), R"(level.tscn:4:19: expected a value, not "one, 1)");
    CHECK_SAYS(refusal("size = Vector3(1, 0,5, 1)"), "level.tscn:4:8: Vector3 takes 3 numbers, not 4");
    CHECK_SAYS(refusal("size = Vector3(1, nan, 1)"), "level.tscn:4:19: expected a finite number");
    CHECK_SAYS(refusal("size = Vector3(1, 1, 1\nvisible = true"), "level.tscn:5:1: expected \",\" or \")\"");
    CHECK_SAYS(refusal("a = 1\nb = \"open"), "level.tscn:5:5: this string is never closed");
    CHECK_SAYS(refusal("size = Vectr3(1, 1, 1)"), "level.tscn:4:8: expected a Vector3");
    CHECK_SAYS(refusal("<<<<<<< HEAD"), "level.tscn:4:1: this marks a merge conflict");
    CHECK_SAYS(refusal("[node name=\"B\"\nvisible = true"), "level.tscn:4:1: this heading is not closed");
    CHECK_SAYS(refusal("a = " + std::string(300, '[')), "nested more than 256 deep");
    CHECK_SAYS(project.refusal("", mesh_node("A", R"(SubResource("x"))")),
               R"(level.tscn:4:8: no [sub_resource] has the id "x")");
    project.write("bad.tscn", godot_scene("", "oops\n"));
    const std::string nested =
        project.refusal(uses("bad.tscn"), godot_node("A", ".", instance_of("bad.tscn")));
    CHECK_SAYS(nested, "level.tscn:4:1: A needs");
    CHECK_SAYS(nested, "bad.tscn:3:1: expected a [heading]");

    const auto whole = [](std::string_view text) {
        return error_from([&] { load_scene_from_memory(text, "a"); });
    };
    CHECK_SAYS(whole("[gd_scene load_steps=2 format=2]\n"), "a:1:1: this is a Godot 3 file");
    CHECK_SAYS(whole("[gd_resource type=\"Theme\" format=3]\n"), "a Godot resource, not a scene");
    CHECK_SAYS(whole("RSCC...."), "plumb reads only zstd");
}

TEST_CASE("the limit on objects is found before Godot instances are expanded") {
    GodotFolder project;
    project.write("0.tscn", godot_crate);
    for (int depth = 1; depth <= 12; ++depth) {
        const std::string inner = fmt::format("{}.tscn", depth - 1);
        std::string nodes;
        for (int n = 0; n < 10; ++n) nodes += godot_node(std::to_string(n), ".", instance_of(inner));
        project.write(fmt::format("{}.tscn", depth), godot_scene(uses(inner), nodes));
    }
    const std::string refusal =
        project.refusal(uses("12.tscn"), godot_node("A", ".", instance_of("12.tscn")));
    CHECK_SAYS(refusal, "level.tscn:4:1: ");
    CHECK_SAYS(refusal, "past the limit of 10 million objects");
}

}  // namespace plumb::testing
