#include "harness.hpp"

/// Bare OBJ files. The length picks the options, so that every input stays a plain file.
void plumb::testing::fuzz(std::string_view bytes) {
    const ObjOptions options{.up = bytes.size() % 3 == 0 ? UpAxis::z : UpAxis::y,
                             .split = bytes.size() % 2 == 0};
    error_from([&] { exercise(load_scene_from_memory(bytes, scratch_path("scene.obj"), {options})); });
}
