#include "commands/scene_files.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "base/output.hpp"
#include "formats/readers.hpp"
#include "report/paths.hpp"

namespace plumb {
namespace {

namespace fs = std::filesystem;

class FileSearch {
public:
    void add_named(const std::string& path) { files_[scene_key(path, {})] = {path, true}; }

    void add_folder(const fs::path& folder) {
        std::error_code error;
        for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
            add_entry(*at);
        }
        if (!error) return;
        files_[folder] = {folder, true,
                          Error(folder, 0, 0, "cannot be read: " + system_reason(error.value()))};
    }

    SceneFiles result() {
        SceneFiles found{{}, obj_files_.size()};
        for (const auto& [key, file] : files_) {
            found.files.push_back(file);
            found.obj_files -= obj_files_.count(key);
        }
        std::stable_sort(found.files.begin(), found.files.end(),
                         [](const SceneFile& a, const SceneFile& b) { return a.path < b.path; });
        return found;
    }

private:
    void add_entry(const fs::directory_entry& entry) {
        const std::string name = entry.path().filename();
        std::string_view path = entry.path().native();
        if (path.starts_with("./")) path.remove_prefix(2);
        std::error_code unknown;
        if (entry.is_directory(unknown)) {
            if (!entry.is_symlink(unknown) && !name.starts_with('.') && name != "node_modules")
                add_folder(entry);
        } else if (has_model_name(name)) {
            obj_files_.insert(scene_key(entry.path(), {}));
        } else if (has_extension(name, ".json") && !name.starts_with("._") && !entry.is_other(unknown)) {
            // "._NAME" is where macOS keeps a file's attributes, and a pipe would never end.
            files_.try_emplace(scene_key(entry.path(), {}), SceneFile{std::string(path)});
        }
    }

    /// Both by `scene_key`.
    std::map<std::string, SceneFile> files_;
    std::set<std::string> obj_files_;
};

}  // namespace

SceneFiles find_scene_files(const std::vector<std::string>& paths) {
    FileSearch search;
    for (const std::string& path : paths) {
        std::error_code unknown;
        path != "-" && fs::is_directory(path, unknown) ? search.add_folder(path) : search.add_named(path);
    }
    return search.result();
}

}  // namespace plumb
