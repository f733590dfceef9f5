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

/// Whether `pattern` fits `path` from its start or from any of its slashes, in any letter case.
bool fits_end_of_path(const std::string& pattern, const std::string& path) {
    const std::string wanted = in_lower_case(pattern.substr(pattern.starts_with("./") ? 2 : 0));
    const std::string whole = "/" + in_lower_case(path);
    return matches_wildcard("*/" + wanted, whole);
}

bool is_included(const std::string& path, const Inclusion& inclusion) {
    return std::any_of(inclusion.patterns.begin(), inclusion.patterns.end(), [&](const std::string& pattern) {
        // "maps/*" means the levels there, and not their textures.
        if (pattern.ends_with('*') && !has_model_name(path)) return false;
        return fits_end_of_path(pattern, path) ||
               fits_end_of_path(pattern, scene_key(path, inclusion.settings_path));
    });
}

class FileSearch {
public:
    explicit FileSearch(const InclusionFor& inclusion_for) : inclusion_for_(inclusion_for) {}

    void add_named(const std::string& path) { files_[scene_key(path, {})] = {path, true}; }

    void add_folder(const fs::path& folder) {
        std::error_code error;
        std::optional<Inclusion> inclusion;
        for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
            add_entry(*at, inclusion);
        }
        if (!error) return;
        files_[folder] = {folder, true,
                          Error(folder, 0, 0, "cannot be read: " + system_reason(error.value()))};
    }

    SceneFiles result() {
        SceneFiles found{{}, models_.size()};
        for (const auto& [key, file] : files_) {
            found.files.push_back(file);
            found.models -= models_.count(key);
        }
        std::stable_sort(found.files.begin(), found.files.end(),
                         [](const SceneFile& a, const SceneFile& b) { return a.path < b.path; });
        return found;
    }

private:
    /// `inclusion` is the folder's, once it has been needed.
    void add_entry(const fs::directory_entry& entry, std::optional<Inclusion>& inclusion) {
        const std::string name = entry.path().filename();
        std::string_view path = entry.path().native();
        if (path.starts_with("./")) path.remove_prefix(2);
        std::error_code unknown;
        if (entry.is_directory(unknown)) {
            if (!entry.is_symlink(unknown) && !name.starts_with('.') && name != "node_modules")
                add_folder(entry);
            return;
        }
        // "._NAME" is where macOS keeps a file's attributes, and a pipe would never end.
        if (name.starts_with("._") || entry.is_other(unknown)) return;
        if (has_extension(name, ".json")) {
            files_.try_emplace(scene_key(entry.path(), {}), SceneFile{std::string(path)});
            return;
        }
        if (!inclusion) inclusion = inclusion_for_(entry.path());
        if (is_included(std::string(path), *inclusion)) {
            // A project's menus and 2D scenes cannot be told from its levels by name.
            files_.try_emplace(scene_key(entry.path(), {}),
                               SceneFile{std::string(path), !has_extension(name, ".tscn")});
        } else if (has_model_name(name)) {
            models_.insert(scene_key(entry.path(), {}));
        }
    }

    const InclusionFor& inclusion_for_;
    /// Both by `scene_key`.
    std::map<std::string, SceneFile> files_;
    std::set<std::string> models_;
};

}  // namespace

SceneFiles find_scene_files(const std::vector<std::string>& paths, const InclusionFor& inclusion_for) {
    FileSearch search(inclusion_for);
    for (const std::string& path : paths) {
        std::error_code unknown;
        path != "-" && fs::is_directory(path, unknown) ? search.add_folder(path) : search.add_named(path);
    }
    return search.result();
}

}  // namespace plumb
