#include "formats/readers.hpp"
#include "harness.hpp"
#include "support/gltf_files.hpp"

/// glTF and GLB, as a level and as one mesh. Most changes to a GLB break its lengths, so text that has a zero
/// byte is made into one, with what follows that byte as its binary chunk. The length picks the options.
void plumb::testing::fuzz(std::string_view bytes) {
    const std::size_t zero = bytes.starts_with("glTF") ? std::string_view::npos : bytes.find('\0');
    const std::string file = zero == std::string_view::npos ? std::string(bytes)
                                                            : glb_of(std::string(bytes.substr(0, zero)),
                                                                     std::string(bytes.substr(zero + 1)));
    const std::string path = scratch_path("scene.gltf");
    const ObjOptions options{.up = bytes.size() % 3 == 0 ? UpAxis::z : UpAxis::y,
                             .split = bytes.size() % 2 == 0};
    error_from([&] {
        Scene scene = load_scene_from_memory(file, path, {options});
        // A few bytes can make thousands of instances or triangles in one place, which are merely slow to
        // check.
        std::size_t triangles = 0;
        for (const Item& item : scene.items)
            triangles += item.mesh ? item.mesh->geometry.triangles.size() : 0;
        if (triangles > 500) return;
        exercise(std::move(scene));
        ByteInput input = ByteInput::from_memory(file, path);
        read_any_mesh(input);
    });
}
