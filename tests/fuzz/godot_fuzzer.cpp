#include <algorithm>

#include "harness.hpp"

namespace {

void load_and_exercise(std::string_view level) {
    using namespace plumb;
    testing::error_from([&] {
        Scene scene = load_scene_from_memory(level, testing::scratch_path("scene.tscn"));
        // A few bytes can make a sphere of many triangles, which is merely slow to check.
        std::size_t triangles = 0;
        for (const std::vector<Item>* list : {&scene.items, &scene.colliders}) {
            for (const Item& item : *list) triangles += item.mesh ? item.mesh->geometry.triangles.size() : 12;
        }
        if (triangles <= 200) testing::exercise(std::move(scene));
    });
}

/// It takes "rock.res" for each kind of thing that a binary file can be.
constexpr std::string_view user_of_a_binary = R"([gd_scene format=3]
[ext_resource path="res://rock.res" id="r"]
[node name="L" type="StaticBody3D"]
[node name="Scene" parent="." instance=ExtResource("r")]
[node name="Grid" type="GridMap" parent="."]
mesh_library = ExtResource("r")
data = {"cells": PackedInt32Array(0, 0, 0, 2, 0, 1)}
[node name="Mesh" type="MeshInstance3D" parent="."]
mesh = ExtResource("r")
[node name="Many" type="MultiMeshInstance3D" parent="."]
multimesh = ExtResource("r")
[node name="Shape" type="CollisionShape3D" parent="."]
shape = ExtResource("r")
)";

}  // namespace

/// Godot scenes. A binary file is read by itself, and through a scene that uses it. In text, lines of four
/// dashes part the input into the scene, a "part.tscn" that it may instance, and the import settings of
/// "model.glb".
void plumb::testing::fuzz(std::string_view bytes) {
    static const bool has_project = [] {
        std::ofstream(scratch_path("project.godot")) << "config_version=5\n";
        return static_cast<bool>(std::ofstream(scratch_path("model.glb")) << seed("gltf/features.glb"));
    }();
    require(has_project, "the fuzzer can write its files");
    const bool is_binary = bytes.starts_with("RS");
    std::ofstream(scratch_path("rock.res"), std::ios::binary) << (is_binary ? bytes : "");
    if (is_binary) {
        load_and_exercise(bytes);
        return load_and_exercise(user_of_a_binary);
    }
    const auto next_file = [&] {
        constexpr std::string_view mark = "\n----\n";
        const std::string_view file = bytes.substr(0, bytes.find(mark));
        bytes.remove_prefix(std::min(bytes.size(), file.size() + mark.size()));
        return file;
    };
    const std::string_view level = next_file();
    std::ofstream(scratch_path("part.tscn")) << next_file();
    std::ofstream(scratch_path("model.glb.import")) << "[remap]\n" << next_file();
    load_and_exercise(level);
}
