#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <plumb/check.hpp>
#include <string>
#include <string_view>

#include "formats/load.hpp"
#include "formats/native/scene_writer.hpp"
#include "support/files.hpp"

/// What the fuzzers share. Bad input may throw `Error`; any other way out of a fuzzer is a fault.
namespace plumb::testing {

/// Each fuzzer defines this.
void fuzz(std::string_view bytes);

inline void require(bool holds, const char* promise) {
    if (holds) return;
    std::fprintf(stderr, "Broken promise: %s\n", promise);
    std::abort();
}

inline std::string seed(const std::string& name) {
    return contents_of(PLUMB_SOURCE_DIR "/tests/fuzz/seeds/" + name);
}

/// A file in a folder of the fuzzer's own, which also holds "mesh.obj".
inline std::string scratch_path(std::string_view name) {
    static ScratchFolder folder;
    static const std::string mesh = folder.write("mesh.obj", seed("obj/two-parts.obj"));
    return folder.path(name);
}

inline const Scene& sample_scene() {
    static const Scene scene = load_scene_from_memory(seed("json/every-field.json"));
    return scene;
}

/// Takes a scene that has loaded through saving, every rule and some queries.
inline void exercise(Scene scene) {
    const std::string path = scratch_path("scene.json");
    const World world(std::move(scene));
    check(world, {.clearance = 0.1});
    world.below_all({}, [](const Below&) {});
    require(world.raycast_all({{1, 9, 1}, {0.1, -1, 0.2}}).empty() !=
                world.raycast({{1, 9, 1}, {0.1, -1, 0.2}}).has_value(),
            "a ray has a nearest hit exactly when it has crossings");

    const std::string saved = to_native_json(world.scene(), path);
    const std::string refusal = error_from([&] {
        const Scene again = load_scene_from_memory(saved, path);
        require(again.flaws.empty(), "a saved scene is well formed");
        require(to_native_json(again, path) == saved, "a saved scene loads as it was");
    });
    require(refusal == "no error" || refusal.ends_with("no objects") || refusal.ends_with("256 levels"),
            refusal.c_str());
}

}  // namespace plumb::testing

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): libFuzzer's entry point.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    plumb::set_thread_count(1);
    plumb::testing::fuzz({reinterpret_cast<const char*>(data), size});
    return 0;
}
