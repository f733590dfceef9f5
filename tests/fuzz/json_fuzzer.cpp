#include "harness.hpp"

/// Native scenes and Pascal Editor exports.
void plumb::testing::fuzz(std::string_view bytes) {
    error_from([&] { exercise(load_scene_from_memory(bytes, scratch_path("scene.json"))); });
}
