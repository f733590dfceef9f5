#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <plumb/files.hpp>
#include <string>

namespace plumb {

struct GltfModel;

class MeshCache {
public:
    /// The mesh in the file at `path`. Each file is read once, however its path is spelt.
    /// Throws `Error`, which names `path`, if it cannot be used; the next call then tries again.
    std::shared_ptr<const Mesh> load(const std::string& path);
    /// The same for a glTF file with its nodes kept apart.
    std::shared_ptr<const GltfModel> load_model(const std::string& path);
    /// Makes `load` of the mesh's own path give this mesh, unless it gives another already.
    void adopt(const std::shared_ptr<const Mesh>& mesh);

private:
    struct Entry {
        std::mutex reading;
        std::shared_ptr<const Mesh> mesh;
        std::shared_ptr<const GltfModel> model;
    };
    Entry& entry_for(const std::string& real_path);

    std::mutex mutex_;
    std::map<std::string, Entry> entries_;
};

/// The absolute form of `path`, with links followed as far as it exists.
std::filesystem::path real_path_of(const std::filesystem::path& path);

}  // namespace plumb
