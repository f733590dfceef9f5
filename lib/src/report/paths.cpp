#include "report/paths.hpp"

#include <cstdlib>
#include <filesystem>

namespace plumb {

namespace fs = std::filesystem;

fs::path real_folder_of(const fs::path& path) {
    std::error_code error;
    const fs::path folder = fs::absolute(path.empty() ? "-" : path, error).parent_path();
    const fs::path real = fs::weakly_canonical(folder, error);
    return error ? folder.lexically_normal() : real;
}

std::string scene_key(const std::string& scene_path, const std::string& settings_path) {
    if (scene_path == "-") return scene_path;
    const fs::path scene = real_folder_of(scene_path) / fs::path(scene_path).filename();
    return scene.lexically_relative(real_folder_of(settings_path));
}

std::string path_from_here(const std::string& path) {
    const std::string from_here = scene_key(path, {});
    const bool outside = from_here.empty() || from_here.starts_with("../");
    return outside ? fs::path(path).lexically_normal().string() : from_here;
}

std::string repository_path(const std::string& path) {
    for (const char* name : {"GITHUB_WORKSPACE", "CI_PROJECT_DIR"}) {
        const char* top = std::getenv(name);
        if (top == nullptr || *top == 0) continue;
        std::string from_top = scene_key(path, fs::path(top) / "-");
        if (!from_top.empty() && !from_top.starts_with("../")) return from_top;
    }
    return path_from_here(path);
}

std::string file_of(const Location& location, const std::string& scene_path) {
    if (location.path.empty()) return scene_path;
    if (fs::path(scene_path).is_absolute()) return location.path;
    return fs::path(location.path).lexically_relative(real_folder_of({}));
}

}  // namespace plumb
