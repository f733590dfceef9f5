#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "formats/godot/document.hpp"

namespace plumb {

enum class GodotFileKind : std::uint8_t { text, gltf, obj, binary };

/// The files of one Godot project. Each is read once.
class GodotProject {
public:
    /// That of the scene at `path`: the nearest folder over it that has a project.godot, or else its own.
    explicit GodotProject(const std::string& scene_path);

    /// The real path of the file that an `[ext_resource]` names, which need not exist.
    std::string locate(const GodotSection& resource);
    /// By its name, as Godot tells. A binary one is never opened.
    GodotFileKind kind_of(const GodotSection& resource);
    /// Throws `Error`: without a line if it cannot be read at all, and with one if its text is broken.
    const GodotDocument& document(const std::string& path);
    /// The `[params]` of the .import file beside a model, which has none if there is no such file.
    const GodotSection& import_settings(const std::string& path);
    /// Words for a `GodotShape::failure`.
    [[nodiscard]] std::string cannot_use(const GodotSection& resource, const Error& error) const;

    void note_input(const std::string& path) { inputs_.insert(path); }
    [[nodiscard]] const std::set<std::string>& inputs() const { return inputs_; }

private:
    const std::map<std::string, std::string>& paths_by_uid();

    std::string scene_path_;
    std::filesystem::path root_;
    bool has_project_file_ = false;
    std::map<std::string, std::unique_ptr<GodotDocument>> documents_;
    std::optional<std::map<std::string, std::string>> uids_;
    std::set<std::string> inputs_;
};

}  // namespace plumb
