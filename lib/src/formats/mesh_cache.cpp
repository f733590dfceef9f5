#include "formats/mesh_cache.hpp"

#include "formats/gltf/model.hpp"
#include "formats/readers.hpp"

namespace plumb {

std::shared_ptr<MeshCache> make_mesh_cache() {
    return std::make_shared<MeshCache>();
}

std::filesystem::path real_path_of(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path absolute = std::filesystem::absolute(path.empty() ? "." : path, error);
    const std::filesystem::path real = std::filesystem::weakly_canonical(absolute, error);
    return error ? absolute.lexically_normal() : real;
}

MeshCache::Entry& MeshCache::entry_for(std::type_index type, const std::string& key) {
    const std::lock_guard lock(mutex_);
    return entries_[{type, key}];
}

std::shared_ptr<const Mesh> MeshCache::load(const std::string& path) {
    const std::string real_path = real_path_of(path);
    return once<Mesh>(real_path, [&] {
        ByteInput input = ByteInput::open(path == "-" ? real_path : path, InputKind::regular_file);
        Mesh mesh = read_any_mesh(input);
        mesh.path = real_path;
        return std::make_shared<const Mesh>(std::move(mesh));
    });
}

std::shared_ptr<const GltfModel> MeshCache::load_model(const std::string& path) {
    const std::string real_path = real_path_of(path);
    return once<GltfModel>(real_path, [&] {
        ByteInput input = ByteInput::open(real_path, InputKind::regular_file);
        refuse_lfs_pointer(input);
        return std::make_shared<const GltfModel>(read_gltf_model(input));
    });
}

void MeshCache::adopt(const std::shared_ptr<const Mesh>& mesh) {
    once<Mesh>(mesh->path, [&] { return mesh; });
}

}  // namespace plumb
