#pragma once

#include <filesystem>
#include <memory>
#include <set>

#include "formats/godot/document.hpp"
#include "formats/mesh_cache.hpp"

namespace plumb {

enum class GodotFileKind : std::uint8_t {
    resource,  ///< In text or binary.
    gltf,
    obj,
    foreign  ///< A format that only the engine reads, such as .blend.
};

/// The files of one Godot project, as one scene uses them. Each is read once for all who share the cache.
class GodotProject {
public:
    /// That of the scene at `path`: the nearest folder over it that has a project.godot, or else its own.
    GodotProject(const std::string& scene_path, MeshCache& cache);

    /// The real path of the file that an `[ext_resource]` names, which need not exist.
    std::string locate(const GodotSection& resource);
    /// The same for a path that is written in the file `user`.
    [[nodiscard]] std::filesystem::path resolved(std::string written, const std::string& user) const;
    /// By its name, as Godot tells.
    static GodotFileKind kind_of(const std::string& path);
    /// Throws `Error`: with a line if its text is broken, and else without.
    const GodotDocument& document(const std::string& path);
    /// A section of the .import file beside a model, which is empty if there is none.
    const GodotSection& import_settings(const std::string& path, std::string_view tag = "params");
    /// The path of what the engine made of a foreign file; empty if that is missing or was made from other
    /// bytes.
    std::string imported_copy(const std::string& path);
    /// Whether another scene of the project uses the one that is being read.
    bool is_instanced();

    /// Words for a `GodotShape::failure`.
    [[nodiscard]] std::string cannot_use(const GodotSection& resource, const Error& error) const;

    [[nodiscard]] MeshCache& cache() const { return cache_; }
    void note_input(const std::string& path) { inputs_.insert(path); }
    [[nodiscard]] const std::set<std::string>& inputs() const { return inputs_; }

private:
    /// Empty if it has none.
    std::string uid_of(const std::string& path);

    std::string scene_path_;
    MeshCache& cache_;
    std::filesystem::path root_;
    bool has_project_file_ = false;
    std::set<std::string> inputs_;
};

}  // namespace plumb
