#include <numbers>

#include "formats/godot_projects.hpp"
#include "support/gltf_files.hpp"

namespace plumb::testing {
namespace {

/// Negative if it is wound inward.
double volume_within(const Item& item) {
    const auto& [vertices, triangles] = item.mesh->geometry;
    double sum = 0;
    for (const auto& [a, b, c] : triangles)
        sum += glm::dot(vertices[a], glm::cross(vertices[b], vertices[c])) / 6;
    return sum;
}

Scene with_godot_mesh(std::string_view type, std::string_view properties) {
    return GodotFolder().load(fmt::format("[sub_resource type=\"{}\" id=\"m\"]\n{}\n", type, properties),
                              mesh_node("A", R"(SubResource("m"))"));
}

template <class Number>
std::string byte_array(const std::vector<Number>& numbers) {
    const std::string bytes = bytes_of(numbers);
    return fmt::format("PackedByteArray({})",
                       fmt::join(std::vector<unsigned char>(bytes.begin(), bytes.end()), ", "));
}

/// Nodes may use mesh 0, a corner of the cube from 0 to 1.
std::string corner_model(std::vector<std::string> nodes, std::string more = {}) {
    GltfDraft draft{.nodes = std::move(nodes), .more = std::move(more)};
    draft.add_mesh(TriangleMesh{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}});
    return draft.glb();
}

}  // namespace

TEST_CASE("Godot's primitive meshes have its sizes, and are wound outward") {
    struct Case {
        const char* type;
        const char* properties;
        const char* bounds;
        double volume;
    };
    constexpr double pi = std::numbers::pi;
    for (const Case& own : std::initializer_list<Case>{
             {"BoxMesh", "size = Vector3(1, 2, 3)", "-0.5 -1 -1.5 to 0.5 1 1.5", 6},
             {"BoxMesh", "flip_faces = true", "-0.5 -0.5 -0.5 to 0.5 0.5 0.5", -1},
             {"PrismMesh", "left_to_right = 2.0", "-0.5 -0.5 -0.5 to 1.5 0.5 0.5", 0.5},
             {"PlaneMesh", "center_offset = Vector3(0, 3, 0)", "-1 3 -1 to 1 3 1", 4},
             {"PlaneMesh", "orientation = 0\nsize = Vector2(4, 2)\ncenter_offset = Vector3(3, 0, 0)",
              "3 -1 -2 to 3 1 2", 8},
             {"QuadMesh", "center_offset = Vector3(0, 0, 3)", "-0.5 -0.5 3 to 0.5 0.5 3", 1},
             {"CylinderMesh", "", "-0.5 -1 -0.5 to 0.5 1 0.5", pi / 2},
             {"CylinderMesh", "top_radius = 0.0\nradial_segments = 5", "-0.476 -1 -0.405 to 0.476 1 0.5",
              0.396},
             {"SphereMesh", "", "-0.499 -0.5 -0.499 to 0.499 0.5 0.499", pi / 6},
             {"SphereMesh", "is_hemisphere = true", "-0.499 0 -0.499 to 0.499 1 0.499", pi / 6},
             {"CapsuleMesh", "", "-0.5 -1 -0.5 to 0.5 1 0.5", pi / 4 + pi / 6},
             {"CapsuleMesh", "height = 0.5", "-0.25 -0.25 -0.25 to 0.25 0.25 0.25", pi / 48},
             {"TorusMesh", "", "-1 -0.25 -1 to 1 0.25 1", 2 * pi * pi * 0.75 / 16}}) {
        CAPTURE(std::string(own.type));
        const Scene scene = with_godot_mesh(own.type, own.properties);
        CHECK(godot_listing(scene) == fmt::format("A: {}; ", own.bounds));
        CHECK(volume_within(scene.items.at(0)) / own.volume == doctest::Approx(1).epsilon(0.006));
    }
    CHECK(godot_listing(GodotFolder().load(
              "", godot_node("A", ".", R"(type="CSGCylinder3D")", "sides = 3\ncone = true"))) ==
          "A: -0.25 -1 -0.433 to 0.5 1 0.433; ");
    // Its tip, its rim and the middle of its base, with no vertex left over for a cap on the tip.
    CHECK(with_godot_mesh("CylinderMesh", "top_radius = 0.0").items.at(0).mesh->geometry.vertices.size() ==
          66);
    CHECK_SAYS(error_from([] { with_godot_mesh("SphereMesh", "rings = 90000\nradial_segments = 90000"); }),
               "level.tscn:2:1: this mesh has too many segments");
}

