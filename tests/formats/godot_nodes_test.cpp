#include "formats/godot_projects.hpp"
#include "support/gltf_files.hpp"

namespace plumb::testing {
namespace {

std::string cube_bounds(std::string_view id, double x, double y, double z) {
    return fmt::format("{}: {} {} {} to {} {} {}; ", id, x - 0.5, y - 0.5, z - 0.5, x + 0.5, y + 0.5,
                       z + 0.5);
}

/// A floor and three crates, of which "High" floats.
void write_hall(GodotFolder& project) {
    project.write("crate.tscn", godot_crate);
    project.write("hall.tscn",
                  godot_scene(uses("crate.tscn"), godot_floor + crate_at("A", 0, 0) + crate_at("B", 3, 0) +
                                                      crate_at("High", 6, 0.5)));
}

}  // namespace

TEST_CASE("a MultiMesh's instances are objects that share a mesh") {
    const auto many = [](std::string_view more) {
        return GodotFolder().load(
            fmt::format(
                "[sub_resource type=\"BoxMesh\" id=\"b\"]\n[sub_resource type=\"MultiMesh\" "
                "id=\"m\"]\ntransform_format = 1\nuse_colors = true\nmesh = SubResource(\"b\")\n{}\n"
                "buffer = PackedFloat32Array(1, 0, 0, 1, 0, 1, 0, 2, 0, 0, 1, 3, 9, 9, 9, 9, 0, 0, 0, 0, 0, "
                "0, 0, 0, 0, 0, 0, 0, 9, 9, 9, 9, 0, 0, 4, 0, 0, 1, 0, 0, -1, 0, 0, 0, 9, 9, 9, 9)\n",
                more),
            godot_node("M", ".", R"(type="MultiMeshInstance3D")",
                       placed_at(10, 0, 0) + R"(multimesh = SubResource("m"))"));
    };
    const Scene scene = many("");
    CHECK(godot_listing(scene) == cube_bounds("M[0]", 11, 2, 3) + "M[2]: 8 -0.5 -0.5 to 12 0.5 0.5; ");
    CHECK(scene.items.at(0).mesh == scene.items.at(1).mesh);
    CHECK(godot_listing(many("visible_instance_count = 1")) == cube_bounds("M[0]", 11, 2, 3));
}

TEST_CASE("a Sprite3D is a quad if the scene gives its size") {
    const auto sprite = [](const std::string& properties) {
        return godot_listing(GodotFolder().load(
            uses("sign.png"),
            godot_node("S", ".", R"(type="Sprite3D")", "texture = ExtResource(\"sign.png\")\n" + properties) +
                cube_node("Z", ".")));
    };
    const std::string cube = cube_bounds("Z", 0, 0, 0);
    const std::string region = "region_enabled = true\nregion_rect = Rect2(5, 5, 200, 100)\n";
    CHECK(sprite(region) == "S: -1 -0.5 0 to 1 0.5 0; " + cube);
    CHECK(sprite(region + "centered = false\npixel_size = 0.02\nhframes = 2\naxis = 1") ==
          "S: 0 0 -2 to 2 0 0; " + cube);
    CHECK(sprite(region + "billboard = 1") == cube);
    CHECK(sprite("") == cube + "S: sprite; ");
}

TEST_CASE("a CSG mesh that is not closed is unchecked") {
    const auto listing = [](const char* type) {
        return godot_listing(
            GodotFolder().load(fmt::format("[sub_resource type=\"{}\" id=\"m\"]\n", type),
                               godot_node("A", ".", R"(type="CSGMesh3D")", R"(mesh = SubResource("m"))")));
    };
    CHECK(listing("BoxMesh") == cube_bounds("A", 0, 0, 0));
    CHECK(listing("PlaneMesh") == "A: CSG mesh that is not closed; ");
}

TEST_CASE("an override of a mesh or a brush changes only its own copy of a prop") {
    GodotFolder project;
    project.write(
        "post.tscn",
        godot_scene(
            "[sub_resource type=\"BoxMesh\" id=\"m\"]\n",
            mesh_node("Foot", R"(SubResource("m"))") + cube_node("Top", ".", placed_at(0, 1, 0)) +
                cube_node("Cut", "Top", placed_at(0, 0.75, 0) + "operation = 2\nsize = Vector3(2, 1, 2)")));
    const auto post = [](const char* name) { return godot_node(name, ".", instance_of("post.tscn")); };
    CHECK(godot_listing(project.load(
              uses("post.tscn") + "[sub_resource type=\"BoxMesh\" id=\"m\"]\nsize = Vector3(3, 1, 1)\n",
              post("A") + godot_node("Foot", "A", "", R"(mesh = SubResource("m"))") + post("B") +
                  godot_node("Foot", "B", "", "mesh = null") + post("C") +
                  godot_node("Cut", "C/Top", "", "operation = 0") + post("D") +
                  godot_node("Cut", "D/Top", "", placed_at(0, 0.5, 0)) + post("E"))) ==
          "A: -1.5 -0.5 -0.5 to 1.5 1.25 0.5; B: -0.5 0.5 -0.5 to 0.5 1.25 0.5; C: -1 -0.5 -1 to 1 2.25 1; "
          "D: -0.5 -0.5 -0.5 to 0.5 1 0.5; E: -0.5 -0.5 -0.5 to 0.5 1.25 0.5; ");
}

TEST_CASE("a node that its own scene has renamed is found by its unique id") {
    GodotFolder project;
    project.write("post.tscn", godot_scene("", godot_node("New", ".", R"(type="CSGBox3D" unique_id=77)",
                                                          placed_at(0, 2, 0))));
    const std::string post = godot_node("P", ".", "unique_id=5 " + instance_of("post.tscn"));
    CHECK(godot_listing(project.load(uses("post.tscn"),
                                     post + godot_node("Old", "P", R"(index="0" unique_id=77)",
                                                       placed_at(0, 9, 0)))) == cube_bounds("P", 0, 9, 0));
    const Scene added = project.load(
        uses("post.tscn"),
        post + godot_node("Hook", "P/Old", R"(type="Node3D" parent_id_path=PackedInt32Array(5, 77))") +
            cube_node("Lamp", "P/Old/Hook", placed_at(3, 0, 0)));
    CHECK(godot_listing(added) == cube_bounds("P", 0, 2, 0) + cube_bounds("P/New/Hook/Lamp", 3, 2, 0));
}

TEST_CASE("nodes follow their bones and their paths, and a light passes on no scale") {
    GodotFolder project;
    const std::string skeleton =
        godot_node("K", ".", R"(type="Skeleton3D")",
                   "bones/0/name = \"Hip\"\nbones/0/position = Vector3(0, 1, 0)\nbones/0/rotation = "
                   "Quaternion(0, 0.70710678, 0, 0.70710678)\n"
                   "bones/1/name = \"Hand\"\nbones/1/parent = 0\nbones/1/position = Vector3(2, 0, 0)");
    const auto held_by = [&](const char* bone) {
        return godot_listing(
            project.load("", skeleton +
                                 godot_node("At", "K", R"(type="BoneAttachment3D")",
                                            placed_at(7, 7, 7) + fmt::format("bone_name = \"{}\"", bone)) +
                                 cube_node("A", "K/At")));
    };
    CHECK(held_by("Hand") == cube_bounds("K/At/A", 0, 1, -2));
    CHECK(held_by("Tail") == cube_bounds("K/At/A", 7, 7, 7));

    const Scene track = project.load(
        "[sub_resource type=\"Curve3D\" id=\"c\"]\n_data = {\"points\": PackedVector3Array(0, 0, 0, 0, 0, 0, "
        "0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -10), \"tilts\": PackedFloat32Array(0, 0)}\npoint_count = 2\n",
        godot_node("P", ".", R"(type="Path3D")", R"(curve = SubResource("c"))") +
            godot_node("F", "P", R"(type="PathFollow3D")", "progress = 4.0\nv_offset = 1.0") +
            cube_node("A", "P/F"));
    CHECK(godot_listing(track) == cube_bounds("P/F/A", 0, 1, -4));
    CHECK(track.items.at(0).moves);

    CHECK(godot_listing(project.load(
              "", godot_node("N", ".", R"(type="Node3D")", "scale = Vector3(3, 3, 3)") +
                      godot_node("L", "N", R"(type="OmniLight3D")", placed_at(0, 1, 0)) +
                      cube_node("A", "N/L", placed_at(1, 0, 0)))) == cube_bounds("N/L/A", 1, 3, 0));
}

TEST_CASE("a parent that a model lacks is an error, unless its import may have made one") {
    GodotFolder project;
    GltfDraft draft{
        {R"({"name": "Rig", "children": [1]})", R"({"name": "Hand", "translation": [0, 5, 0]})",
         R"({"name": "Wall", "mesh": 0})",
         R"({"name": "Off", "extensions": {"KHR_node_visibility": {"visible": false}}, "children": [4]})",
         R"({"name": "Far", "mesh": 0, "translation": [9, 0, 0]})"}};
    draft.more = R"(, "skins": [{"joints": [1]}])";
    draft.add_mesh(TriangleMesh{{{0, 0, 0}, {1, 0, 0}, {0, 1, 1}}, {{0, 1, 2}}});
    project.write("m.glb", draft.glb());
    const auto under = [&](const char* parent, const std::string& params = "") {
        project.write("m.glb.import", "[params]\n" + params);
        return project.load(uses("m.glb"),
                            godot_node("M", ".", instance_of("m.glb")) + cube_node("A", parent));
    };
    const std::string model = "M: 0 0 0 to 1 1 1; ";
    CHECK(godot_listing(under("M/Wall")) == model + cube_bounds("M/Wall/A", 0, 0, 0));
    CHECK(godot_listing(under("M/Off")) == model);
    const Scene lost = under("M/Gone");
    CHECK_SAYS(lost.flaws.at(0).message,
               "M/Gone/A has the parent \"M/Gone\", which its scene or model no longer has");
    CHECK(lost.flaws[0].source.line == 6);

    CHECK(under("M/Gone", "import_script/path=\"res://fix.gd\"").flaws.empty());
    CHECK(under("M/Rig/Skeleton3D/BoneAttachment3D").flaws.empty());
    const std::string retargeted =
        R"(_subresources={"nodes": {"PATH:Rig/Skeleton3D": {"retarget/bone_map": Resource("res://map.tres")}}})";
    CHECK(godot_listing(under("M/Rig/GeneralSkeleton", retargeted)) ==
          model + cube_bounds("M/Rig/GeneralSkeleton/A", 0, 0, 0));
}

TEST_CASE(
    "an instance that holds separate things is opened, and a finding points where the transform is written") {
    GodotFolder project;
    write_hall(project);
    const auto floating = [&](const std::string& more) {
        const World world(
            project.load(uses("hall.tscn"), godot_node("Hall", ".", instance_of("hall.tscn")) + more));
        CHECK(world.object_ids() == std::vector<std::string>{"Hall/A", "Hall/B", "Hall/Floor", "Hall/High"});
        std::vector<Finding> findings = check(world).findings;
        std::erase_if(findings, [](const Finding& finding) { return finding.rule != Rule::floating; });
        REQUIRE(findings.size() == 1);
        const Location& at = findings[0].subject_location;
        return fmt::format("{} {}:{} {}", findings[0].subject,
                           std::filesystem::path(at.path).filename().string(), at.line, at.node);
    };
    CHECK(floating("") == "Hall/High hall.tscn:13 High");
    CHECK(floating(godot_node("High", "Hall", "", "editor_description = \"x\"")) ==
          "Hall/High hall.tscn:13 High");
    CHECK(floating(godot_node("High", "Hall", "", placed_at(6, 0.7, 0))) == "Hall/High :6 Hall/High");
}

TEST_CASE("what names an opened instance names all that was in it") {
    GodotFolder project;
    write_hall(project);
    Scene scene = project.load(uses("hall.tscn"),
                               godot_node("Hall", ".", R"(groups=["old"] )" + instance_of("hall.tscn")));
    const Ray ray{{0, 9, 0}, {0, -1, 0}};
    CHECK(World(scene).raycast(ray, {.ignore_ids = {"Hall/A"}}).value().id == "Hall/Floor");
    CHECK_FALSE(World(scene).raycast(ray, {.ignore_ids = {"Hall"}}));
    const auto is_excused_by = [&](const char* selector) {
        Scene allowed = scene;
        allowed.allow.push_back({Rule::floating, parse_selector(selector)});
        return godot_faults(allowed).find("floating") == std::string::npos;
    };
    for (const char* selector : {"id:Hall", "name:Hall", "tag:old", "id:Hall/High"})
        CHECK(is_excused_by(selector));
    CHECK_FALSE(is_excused_by("id:Hall/A"));
}

TEST_CASE("the table of nodes has each one's parent, transform and file") {
    GodotFolder project;
    write_hall(project);
    const Scene scene = project.load(uses("hall.tscn"),
                                     godot_node("Hall", ".", instance_of("hall.tscn"), placed_at(0, 0, 5)) +
                                         godot_node("B", "Hall", "", "visible = false") +
                                         godot_node("Music", ".", R"(type="AudioStreamPlayer")"));
    CHECK(scene.nodes.size() == 3 + 3 * 4);
    const Node& knob = node_called(scene, "Hall/B/Model/Knob");
    CHECK(knob.is_hidden);
    CHECK(scene.files.at(knob.source.file) == project.path("crate.tscn"));
    CHECK(&scene.nodes.at(index_of(knob.owner)) == &node_called(scene, "Hall/B"));
    CHECK(frame_of(knob.local).origin == Vec3(0, 0.75, 0));
    const Node& crate = node_called(scene, "Hall/A");
    CHECK((crate.is_instance && !crate.is_hidden && crate.kind == NodeKind::static_body));
    CHECK(scene.files.at(crate.source.file) == project.path("hall.tscn"));
}

TEST_CASE("Godot's materials are the same if they say the same, and overrides win") {
    const auto material = [](const char* id, const char* properties) {
        return fmt::format("[sub_resource type=\"StandardMaterial3D\" id=\"{}\"]\n{}\n", id, properties);
    };
    const char* const mesh = R"(SubResource("m"))";
    const Scene scene = GodotFolder().load(
        material("red", "albedo_color = Color(1, 0, 0, 1)") +
            material("again", "albedo_color = Color(1, 0, 0, 1)") + material("glass", "transparency = 1") +
            "[sub_resource type=\"BoxMesh\" id=\"m\"]\nmaterial = SubResource(\"red\")\n",
        mesh_node("Own", mesh) +
            mesh_node("Same", mesh, R"(surface_material_override/0 = SubResource("again"))") +
            mesh_node("Glass", mesh,
                      "surface_material_override/0 = SubResource(\"red\")\nmaterial_override = "
                      "SubResource(\"glass\")") +
            cube_node("Brush", ".", R"(material = SubResource("red"))") + cube_node("Bare", "."));
    const auto of = [&](const char* name) { return material_of(node_called(scene, name), 0); };
    CHECK(of("Own").identity == of("Same").identity);
    CHECK(of("Own").identity == of("Brush").identity);
    CHECK(of("Own").identity != of("Glass").identity);
    CHECK(of("Own").identity != of("Bare").identity);
    CHECK(of("Own").is_opaque);
    CHECK_FALSE(of("Glass").is_opaque);
}

TEST_CASE("a resource id that a Godot file does not declare is refused, whatever it is for") {
    for (const char* const use :
         {R"(script = ExtResource("gone"))", R"(list = [1, {"a": SubResource("gone")}])"})
        CHECK_SAYS(GodotFolder().refusal("", cube_node("A", ".", use)), "level.tscn:4:");
}

}  // namespace plumb::testing
