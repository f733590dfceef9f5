#include "formats/godot/project.hpp"

#include <fmt/format.h>
#include <md5.h>

#include "formats/godot/binary/resource_file.hpp"
#include "formats/readers.hpp"

namespace plumb {
namespace {

constexpr std::string_view import_extension = ".import";
constexpr std::string_view project_scheme = "res://";

bool is_a_file(const std::filesystem::path& path) {
    std::error_code unknown;
    return std::filesystem::is_regular_file(path, unknown);
}

bool has_any_extension(std::string_view path, std::initializer_list<std::string_view> extensions) {
    return std::any_of(extensions.begin(), extensions.end(),
                       [&](std::string_view one) { return has_extension(path, one); });
}

bool is_a_text_resource(std::string_view path) {
    return has_any_extension(path, {".tscn", ".tres", ".escn", import_extension});
}

/// Its first bytes, or none if it cannot be read.
std::string head_of(const std::string& path, std::size_t least) try {
    return ByteInput::open(path, InputKind::regular_file).read_whole(least);
} catch (const Error&) {
    return {};
}

/// What stands in the quotes after `key`, or nothing.
std::string_view quoted_after(std::string_view text, std::string_view key) {
    const std::size_t start = text.find(key);
    if (start == std::string_view::npos) return {};
    text.remove_prefix(start + key.size());
    return text.substr(0, text.find('"'));
}

/// The files of a project that may be scenes, meshes or shapes, sorted.
struct GodotListing {
    std::vector<std::string> paths;

