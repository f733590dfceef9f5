#include <algorithm>

#include "harness.hpp"

/// Godot scenes. Lines of four dashes part the input into the scene, a "part.tscn" that it may instance, and
/// the import settings of "model.glb".
void plumb::testing::fuzz(std::string_view bytes) {
    static const bool has_project = [] {
        std::ofstream(scratch_path("project.godot")) << "config_version=5\n";
        return static_cast<bool>(std::ofstream(scratch_path("model.glb")) << seed("gltf/features.glb"));
    }();
    require(has_project, "the fuzzer can write its files");
    const auto next_file = [&] {
        constexpr std::string_view mark = "\n----\n";
        const std::string_view file = bytes.substr(0, bytes.find(mark));
        bytes.remove_prefix(std::min(bytes.size(), file.size() + mark.size()));
        return file;
    };
    const std::string_view level = next_file();
    std::ofstream(scratch_path("part.tscn")) << next_file();
    std::ofstream(scratch_path("model.glb.import")) << "[remap]\n" << next_file();
    error_from([&] {
        Scene scene = load_scene_from_memory(level, scratch_path("scene.tscn"));
        // A few bytes can make a sphere of many triangles, which is merely slow to check.
        std::size_t triangles = 0;
        for (const Item& item : scene.items) triangles += item.mesh->geometry.triangles.size();
        if (triangles <= 200) exercise(std::move(scene));
    });
}
