#include "formats/godot_projects.hpp"

namespace plumb::testing {
namespace {

std::string animation_of(const char* track) {
    return fmt::format(R"([sub_resource type="Animation" id="a"]
tracks/0/type = "value"
tracks/0/path = NodePath("{}")
[sub_resource type="AnimationLibrary" id="l"]
_data = {{&"bob": SubResource("a")}}
)",
                       track);
}

/// Its bodies have no shapes, which is another rule's business.
std::string misplaced_in(const Scene& scene) {
    std::string all;
    for (const Finding& finding : check(World(scene), {.off = {Rule::missing_collider}}).findings) {
        if (finding.severity != Severity::info)
            all += fmt::format("{} {}; ", name_of(finding.rule), finding.subject);
    }
    return all;
}

std::string animation_player(const char* parent) {
    return godot_node("Player", parent, R"(type="AnimationPlayer")", R"(libraries = {"": SubResource("l")})");
}

}  // namespace

TEST_CASE("what falls, walks, is picked up or is animated may start in the air") {
    GodotFolder project;
    const auto lifted_under = [&](const std::string& type) {
        return godot_floor + godot_node("N", ".", "type=\"" + type + '"', placed_at(0, 1, 0)) +
               cube_node("A", "N");
    };
    for (const char* const type : {"RigidBody3D", "CharacterBody3D", "Area3D"})
        CHECK(misplaced_in(project.load("", lifted_under(type))).empty());
    const auto animated = [&](const char* track) {
        return misplaced_in(
            project.load(animation_of(track), lifted_under("StaticBody3D") + animation_player("N")));
    };
    CHECK(animated(".:position:y").empty());
    CHECK(animated("A:visible") == "floating N/A; ");
}

TEST_CASE("a Godot instance moves with a body that is most of it, but not with an animated part") {
    GodotFolder project;
    const auto moves = [&](const std::string& inner_type, const char* track) {
        project.write(
            "door.tscn",
            godot_scene(animation_of(track),
                        cube_node("Frame", ".") + godot_node("Leaf", ".", "type=\"" + inner_type + '"') +
                            godot_node("Pane", "Leaf", R"(type="CSGCylinder3D")") + animation_player(".")));
        return project.load(uses("door.tscn"), godot_node("A", ".", instance_of("door.tscn")))
            .items.at(0)
            .moves;
    };
    CHECK(moves("RigidBody3D", "Frame:visible"));
    CHECK(!moves("Node3D", "Leaf:rotation"));
    CHECK(moves("Node3D", ".:rotation"));
}

TEST_CASE("touching Godot nodes under one parent are one thing") {
    GodotFolder project;
    const auto sign = [&](const char* second_parent) {
        return check(
                   World(project.load(
                       "", godot_floor + godot_node("Sign", ".", R"(type="Node3D")") +
                               godot_node("Other", ".", R"(type="Node3D")") +
                               cube_node("Post", "Sign", placed_at(0, 1, 0) + "size = Vector3(0.5, 2, 0.5)") +
                               cube_node("Board", second_parent, placed_at(0, 2.3, 0)))))
            .excused[Excuse::part];
    };
    CHECK(sign("Sign") == 1);
    CHECK(sign("Other") == 0);
}

TEST_CASE("what plumb has no shape for is unchecked, and nothing that it may hold is blamed") {
    GodotFolder project;
    project.write("crate.tscn", godot_crate);
    project.write("old.tres", "[gd_resource type=\"ArrayMesh\" format=2]\n");
    project.write("table.blend", "BLENDER");
    const std::string resources = uses("crate.tscn") + uses("table.blend") + uses("old.tres") + R"(
[sub_resource type="BoxMesh" id="box"]
)";
    const std::string place = placed_at(10, 0.3, 0);
    const std::string crates =
        crate_at("Held", 10, 0.8) + crate_at("Lifted", 20, 0.4) + crate_at("A", -3, 0) + crate_at("B", -6, 0);
    const std::vector<std::pair<std::string, std::string>> tables{
        {mesh_node("T", R"(ExtResource("old.tres"))", place), "Godot 3 resource"},
        {godot_node("T", ".", R"(instance_placeholder="res://crate.tscn")", place), "placeholder"}};
    for (const auto& table : tables) {
        CAPTURE(table.first);
        const Scene scene = project.load(resources, godot_floor + crates + table.first);
        CHECK(scene.items.size() == 5);
        CHECK(scene.unchecked.at(0).id == "T");
        CHECK(scene.unchecked.at(0).kind == table.second);
        CHECK(misplaced_in(scene) == "floating Lifted; ");
    }
    // It blinds nothing that has other ground, but may be the floor of what has none.
    CHECK(misplaced_in(project.load(resources,
                                    godot_floor + crates + godot_node("T", ".", instance_of("table.blend"))))
              .find("floating Lifted") != std::string::npos);
    const std::string far = godot_floor + crate_at("Far", 200, 0);
    CHECK(misplaced_in(project.load(resources, far)) == "stray Far; ");
    CHECK(misplaced_in(project.load(resources, far + tables[0].first)).find("stray") == std::string::npos);
}

TEST_CASE("small platforms that lead away from the scenery are not stray") {
    const auto platforms_at = [](std::initializer_list<double> places) {
        std::string nodes = cube_node("Start", ".", "size = Vector3(6, 1, 6)");
        for (const double x : places)
            nodes += cube_node(fmt::format("P{}", x), ".",
                               placed_at(x, 0, 0) + fmt::format("size = Vector3(1, {}, 1)", 3 * x * x / 400));
        return misplaced_in(GodotFolder().load("", nodes));
    };
    CHECK(platforms_at({8, 13, 20}).empty());
    CHECK(platforms_at({8, 22}) == "stray P22; ");
    CHECK(platforms_at({13, 20}) == "stray P20; stray P13; ");
}

TEST_CASE("what is strewn through its neighbours may pass through a wall too") {
    const auto tufts_apart = [](double step) {
        std::string nodes =
            godot_floor + cube_node("Wall", ".", placed_at(0, 2, 0) + "size = Vector3(0.2, 4, 9)");
        for (int n = 0; n < 12; ++n)
            nodes += cube_node(fmt::format("Tuft{}", n), ".", placed_at(n * step, 0.5, 0));
        return misplaced_in(GodotFolder().load("", nodes));
    };
    CHECK(tufts_apart(0.9).empty());
    CHECK(tufts_apart(1.1) == "collision Tuft0; ");
}

}  // namespace plumb::testing