    explicit GodotListing(const std::filesystem::path& root) {
        std::error_code error;
        for (std::filesystem::recursive_directory_iterator
                 at(root, std::filesystem::directory_options::skip_permission_denied, error),
             end;
             !error && at != end; at.increment(error)) {
            if (at->path().filename().string().starts_with('.')) at.disable_recursion_pending();
            if (has_any_extension(at->path().native(),
                                  {".tscn", ".tres", ".scn", ".res", ".mesh", ".meshlib", ".multimesh",
                                   ".shape", ".glb", ".gltf", ".obj", ".blend", ".fbx", ".dae"}))
                paths.push_back(at->path());
        }
        std::sort(paths.begin(), paths.end());
    }
};

std::shared_ptr<const GodotListing> listing_of(const std::filesystem::path& root, MeshCache& cache) {
    return cache.once<GodotListing>(root, [&] { return std::make_shared<GodotListing>(root); });
}

struct GodotUid {
    std::string text;
};
struct GodotPathsByUid : std::map<std::string, std::string> {};
struct GodotUsedScenes : std::set<std::string> {};
struct GodotSourceHash {
    std::array<char, MD5_DIGEST_STRING_LENGTH> digits{};
};

}  // namespace

GodotProject::GodotProject(const std::string& scene_path, MeshCache& cache)
    : scene_path_(real_path_of(scene_path)),
      cache_(cache),
      root_(std::filesystem::path(scene_path_).parent_path()) {
    for (std::filesystem::path folder = root_; !has_project_file_; folder = folder.parent_path()) {
        has_project_file_ = is_a_file(folder / "project.godot");
        if (has_project_file_) root_ = folder;
        if (!folder.has_relative_path()) break;
    }
    if (has_project_file_) note_input(root_ / "project.godot");
}

std::filesystem::path GodotProject::resolved(std::string written, const std::string& user) const {
    std::replace(written.begin(), written.end(), '\\', '/');
    return real_path_of(
        written.starts_with(project_scheme)
            ? std::filesystem::path(root_.string() + "/" + written.substr(project_scheme.size()))
            : real_path_of(user).parent_path() / written);
}

std::string GodotProject::uid_of(const std::string& path) {
    const auto read = [&]() -> std::string {
        const bool is_imported = kind_of(path) != GodotFileKind::resource;
        if (is_imported || is_a_text_resource(path)) {
            const std::string head = head_of(is_imported ? path + std::string(import_extension) : path, 1024);
            // Its own comes before it names any other.
            return std::string(quoted_after(
                std::string_view(head).substr(0, head.find("_resource ", head.find(']'))), "uid=\""));
        }
        try {
            ByteInput bytes = ByteInput::open(path, InputKind::regular_file);
            return GodotDocument(bytes).sections().front().attribute("uid").text();
        } catch (const Error&) {
            return {};
        }
    };
    return cache_.once<GodotUid>(path, [&] { return std::make_shared<GodotUid>(GodotUid{read()}); })->text;
}

std::string GodotProject::locate(const GodotSection& resource) {
    const std::string written = resource.attribute("path").text();
    std::string path = resolved(written, resource.document->file().path);
    const std::string uid = written.starts_with("uid://") ? written : resource.attribute("uid").text();
    if (uid.empty() || !has_project_file_ || (is_a_file(path) && uid_of(path) == uid)) return path;
    // Godot goes by the uid, so a file may have been moved without the scenes that use it being saved again.
    const auto paths = cache_.once<GodotPathsByUid>(root_, [&] {
        auto made = std::make_shared<GodotPathsByUid>();
        for (const std::string& file : listing_of(root_, cache_)->paths)
            made->try_emplace(uid_of(file), file);
        return made;
    });
    const auto moved = paths->find(uid);
    return moved != paths->end() ? real_path_of(moved->second).string() : path;
}

GodotFileKind GodotProject::kind_of(const std::string& path) {
    if (has_any_extension(path, {".glb", ".gltf"})) return GodotFileKind::gltf;
    if (has_extension(path, ".obj")) return GodotFileKind::obj;
    return is_a_text_resource(path) || has_any_extension(path, {".scn", ".res", ".mesh", ".meshlib",
                                                                ".multimesh", ".shape", ".material"})
               ? GodotFileKind::resource
               : GodotFileKind::foreign;
}

bool GodotProject::is_instanced() {
    const auto find_used = [&] {
        auto used = std::make_shared<GodotUsedScenes>();
        for (const std::string& file : listing_of(root_, cache_)->paths) {
            if (!has_extension(file, ".tscn")) continue;
            // A scene lists the files that it uses before all else.
            const std::string head = head_of(file, 1U << 16U);
            for (std::size_t at = 0;
                 (at = head.find("[ext_resource type=\"PackedScene\"", at + 1)) != std::string::npos;)
                used->insert(
                    resolved(std::string(quoted_after(std::string_view(head).substr(at), "path=\"")), file));
        }
        return used;
    };
    return has_project_file_ && cache_.once<GodotUsedScenes>(root_, find_used)->contains(scene_path_);
}

const GodotDocument& GodotProject::document(const std::string& path) {
    note_input(path);
    return *cache_.once<GodotDocument>(path, [&] {
        std::error_code unknown;
        const std::string shown = std::filesystem::proximate(path, unknown);
        const std::string& name = unknown || shown == "-" ? path : shown;
        const auto draft = cache_.drafts.find(path);
        ByteInput bytes = draft != cache_.drafts.end() ? ByteInput::from_memory(*draft->second, name)
                                                       : ByteInput::open(name, InputKind::regular_file);
        refuse_lfs_pointer(bytes);
        if (!is_a_text_resource(path)) return std::make_shared<GodotDocument>(bytes);
        TextInput input(bytes);
        return std::make_shared<GodotDocument>(input);
    });
}

const GodotSection& GodotProject::import_settings(const std::string& path, std::string_view tag) {
    static const GodotSection none;
    const std::string settings = path + std::string(import_extension);
    if (head_of(settings, 1).find_first_not_of(" \t\r\n") == std::string::npos) return none;
    return document(settings).section(tag);
}

std::string GodotProject::imported_copy(const std::string& path) {
    note_input(path);
    const auto hash = cache_.once<GodotSourceHash>(path, [&] {
        ByteInput bytes = ByteInput::open(path, InputKind::regular_file);
        refuse_lfs_pointer(bytes);
        MD5_CTX context;
        MD5Init(&context);
        for (std::string_view piece; !(piece = bytes.read()).empty();)
            MD5Update(&context, reinterpret_cast<const std::uint8_t*>(piece.data()), piece.size());
        auto made = std::make_shared<GodotSourceHash>();
        MD5End(&context, made->digits.data());
        return made;
    });
    const std::string written = import_settings(path, "remap")["path"].text();
    if (written.empty()) return {};
    const std::filesystem::path copy = resolved(written, path);
    const std::string record = head_of(std::filesystem::path(copy).replace_extension(".md5"), 1024);
    const bool is_current = quoted_after(record, "source_md5=\"") == hash->digits.data();
    return is_current && is_a_file(copy) && kind_of(copy) == GodotFileKind::resource ? copy.string() : "";
}

std::string GodotProject::cannot_use(const GodotSection& resource, const Error& error) const {
    const std::string path = resource.attribute("path").text();
    return fmt::format("needs {}{}: {}{}", path, error.line() == 0 ? "" : fmt::format(":{}", error.line()),
                       error.cause(),
                       has_project_file_ || !path.starts_with(project_scheme)
                           ? ""
                           : " (no project.godot was found for res:// to count from)");
}

}  // namespace plumb