TEST_CASE("an ArrayMesh is read in each of Godot's layouts, and turned from clockwise") {
    const auto surface = [](std::string_view format, const std::string& vertices, const std::string& more) {
        return with_godot_mesh(
            "ArrayMesh",
            fmt::format(R"(_surfaces = [{{"aabb": AABB(0, 0, 0, 1, 2, 3), "format": {}, "vertex_count": 4,
"vertex_data": {}, {}}}])",
                        format, vertices, more));
    };
    const std::string list = R"("primitive": 3, "index_count": 12, "index_data": )" +
                             byte_array<std::uint16_t>({0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2});
    const std::string strip =
        R"("primitive": 4, "index_count": 6, "index_data": )" + byte_array<std::uint32_t>({0, 1, 2, 3, 0, 1});
    const std::string interleaved = byte_array<float>({0, 0, 0, 9, 1, 0, 0, 9, 0, 2, 0, 9, 0, 0, 3, 9});
    const std::string positions_first = byte_array<float>({0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3, 9, 9, 9, 9});
    const std::string compressed = R"(PackedByteArray("AAAAAAAAAAD//wAAAAAAAAAA//8AAAAAAAAAAP//AAA="))";
    for (const Scene& scene :
         {surface("4099", interleaved, list), surface("34359742467", positions_first, list),
          surface("34896613377", compressed, list), surface("4099", interleaved, strip)}) {
        CHECK(godot_listing(scene) == "A: 0 0 0 to 1 2 3; ");
        CHECK(volume_within(scene.items.at(0)) == doctest::Approx(1));
    }
    CHECK_SAYS(error_from([&] { surface("4099", interleaved, R"("primitive": 1)"); }), "no objects");
    CHECK_SAYS(error_from([&] { surface("4099", compressed, list); }),
               "level.tscn:3:14: this surface's vertex_data has 32 bytes");
    CHECK_SAYS(error_from([&] {
                   surface("4099", interleaved, R"("index_count": 1, "index_data": PackedByteArray(4, 0))");
               }),
               "index 0 of this surface names vertex 4, and it has 4");
}

TEST_CASE("a GridMap's cells are scenery, in Godot's 24 orientations") {
    GodotFolder project;
    project.write("speck.tres",
                  "[gd_resource type=\"BoxMesh\" format=3]\n[resource]\nsize = Vector3(2, 2, 2)\n");
    project.write(
        "tiles.tres",
        "[gd_resource type=\"MeshLibrary\" format=3]\n" + uses("speck.tres") +
            "[resource]\nitem/7/name = \"Speck\"\nitem/7/mesh = ExtResource(\"speck.tres\")\nitem/7/mesh_" +
            placed_at(1, 2, 3));
    const auto grid = [&](const std::string& cells, const std::string& more) {
        return project.load(
            uses("tiles.tres"),
            godot_node("G", ".", R"(type="GridMap")",
                       "mesh_library = ExtResource(\"tiles.tres\")\ndata = {\"cells\": PackedInt32Array(" +
                           cells + ")}\n" + more));
    };
    // The library has no item 8.
    const Scene scene = grid("-65535, 65534, 7, 0, 0, 8",
                             "cell_size = Vector3(10, 20, 30)\ncell_center_z = false\ncell_scale = 0.5");
    CHECK(godot_listing(scene) == "G[1,-1,-2]: 15 -9.5 -59 to 16 -8.5 -58; ");
    CHECK(scene.items.at(0).is_static);
    CHECK(scene.items.at(0).labels->name == "Speck");

    // Where the rows of each basis in the engine's table take (1, 2, 3).
    const std::vector<Vec3> turned{{1, 2, 3},   {-2, 1, 3},   {-1, -2, 3}, {2, -1, 3},   {1, -3, 2},
                                   {3, 1, 2},   {-1, 3, 2},   {-3, -1, 2}, {1, -2, -3},  {2, 1, -3},
                                   {-1, 2, -3}, {-2, -1, -3}, {1, 3, -2},  {-3, 1, -2},  {-1, -3, -2},
                                   {3, -1, -2}, {3, 2, -1},   {-2, 3, -1}, {-3, -2, -1}, {2, -3, -1},
                                   {3, -2, 1},  {2, 3, 1},    {-3, 2, 1},  {-2, -3, 1}};
    for (std::size_t index = 0; index < turned.size(); ++index)
        CHECK(grid(fmt::format("0, 0, {}", 7 + (index << 16U)), "").items.at(0).position ==
              turned[index] + 1.0);
}

