#include "report/paths.hpp"

#include <filesystem>

namespace plumb {
namespace {

namespace fs = std::filesystem;

/// The folder that holds `path`, without links. The file's own name is left as it is even if it is a link,
/// since build systems link files in from places that change.
fs::path real_folder_of(const fs::path& path) {
    std::error_code error;
    const fs::path folder = fs::absolute(path.empty() ? "-" : path, error).parent_path();
    const fs::path real = fs::weakly_canonical(folder, error);
    return error ? folder.lexically_normal() : real;
}

}  // namespace

std::string nearest_settings(const std::string& scene_path) {
    for (fs::path folder = real_folder_of(scene_path);; folder = folder.parent_path()) {
        const fs::path settings = folder / "plumb.json";
        std::error_code unreadable;
        if (fs::exists(fs::symlink_status(settings, unreadable))) return repository_path(settings);
        if (!folder.has_relative_path()) return {};
    }
}

std::string scene_key(const std::string& scene_path, const std::string& settings_path) {
    if (scene_path == "-") return scene_path;
    const fs::path scene = real_folder_of(scene_path) / fs::path(scene_path).filename();
    return scene.lexically_relative(real_folder_of(settings_path));
}

std::string repository_path(const std::string& path) {
    const std::string from_here = scene_key(path, {});
    const bool outside = from_here.empty() || from_here.starts_with("../");
    return outside ? fs::path(path).lexically_normal().string() : from_here;
}

}  // namespace plumb
