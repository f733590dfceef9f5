#include "formats/readers.hpp"

#include <algorithm>
#include <array>

#include "base/words.hpp"
#include "formats/gltf/file.hpp"
#include "formats/gltf/gltf_scene.hpp"
#include "formats/godot/binary/resource_file.hpp"
#include "formats/godot/godot_scene.hpp"
#include "formats/json_scene.hpp"
#include "formats/obj/obj_scene.hpp"

namespace plumb {
namespace {

/// Each function is given the file from its first byte.
struct Reader {
    bool (*recognises)(ByteInput&);
    Scene (*read_scene)(ByteInput&, const LoadOptions&);
    Mesh (*read_mesh)(ByteInput&);  ///< Null if such a file cannot be an item's mesh.
    std::array<std::string_view, 2> model_extensions;
};

/// The first row that recognises a file reads it. OBJ has no mark of its own, and takes what is left.
constexpr std::array readers{
    Reader{holds_binary_resource, read_godot_scene, nullptr, {".scn"}},
    Reader{holds_gltf, read_gltf_scene, read_gltf_mesh, {".glb", ".gltf"}},
    Reader{holds_godot, read_godot_scene, nullptr, {".tscn"}},
    Reader{holds_json, read_json_scene, nullptr, {}},
    Reader{[](ByteInput&) { return true; }, read_obj_scene, read_obj_mesh, {".obj"}},
};

template <class Read>
Read reader_of(ByteInput& input, Read Reader::*job) {
    refuse_lfs_pointer(input);
    const auto takes_it = [&](const Reader& reader) {
        return reader.*job != nullptr && input.look_ahead([&] { return reader.recognises(input); });
    };
    return (*std::find_if(readers.begin(), readers.end(), takes_it)).*job;
}

}  // namespace

Scene read_any_scene(ByteInput& input, const LoadOptions& options) {
    return reader_of(input, &Reader::read_scene)(input, options);
}

Mesh read_any_mesh(ByteInput& input) {
    return reader_of(input, &Reader::read_mesh)(input);
}

bool has_model_name(std::string_view path) {
    for (const Reader& reader : readers) {
        for (const std::string_view extension : reader.model_extensions) {
            if (!extension.empty() && has_extension(path, extension)) return true;
        }
    }
    return false;
}

bool has_extension(std::string_view path, std::string_view extension) {
    return path.size() >= extension.size() &&
           same_word(path.substr(path.size() - extension.size()), extension);
}

}  // namespace plumb
