#include "formats/godot_projects.hpp"
#include "support/gltf_files.hpp"
#include "support/random.hpp"

namespace plumb::testing {
namespace {

std::string shape_resource(std::string_view type, std::string_view properties = {}) {
    return fmt::format("[sub_resource type=\"{}\" id=\"s\"]\n{}\n", type, properties);
}

std::string body_with_shape(std::string_view name, std::string_view type = "StaticBody3D",
                            std::string_view of_body = {}, std::string_view of_shape = {},
                            std::string_view shape = R"(SubResource("s"))") {
    return godot_node(name, ".", fmt::format("type=\"{}\"", type), of_body) +
           godot_node("S", name, R"(type="CollisionShape3D")",
                      fmt::format("shape = {}\n{}", shape, of_shape));
}

/// The height of the static colliders at a point of the plan, to the millimetre; -9 for none.
double collider_top(const Scene& scene, double x, double z) {
    const std::optional<RayHit> hit = World(scene).raycast({{x, 50, z}, {0, -1, 0}}, {.colliders = true});
    return hit ? std::round(hit->point.y * 1e3) / 1e3 : -9;
}

}  // namespace

TEST_CASE("each of Godot's collision shapes has its size") {
    for (const auto& [type, properties, bounds] : std::initializer_list<std::array<const char*, 3>>{
             {"BoxShape3D", "", "-0.5 -0.5 -0.5 to 0.5 0.5 0.5"},
             {"BoxShape3D", "size = Vector3(2, 4, 6)", "-1 -2 -3 to 1 2 3"},
             {"SphereShape3D", "radius = 2.0", "-2 -2 -2 to 2 2 2"},
             {"CylinderShape3D", "height = 3.0", "-0.5 -1.5 -0.5 to 0.5 1.5 0.5"},
             {"CapsuleShape3D", "", "-0.5 -1 -0.5 to 0.5 1 0.5"},
             {"CapsuleShape3D", "height = 0.5", "-0.25 -0.25 -0.25 to 0.25 0.25 0.25"},
             {"ConvexPolygonShape3D", "points = PackedVector3Array(0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3)",
              "0 0 0 to 1 2 3"},
             {"ConcavePolygonShape3D", "data = PackedVector3Array(0, 0, 0, 1, 0, 0, 0, 2, 3)",
              "0 0 0 to 1 2 3"},
             {"HeightMapShape3D", "map_width = 3", "-1 0 -0.5 to 1 0 0.5"}}) {
        CHECK(collider_listing(GodotFolder().load(shape_resource(type, properties), body_with_shape("B"))) ==
              fmt::format("B/S: {}; ", bounds));
    }
}

TEST_CASE("rays meet Godot's planes, height maps, polygons and CSG where they are") {
    GodotFolder project;
    CHECK(collider_top(project.load(shape_resource("WorldBoundaryShape3D", "plane = Plane(0.6, 0.8, 0, 4)"),
                                    body_with_shape("B")),
                       8, 900) == -1);

    const Scene hills =
        project.load(shape_resource("HeightMapShape3D",
                                    "map_width = 3\nmap_data = PackedFloat32Array(0, 0, 0, 0, 4, nan)"),
                     body_with_shape("B"));
    CHECK(collider_top(hills, -0.75, -0.25) == 0);
    CHECK(collider_top(hills, -0.25, 0.25) == 2);
    CHECK(collider_top(hills, 0.75, 0.25) == -9);
    CHECK_SAYS(project.refusal(shape_resource("HeightMapShape3D", "map_width = 90000\nmap_depth = 90000"),
                               body_with_shape("B")),
               "level.tscn:2:1: this height map of 90000 by 90000 has only 0 heights");

    const Scene step = project.load(
        "", godot_node("B", ".", R"(type="StaticBody3D")") +
                godot_node("P", "B", R"(type="CollisionPolygon3D")",
                           "depth = 4.0\npolygon = PackedVector2Array(0, 0, 2, 0, 2, 1, 1, 1, 1, 3, 0, 3)"));
    CHECK(collider_listing(step) == "B/P: 0 0 -2 to 2 3 2; ");
    CHECK(collider_top(step, 1.5, 0) == 1);

    const std::string pit = cube_node("Pit", "Slab", placed_at(0, 0.75, 0) + "operation = 2");
    const Scene slab = project.load(
        "", cube_node("Slab", ".", "size = Vector3(4, 1, 4)\nuse_collision = true\nvisible = false") + pit +
                cube_node("Ghost", ".", placed_at(9, 0, 0)));
    CHECK(collider_top(slab, 0, 0) == 0.25);
    CHECK(collider_top(slab, 1, 0) == 0.5);
    CHECK(collider_top(slab, 9, 0) == -9);
}

TEST_CASE("round colliders are true to a centimetre, however they are scaled") {
    Random random(26);
    for (const auto& sizes : {std::pair(0.3, 1.0), {12.0, 1.0}, {0.5, 20.0}}) {
        const double radius = sizes.first * sizes.second;
        for (const std::string type : {"SphereShape3D", "CapsuleShape3D", "CylinderShape3D"}) {
            const World world(GodotFolder().load(
                shape_resource(type, fmt::format("radius = {}\nheight = {}", sizes.first, 4 * sizes.first)),
                body_with_shape("B", "StaticBody3D",
                                fmt::format("scale = Vector3({0}, {0}, {0})", sizes.second))));
            for (int trial = 0; trial < 50; ++trial) {
                const Vec3 way = glm::normalize(random.point(-1, 1));
                const Vec3 at = world.raycast({way * (5 * radius), -way}, {.colliders = true}).value().point;
                const double out = std::hypot(at.x, at.z);
                const double off = type == "SphereShape3D" ? std::hypot(out, at.y) - radius
                                   : type == "CapsuleShape3D"
                                       ? std::hypot(out, std::max(std::abs(at.y) - radius, 0.0)) - radius
                                       : std::max(out - radius, std::abs(at.y) - 2 * radius);
                CHECK(std::abs(off) < 0.01);
            }
        }
    }
}

TEST_CASE("the static colliders are those of static bodies that are switched on") {
    const Scene scene = GodotFolder().load(
        shape_resource("BoxShape3D"),
        body_with_shape("Wall", "StaticBody3D",
                        "collision_layer = 5\ncollision_mask = 4294967295\nvisible = false") +
            body_with_shape("Off", "StaticBody3D", placed_at(2, 0, 0), "disabled = true") +
            body_with_shape("Zone", "Area3D", placed_at(4, 0, 0)) +
            body_with_shape("Ball", "RigidBody3D", placed_at(6, 0, 0)) +
            body_with_shape("Loose", "Node3D", placed_at(8, 0, 0)));
    CHECK(World(scene).object_ids({.colliders = true}) == std::vector<std::string>{"Wall/S"});
    CHECK(collider_top(scene, 0, 0) == 0.5);
    for (const double x : {2, 4, 6, 8}) CHECK(collider_top(scene, x, 0) == -9);
    CHECK(node_called(scene, "Wall").collision_layers == 5);
    CHECK(node_called(scene, "Wall").collision_mask == 0xffffffff);
    CHECK(node_called(scene, "Off/S").is_disabled);
    CHECK(node_called(scene, "Zone").kind == NodeKind::trigger);
    CHECK(node_called(scene, "Ball").kind == NodeKind::rigid_body);
}

TEST_CASE("a disabled process takes a body out of physics, but not a CSG tree") {
    const Scene scene = GodotFolder().load(shape_resource("BoxShape3D"),
                                           "process_mode = 4\n" + body_with_shape("Gone") +
                                               body_with_shape("Kept", "StaticBody3D", "process_mode = 3") +
                                               cube_node("Brush", ".", "use_collision = true"));
    CHECK(World(scene).object_ids({.colliders = true}) == std::vector<std::string>{"Brush", "Kept/S"});
}

TEST_CASE("a collider that cannot be read is never passed over in silence") {
    GodotFolder project;
    project.write("old.tres", "[gd_resource type=\"BoxShape\" format=2]\n");
    const auto with = [&](const char* file) {
        return project.load(uses(file), body_with_shape("B", "StaticBody3D", "", "",
                                                        fmt::format("ExtResource(\"{}\")", file)));
    };
    CHECK_SAYS(with("gone.shape").flaws.at(0).message, "B/S needs res://gone.shape: cannot be read");
    CHECK(godot_listing(with("old.tres")) == "B/S: Godot 3 resource; ");
    CHECK(godot_listing(project.load(shape_resource("BlobShape3D"), body_with_shape("B"))) ==
          "B/S: collider of an unknown type; ");
    CHECK(godot_listing(project.load(uses("gone.tscn"),
                                     godot_node("A", ".", instance_of("gone.tscn"), "visible = false"))) ==
          "A: hidden node that may have colliders; ");
    project.write("tiles.tres", "[gd_resource type=\"MeshLibrary\" format=3]\n" + uses("gone.shape") +
                                    "[resource]\nitem/0/shapes = [ExtResource(\"gone.shape\")]\n");
    CHECK_SAYS(project
                   .load(uses("tiles.tres"), godot_node("G", ".", R"(type="GridMap")",
                                                        "mesh_library = ExtResource(\"tiles.tres\")\ndata = "
                                                        "{\"cells\": PackedInt32Array(0, 0, 0)}"))
                   .flaws.at(0)
                   .message,
               "G[0,0,0] needs res://gone.shape");
}

TEST_CASE("a model gets the colliders that its names and its import ask for") {
    GodotFolder project;
    GltfDraft draft{{R"({"name": "A-col", "mesh": 0})",
                     R"({"name": "B-convcolonly", "mesh": 0, "translation": [10, 0, 0]})",
                     R"({"name": "C", "mesh": 0, "translation": [20, 0, 0]})",
                     R"({"name": "D-rigid", "mesh": 0, "translation": [30, 0, 0]})"}};
    // A valley along Z, which its hull fills.
    draft.add_mesh(TriangleMesh{{{-1, 1, -1}, {-1, 1, 1}, {0, 0, -1}, {0, 0, 1}, {1, 1, -1}, {1, 1, 1}},
                                {{0, 1, 2}, {1, 3, 2}, {2, 3, 4}, {3, 5, 4}}});
    project.write("m.glb", draft.glb());
    const auto imported = [&](const std::string& settings, const std::string& nodes = "") {
        project.write("m.glb.import",
                      "[params]\n_subresources={\"nodes\": {\"PATH:C\": {" + settings + "}}}");
        return project.load(uses("m.glb"), godot_node("M", ".", instance_of("m.glb")) + nodes);
    };
    const Scene plain = imported("", cube_node("Handle", "M/D-rigid"));
    CHECK(plain.flaws.empty());
    CHECK(World(plain).object_ids({.colliders = true}) ==
          std::vector<std::string>{"M/A/StaticBody3D/CollisionShape3D", "M/B/CollisionShape3D"});
    CHECK(collider_top(plain, 0.25, 0) == 0.25);
    CHECK(collider_top(plain, 10.25, 0) == 1);
    CHECK(node_called(plain, "M/D-rigid").kind == NodeKind::rigid_body);

    const std::string physics = R"("generate/physics": true, "physics/layer": 4)";
    CHECK(node_called(imported(physics), "M/C/StaticBody3D").collision_layers == 4);
    CHECK(collider_top(imported(physics), 20.25, 0) == 0.25);
    CHECK(collider_top(imported(physics + R"(, "physics/shape_type": 1)"), 20.25, 0) == 1);
    CHECK(collider_top(imported(physics + R"(, "physics/shape_type": 3, "primitive/size": Vector3(1, 6, 1))"),
                       20.25, 0) == 3);
    CHECK(collider_top(imported("", godot_node("CollisionShape3D", "M/B", "", "disabled = true")), 10, 0) ==
          -9);
}

}  // namespace plumb::testing
