#include "commands/scene_files.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "base/output.hpp"
#include "base/words.hpp"
#include "formats/readers.hpp"
#include "report/paths.hpp"

namespace plumb {
namespace {

namespace fs = std::filesystem;

std::string in_lower_case(std::string text) {
    std::transform(text.begin(), text.end(), text.begin(), lower_case);
    return text;
}

bool holds_file(const fs::path& folder, const char* name) {
    std::error_code unknown;
    return fs::exists(folder / name, unknown);
}

bool is_in_a_godot_project(const fs::path& folder) {
    for (fs::path at = real_folder_of(folder / "-");; at = at.parent_path()) {
        if (holds_file(at, "project.godot")) return true;
        if (!at.has_relative_path()) return false;
    }
}

std::string without_leading_dot(const fs::path& path) {
    return path.native().substr(path.native().starts_with("./") ? 2 : 0);
}

/// A pattern may count from the current folder, or from that of the settings.
bool fits_either_path(const std::string& pattern, const std::string& path, const Inclusion& inclusion) {
    return fits_end_of_path(pattern, path) ||
           fits_end_of_path(pattern, scene_key(path, inclusion.settings_path));
}

bool is_included(const std::string& path, const Inclusion& inclusion) {
    return std::any_of(inclusion.include.begin(), inclusion.include.end(), [&](const std::string& pattern) {
        // "maps/*" means the levels there, and not their textures.
        return (!pattern.ends_with('*') || has_model_name(path)) &&
               fits_either_path(pattern, path, inclusion);
    });
}

/// A pattern that fits a folder leaves out all that is in it, unless the search started in that folder.
bool is_excluded(const std::string& path, const fs::path& start, const Inclusion& inclusion) {
    const auto excludes = [&](const std::string& pattern) {
        const bool takes_the_start =
            pattern.ends_with('*') && fits_either_path(pattern, start / "-", inclusion);
        return takes_the_start
                   ? fits_end_of_path(pattern, fs::path(path).lexically_normal().lexically_relative(
                                                   start.lexically_normal()))
                   : fits_either_path(pattern, path, inclusion);
    };
    return std::any_of(inclusion.exclude.begin(), inclusion.exclude.end(), [&](const std::string& pattern) {
        return excludes(pattern) || excludes(pattern + (pattern.ends_with('/') ? "*" : "/*"));
    });
}

class FileSearch {
public:
    explicit FileSearch(const InclusionFor& inclusion_for) : inclusion_for_(inclusion_for) {}

    void add_named(const std::string& path) { files_[scene_key(path, {})] = {path, true}; }

    void add_named_folder(const fs::path& path) {
        start_ = path;
        add_folder(path, is_in_a_godot_project(path));
    }

    SceneFiles result() {
        SceneFiles found;
        for (const auto& [key, file] : files_) {
            found.files.push_back(file);
            passed_over_.erase(key);
            models_.erase(key);
        }
        std::stable_sort(found.files.begin(), found.files.end(),
                         [](const SceneFile& a, const SceneFile& b) { return a.path < b.path; });
        for (const auto& [key, path] : passed_over_) found.passed_over.push_back(path);
        std::sort(found.passed_over.begin(), found.passed_over.end());
        found.has_models = !models_.empty();
        return found;
    }

private:
    struct Folder {
        bool is_project_root = false;
        bool is_in_project = false;
        std::optional<Inclusion> inclusion;  ///< Once it has been needed.
    };

    void add_folder(const fs::path& path, bool is_in_project) {
        Folder folder{holds_file(path, "project.godot")};
        folder.is_in_project = is_in_project || folder.is_project_root;
        std::error_code error;
        for (fs::directory_iterator at(path, error), end; !error && at != end; at.increment(error)) {
            std::error_code unknown;
            at->is_directory(unknown) ? add_subfolder(*at, folder) : add_file(*at, folder);
        }
        if (!error) return;
        files_[path] = {path, true, Error(path, 0, 0, "cannot be read: " + system_reason(error.value()))};
    }

    void add_subfolder(const fs::directory_entry& entry, const Folder& parent) {
        const std::string name = entry.path().filename();
        std::error_code unknown;
        if (entry.is_symlink(unknown) || name.starts_with('.') || name == "node_modules") return;
        if ((parent.is_project_root && name == "addons") ||
            (parent.is_in_project && holds_file(entry, ".gdignore"))) {
            passed_over_.try_emplace(scene_key(entry.path(), {}), without_leading_dot(entry) + '/');
        } else {
            add_folder(entry, parent.is_in_project);
        }
    }

    void add_file(const fs::directory_entry& entry, Folder& folder) {
        const std::string name = entry.path().filename();
        std::error_code unknown;
        // "._NAME" is where macOS keeps a file's attributes, and a pipe would never end.
        if (name.starts_with("._") || name == "plumb.json" || entry.is_other(unknown)) return;
        const std::string path = without_leading_dot(entry);
        if (!folder.inclusion) folder.inclusion = inclusion_for_(path);
        const bool is_json = has_extension(name, ".json");
        const bool is_godot = has_extension(name, ".tscn") || has_extension(name, ".scn");
        const bool is_wanted =
            (folder.is_in_project ? is_godot : is_json) || is_included(path, *folder.inclusion);
        if (!is_wanted && !is_json && (folder.is_in_project || !has_model_name(name))) return;

        const std::string key = scene_key(entry.path(), {});
        const bool is_left_out = is_excluded(path, start_, *folder.inclusion);
        if (is_wanted && !is_left_out) {
            // Data files, menus and 2D scenes cannot be told from levels by name.
            files_.try_emplace(key, SceneFile{path, !is_json && !is_godot});
            return;
        }
        passed_over_.try_emplace(key, path);
        if (!is_json && !is_left_out) models_.insert(key);
    }

    const InclusionFor& inclusion_for_;
    fs::path start_;  ///< The named folder that is being searched.
    /// All three by `scene_key`.
    std::map<std::string, SceneFile> files_;
    std::map<std::string, std::string> passed_over_;
    std::set<std::string> models_;
};

}  // namespace

bool fits_end_of_path(const std::string& pattern, const std::string& path) {
    const std::string wanted = in_lower_case(pattern.substr(pattern.starts_with("./") ? 2 : 0));
    const std::string whole = "/" + in_lower_case(path);
    return matches_wildcard("*/" + wanted, whole);
}

SceneFiles find_scene_files(const std::vector<std::string>& paths, const InclusionFor& inclusion_for) {
    FileSearch search(inclusion_for);
    for (const std::string& path : paths) {
        std::error_code unknown;
        path != "-" && fs::is_directory(path, unknown) ? search.add_named_folder(path)
                                                       : search.add_named(path);
    }
    return search.result();
}

}  // namespace plumb
