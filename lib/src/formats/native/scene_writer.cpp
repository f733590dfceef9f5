#include "formats/native/scene_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <plumb/files.hpp>
#include <plumb/runtime.hpp>

#include "base/atomic_file.hpp"
#include "formats/mesh_cache.hpp"
#include "formats/native/allow.hpp"
#include "formats/native/inline_mesh.hpp"
#include "formats/native/object_writer.hpp"
#include "formats/native/shared_meshes.hpp"
#include "formats/native/version.hpp"
#include "scene/contents.hpp"

namespace plumb {
namespace {

template <class Record>
using ByLevel = std::vector<std::vector<const Record*>>;

template <class Record>
ByLevel<Record> sorted_by_level(const Scene& scene, const std::vector<Record>& objects) {
    ByLevel<Record> lists(scene.levels.size());
    for (const Record& object : objects) {
        if (object.level >= lists.size())
            throw Error(fmt::format("{} is on a level that the scene lacks", object.id));
        lists[object.level].push_back(&object);
    }
    return lists;
}

/// Writes one object to a line, so that a change to one shows as one line in a diff.
class SceneWriter {
public:
    using Sink = std::function<void(std::string_view)>;

    SceneWriter(const std::string& path, Sink sink)
        : folder_(real_path_of(std::filesystem::path(path).parent_path())), sink_(std::move(sink)) {}

    void write(const Scene& scene) {
        json_.begin_object().key("version").integer(native_version);
        write_labels(json_, scene.labels.get());
        if (!scene.ground) json_.key("ground").null();
        if (scene.ground && *scene.ground != 0) json_.key("ground").exact(*scene.ground);
        if (scene.profile != Profile::strict) json_.key("profile").string(name_of(scene.profile));
        if (scene.heights_from != HeightsFrom::slab)
            json_.key("heightsFrom").string(name_of(scene.heights_from));
        if (scene.gap) json_.key("gap").exact(*scene.gap);
        if (!scene.allow.empty()) {
            json_.key("allow").begin_array();
            for (const Allow& allow : scene.allow) write_allow(json_, allow);
            json_.end_array();
        }
        write_levels(scene);
        write_shared_meshes();
        json_.end_object();
        sink_(text_ += '\n');
    }

private:
    void write_levels(const Scene& scene) {
        const auto slabs = sorted_by_level(scene, scene.slabs);
        const auto walls = sorted_by_level(scene, scene.walls);
        const auto ceilings = sorted_by_level(scene, scene.ceilings);
        const auto items = sorted_by_level(scene, scene.items);
        const auto blocks = sorted_by_level(scene, scene.blocks);
        const auto unchecked = sorted_by_level(scene, scene.unchecked);
        const auto zones = sorted_by_level(scene, scene.zones);
        shared_.emplace(items);
        json_.key("levels").begin_array();
        for (std::size_t level = 0; level < scene.levels.size(); ++level) {
            write_identity(json_.begin_object(), scene.levels[level]);
            write_own_fields(json_, scene.levels[level]);
            write_list("slabs", slabs[level]);
            write_list("walls", walls[level]);
            write_list("ceilings", ceilings[level]);
            write_list("items", items[level]);
            write_list("blocks", blocks[level]);
            write_list("unchecked", unchecked[level]);
            write_list("zones", zones[level]);
            json_.end_object();
        }
        json_.end_array();
    }

    void write_shared_meshes() {
        if (shared_->entries().empty()) return;
        json_.key("meshes").begin_object();
        for (const auto& [name, mesh] : shared_->entries()) {
            write_inline_mesh(json_.key(name), *mesh);
            drain();
        }
        json_.end_object();
    }

    template <class Record>
    void write_list(std::string_view key, const std::vector<const Record*>& objects) {
        if (objects.empty()) return;
        json_.key(key).begin_array();
        for (const Record* object : objects) write_object(*object);
        json_.end_array();
    }

    template <class Record>
    void write_object(const Record& object) {
        json_.begin_object(std::is_same_v<Record, Blocks> ? JsonWriter::Layout::indented
                                                          : JsonWriter::Layout::one_line);
        write_identity(json_, object);
        write_own_fields(json_, object);
        write_contents(object);
        json_.end_object();
        drain();
    }

    void write_contents(const Object& /*plain*/) {}

    void write_contents(const Wall& wall) {
        if (wall.openings.empty()) return;
        json_.key("openings").begin_array();
        for (const Opening& opening : wall.openings) write_object(opening);
        json_.end_array();
    }

    void write_contents(const Item& item) {
        if (!item.mesh) return;
        json_.key("mesh");
        if (const std::string reference = shared_->reference_of(item); !reference.empty()) {
            json_.string(reference);
        } else if (item.mesh->path.empty()) {
            write_inline_mesh(json_, *item.mesh);
        } else {
            json_.string(std::filesystem::path(item.mesh->path).lexically_proximate(folder_).native());
        }
    }

    void write_contents(const Blocks& blocks) {
        json_.key("cells").begin_array();
        for (const auto& [i, j, k] : blocks.cells) {
            json_.begin_array(JsonWriter::Layout::compact).integer(i).integer(j).integer(k).end_array();
            drain();
        }
        json_.end_array();
    }

    void drain() {
        sink_(text_);
        text_.clear();
    }

    std::filesystem::path folder_;
    Sink sink_;
    std::optional<SharedMeshes> shared_;
    std::string text_;
    JsonWriter json_{text_, JsonWriter::Layout::indented};
};

}  // namespace

std::string to_native_json(const Scene& scene, const std::string& path) {
    std::string text;
    SceneWriter(path, [&](std::string_view piece) { text += piece; }).write(scene);
    return text;
}

void save_scene(const Scene& scene, const std::string& path) {
    if (!has_objects(scene))
        throw Error(path, 0, 0, "was not written, as a scene with no objects cannot be loaded");
    AtomicFile file(path);
    SceneWriter(path, [&](std::string_view piece) { file.write(piece); }).write(scene);
    file.commit();
}

}  // namespace plumb
