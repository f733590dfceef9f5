#include "formats/godot/project.hpp"

#include <fmt/format.h>

#include "formats/mesh_cache.hpp"
#include "formats/readers.hpp"

namespace plumb {
namespace {

constexpr std::string_view import_extension = ".import";

bool is_a_file(const std::filesystem::path& path) {
    std::error_code unknown;
    return std::filesystem::is_regular_file(path, unknown);
}

/// The uid that a scene, a resource or an .import file gives itself before it names any other; or empty.
std::string own_uid(const std::string& path) try {
    const std::string head = ByteInput::open(path, InputKind::regular_file).read_whole(1024);
    const std::size_t start = head.find("uid://");
    if (start >= head.find("_resource ", head.find(']'))) return {};
    return head.substr(start, head.find('"', start) - start);
} catch (const Error&) {
    return {};
}

}  // namespace

GodotProject::GodotProject(const std::string& scene_path)
    : scene_path_(scene_path), root_(real_path_of(scene_path).parent_path()) {
    for (std::filesystem::path folder = root_; !has_project_file_; folder = folder.parent_path()) {
        has_project_file_ = is_a_file(folder / "project.godot");
        if (has_project_file_) root_ = folder;
        if (!folder.has_relative_path()) break;
    }
    if (has_project_file_) note_input(root_ / "project.godot");
}

std::string GodotProject::locate(const GodotSection& resource) {
    constexpr std::string_view scheme = "res://";
    std::string written = resource.attribute("path").text();
    std::replace(written.begin(), written.end(), '\\', '/');
    const std::filesystem::path path =
        written.starts_with(scheme)
            ? std::filesystem::path(root_.string() + "/" + written.substr(scheme.size()))
            : real_path_of(resource.document->text().path).parent_path() / written;
    // Godot goes by the uid, so a file may have been moved without the scenes that use it being saved again.
    const std::string uid = written.starts_with("uid://") ? written : resource.attribute("uid").text();
    if (!uid.empty() && !is_a_file(path)) {
        const auto moved = paths_by_uid().find(uid);
        if (moved != paths_by_uid().end()) return real_path_of(moved->second);
    }
    return real_path_of(path);
}

GodotFileKind GodotProject::kind_of(const GodotSection& resource) {
    std::string path = resource.attribute("path").text();
    if (path.starts_with("uid://")) path = locate(resource);
    if (has_extension(path, ".glb") || has_extension(path, ".gltf")) return GodotFileKind::gltf;
    if (has_extension(path, ".obj")) return GodotFileKind::obj;
    const bool is_text =
        has_extension(path, ".tscn") || has_extension(path, ".tres") || has_extension(path, ".escn");
    return is_text ? GodotFileKind::text : GodotFileKind::binary;
}

const std::map<std::string, std::string>& GodotProject::paths_by_uid() {
    if (uids_) return *uids_;
    uids_.emplace();
    if (!has_project_file_) return *uids_;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator
             at(root_, std::filesystem::directory_options::skip_permission_denied, error),
         end;
         !error && at != end; at.increment(error)) {
        if (at->path().filename().string().starts_with('.')) at.disable_recursion_pending();
        const std::string path = at->path();
        const std::string owner =
            path.substr(0, path.size() - (path.ends_with(import_extension) ? import_extension.size() : 0));
        const bool is_text = has_extension(path, ".tscn") || has_extension(path, ".tres");
        if (!is_text && (owner == path || !has_model_name(owner))) continue;
        note_input(path);
        // Of copies that share a uid, the same one wins in whatever order the folder is listed.
        std::string& known = (*uids_)[own_uid(path)];
        if (known.empty() || owner < known) known = owner;
    }
    return *uids_;
}

const GodotDocument& GodotProject::document(const std::string& path) {
    std::unique_ptr<GodotDocument>& known = documents_[path];
    if (known) return *known;
    note_input(path);
    std::error_code unknown;
    const std::string shown = std::filesystem::proximate(path, unknown);
    TextInput input = TextInput::open(unknown || shown == "-" ? path : shown, InputKind::regular_file);
    return *(known = std::make_unique<GodotDocument>(input));
}

const GodotSection& GodotProject::import_settings(const std::string& path) {
    static const GodotSection none;
    const std::string settings = path + std::string(import_extension);
    return is_a_file(settings) ? document(settings).section("params") : none;
}

std::string GodotProject::cannot_use(const GodotSection& resource, const Error& error) const {
    const std::string& user = resource.document->text().path;
    const std::string path = resource.attribute("path").text();
    return fmt::format(
        "needs {}{}{}: {}{}", path, error.line() == 0 ? "" : fmt::format(":{}", error.line()),
        user == scene_path_ ? "" : ", by way of " + real_path_of(user).lexically_relative(root_).string(),
        error.cause(),
        has_project_file_ || !path.starts_with("res://")
            ? ""
            : " (no project.godot was found for res:// to count from)");
}

}  // namespace plumb