TEST_CASE("a model is scaled and pruned as its import says") {
    GodotFolder project;
    project.write(
        "m.glb",
        corner_model({R"({"name": "A", "mesh": 0, "translation": [1, 0, 0]})",
                      R"({"name": "B-colonly.001", "mesh": 0, "translation": [0, 9, 0], "children": [2]})",
                      R"({"name": "C", "mesh": 0, "translation": [0, -8, 0]})",
                      R"({"name": "D_noimp", "children": [4]})", R"({"mesh": 0, "scale": [1, 1, 5]})",
                      R"({"name": "E-navmesh", "mesh": 0, "scale": [7, 1, 1]})"}));
    const auto imported = [&](const std::string& params, const std::string& properties = "") {
        project.write("m.glb.import", "[remap]\nimporter=\"scene\"\n[params]\n" + params);
        return godot_listing(
            project.load(uses("m.glb"), godot_node("M", ".", instance_of("m.glb"), properties)));
    };
    CHECK(imported("") == "M: 0 0 0 to 2 2 1; ");
    CHECK(imported("nodes/use_name_suffixes=false") == "M: 0 0 0 to 7 10 5; ");
    CHECK(imported("nodes/root_scale=3.0", placed_at(0, 0, 0)) == "M: 0 0 0 to 6 6 3; ");
    // A scale that is left on the root goes with the root's transform.
    const std::string on_the_root = "nodes/root_scale=3.0\nnodes/apply_root_scale=false";
    CHECK(imported(on_the_root) == "M: 0 0 0 to 6 6 3; ");
    CHECK(imported(on_the_root, placed_at(0, 0, 0)) == "M: 0 0 0 to 2 2 1; ");
    CHECK(imported(R"(_subresources={"nodes": {"PATH:B_001/C": {"import/skip_import": true}}})") ==
          "M: 1 0 0 to 2 1 1; ");

    project.write("m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n");
    project.write("m.obj.import", "[params]\nscale_mesh=Vector3(2, 3, 4)\noffset_mesh=Vector3(1, 0, 0)\n");
    CHECK(godot_listing(project.load(uses("m.obj"), mesh_node("A", R"(ExtResource("m.obj"))"))) ==
          "A: 1 0 0 to 3 3 4; ");
}

TEST_CASE("a model's nodes are overridden by the names that Godot gives them") {
    GodotFolder project;
    project.write(
        "m.glb",
        corner_model({R"({"name": "m", "children": [1, 2, 3, 5]})", R"({"name": "Cube.001", "mesh": 0})",
                      R"({"name": "Cube:001", "mesh": 0, "translation": [1, 0, 0]})",
                      R"({"name": "Hand", "translation": [0, 2, 0], "children": [4]})",
                      R"({"name": "Sword", "mesh": 0})", R"({"name": "Skin", "mesh": 0, "skin": 0})"},
                     R"(, "skins": [{"joints": [3]}])"));
    const auto without = [&](int version, const char* parent, const char* name) {
        project.write("m.glb.import", fmt::format("[params]\ngltf/naming_version={}\n", version));
        return godot_listing(project.load(
            uses("m.glb"),
            godot_node("M", ".", instance_of("m.glb")) + godot_node(name, parent, "", "visible = false")));
    };
    CHECK(without(1, "M/m", "Cube_0012") == "M: 0 0 0 to 1 3 1; M/m/Skeleton3D/Skin: skinned mesh; ");
    CHECK(without(0, "M/m2", "Cube0012") == "M: 0 0 0 to 1 3 1; M/m2/Skeleton3D/Skin: skinned mesh; ");
    CHECK(without(1, "M/m/Skeleton3D", "Skin") == "M: 0 0 0 to 2 3 1; ");
    CHECK(without(1, "M/m/Skeleton3D/Sword", "Sword") ==
          "M: 0 0 0 to 2 1 1; M/m/Skeleton3D/Skin: skinned mesh; ");
    CHECK(without(2, "M/m/Skeleton3D/Hand", "Sword") ==
          "M: 0 0 0 to 2 1 1; M/m/Skeleton3D/Skin: skinned mesh; ");
}

}  // namespace plumb::testing
