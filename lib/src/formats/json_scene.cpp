#include "formats/json_scene.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "formats/doubtful_encoding.hpp"
#include "formats/json/document.hpp"
#include "formats/json/source.hpp"
#include "formats/load.hpp"
#include "formats/name_hints.hpp"
#include "formats/native/scene_reader.hpp"
#include "formats/obj/statements.hpp"
#include "formats/pascal/reader.hpp"
#include "formats/readers.hpp"
#include "formats/text/tokens.hpp"
#include "formats/units.hpp"
#include "scene/contents.hpp"

namespace plumb {
namespace {

template <std::size_t count>
bool is_one_of(std::string_view word, const std::array<std::string_view, count>& words) {
    return std::any_of(words.begin(), words.end(),
                       [&](std::string_view other) { return same_word(word, other); });
}

/// Hands each record to the reader of its format, and learns from them which format the file is in.
class JsonSceneReader {
public:
    JsonSceneReader(const std::string& path, const LoadOptions& options)
        : path_(path),
          options_(options),
          native_scene_{path},
          pascal_scene_{path},
          native_(native_scene_),
          pascal_(pascal_scene_, options.assets) {}

    bool offer(const JsonPath& path, JsonValue value) {
        if (path.size() < 2) return offer_bare_node(path, value);
        const std::string_view top = path.key(0);
        if (same_word(top, "levels")) {
            if (path.size() == 2)
                has_level_ |= path.in_array(1) ? value.is_object() : is_list_of_objects(value);
            static constexpr std::array<std::string_view, 4> placing{"position", "polygon", "start", "cells"};
            has_geometry_ = has_geometry_ || is_one_of(value.key(), placing);
            return native_.offer(path, value);
        }
        if (same_word(top, "nodes")) return path.size() == 2 && offer_node(path, value);
        if (is_a_wrapper(top)) {
            const std::size_t wrappers = is_a_wrapper(path.key(1)) ? 2 : 1;
            return path.size() == wrappers + 2 && same_word(path.key(wrappers), "nodes") &&
                   offer_node(path, value);
        }
        // What no reader looks into is dropped, so that a large file of another kind takes no memory.
        static constexpr std::array<std::string_view, 5> kept{"rootNodeIds", "metadata", "tags", "allow",
                                                              "meshes"};
        return !is_one_of(top, kept) && !may_be_in_a_bare_node(path, value);
    }

    /// Some servers store a save as a string under `json`.
    Scene finish(JsonValue root) {
        const JsonValue save = root["json"];
        const bool is_wrapped = save.is_string() && !root["nodes"] && !root["levels"] &&
                                save.text().find("\"nodes\"") != std::string_view::npos;
        return is_wrapped ? read_from_string(save) : finish_plain(root);
    }

private:
    static bool is_a_wrapper(std::string_view key) {
        return same_word(key, "graph") || same_word(key, "scene");
    }

    /// A save may be only the map of its nodes. A node shows what it is by its `id`, which may come late.
    bool may_be_in_a_bare_node(const JsonPath& path, JsonValue value) {
        constexpr std::size_t most_before_an_id = 100'000;
        if (path.in_array(0) || path.in_array(1)) return false;
        is_in_a_bare_node_ |= path.size() == 2 && value.key() == "id" && value.text() == path.key(0);
        return is_in_a_bare_node_ || ++kept_in_doubt_ <= most_before_an_id;
    }

    bool offer_bare_node(const JsonPath& path, JsonValue value) {
        if (!std::exchange(is_in_a_bare_node_, false) || !value["type"].is_string()) return false;
        kept_in_doubt_ = 0;
        has_bare_node_ = true;
        return offer_node(path, value);
    }

    /// Lines within a string mean nothing to the file's reader, so all that is in it is placed at the string.
    Scene read_from_string(JsonValue save) {
        Scene scene;
        try {
            JsonSceneReader inner(path_, options_);
            JsonDocument document;
            scene = inner.finish_plain(document.read(
                save.text(), path_,
                [&](const JsonPath& path, JsonValue value) { return inner.offer(path, value); }));
        } catch (const NotAScene&) {
            throw;
        } catch (const Error& error) {
            fail_at(save, "in the string under \"json\", " + error.cause());
        }
        scene.source_format = SourceFormat::none;
        scene.containers = {"", pointer_step(save.key())};
        const Source source = source_of(save, 1, Source::no_index);
        const auto place = [&](auto&... lists) {
            (std::for_each(lists.begin(), lists.end(), [&](auto& object) { object.source = source; }), ...);
        };
        place(scene.levels, scene.slabs, scene.walls, scene.ceilings, scene.items, scene.blocks,
              scene.unchecked, scene.zones, scene.flaws);
        for (Wall& wall : scene.walls) place(wall.openings);
        return scene;
    }

    Scene finish_plain(JsonValue root) {
        const JsonValue levels = root["levels"];
        JsonValue graph = root;
        std::string pointer;
        for (int wrappers = 0; wrappers < 2 && graph && !graph["nodes"]; ++wrappers) {
            graph = graph["graph"]["nodes"] || !graph["scene"] ? graph["graph"] : graph["scene"];
            if (graph) pointer += pointer_step(graph.key());
        }
        const bool is_graph = graph["nodes"] && (graph["rootNodeIds"] || has_pascal_node_);
        if (is_graph && (!has_level_ || graph["rootNodeIds"])) return finish_pascal(graph, pointer);
        if (has_bare_node_ && has_pascal_node_ && !has_level_) {
            pascal_.finish(root, "", "");
            pascal_scene_.source_format = SourceFormat::pascal;
            return std::move(pascal_scene_);
        }
        if (has_level_ && !levels.is_array())
            fail_at(levels, "\"levels\" must be a list, not " + levels.describe());
        if (!has_level_ && !(levels.is_array() && native_scene_.levels.empty())) {
            refuse_as_other(root, R"(it has neither a list of "levels" nor Pascal Editor's "nodes")");
        }
        native_.finish(root, *options_.meshes);
        add_nodes_by_labels(native_scene_);
        if (has_levels_of_another_kind())
            refuse_as_other(root, R"(nothing in its "levels" has a place or a shape)");
        native_scene_.source_format = SourceFormat::native;
        return std::move(native_scene_);
    }

    /// Shows a level that was written in place of the list of levels.
    static bool is_list_of_objects(JsonValue member) {
        static constexpr std::array<std::string_view, 5> lists{"items", "walls", "slabs", "ceilings",
                                                               "blocks"};
        return member.is_array() && is_one_of(member.key(), lists);
    }

    /// Such as a game's table of difficulties: only keys that we do not know, and nothing that lies anywhere.
    [[nodiscard]] bool has_levels_of_another_kind() const {
        const std::vector<Flaw>& flaws = native_scene_.flaws;
        const auto is_warning = [](const Flaw& flaw) { return flaw.severity == Severity::warning; };
        return !has_geometry_ && native_scene_.unchecked.empty() && !flaws.empty() &&
               std::all_of(flaws.begin(), flaws.end(), is_warning);
    }

    [[noreturn]] void refuse_as_other(JsonValue root, const std::string& why) const {
        throw NotAScene(path_, root.start_position().line, root.start_position().column,
                        "this is not a scene: " + why);
    }

    bool offer_node(const JsonPath& path, JsonValue node) {
        static constexpr std::array<std::string_view, 3> roots{"site", "building", "level"};
        has_pascal_node_ = has_pascal_node_ || (node["id"] && is_one_of(node["type"].text(), roots));
        if (!path.in_array(path.size() - 1)) pascal_.add_node(node.key(), node);
        return true;
    }

    Scene finish_pascal(JsonValue graph, const std::string& pointer) {
        Fields fields(graph);
        const JsonValue nodes = fields.take("nodes");
        if (fields.problem()) fail_at(nodes, fields.problem()->message);
        if (!nodes.is_object()) fail_at(nodes, "\"nodes\" must be an object that maps ids to nodes");
        pascal_.finish(graph, pointer, pointer + "/nodes");
        pascal_scene_.source_format = SourceFormat::pascal;
        return std::move(pascal_scene_);
    }

    [[noreturn]] void fail_at(JsonValue value, const std::string& cause) const {
        throw Error(path_, value.start_position().line, value.start_position().column, cause);
    }

    std::string path_;
    const LoadOptions& options_;
    Scene native_scene_;
    Scene pascal_scene_;
    NativeReader native_;
    PascalReader pascal_;
    bool has_level_ = false;
    bool has_geometry_ = false;
    bool has_pascal_node_ = false;
    bool has_bare_node_ = false;
    bool is_in_a_bare_node_ = false;
    std::size_t kept_in_doubt_ = 0;  ///< Values since the last bare node.
};

}  // namespace

bool holds_json(ByteInput& bytes) {
    TextInput input(bytes);
    std::string_view head = input.peek();
    if (head.empty()) throw Error(input.name(), 1, 1, "the file is empty");
    if (head[0] == '{' || head[0] == '[') return true;
    // The name decides only for text that starts like neither JSON nor OBJ, so that its error makes sense.
    if (head[0] == '/') return !has_extension(input.name(), ".obj");
    if (head[0] == '#' || obj_keyword(take_word(head)) != ObjKeyword::unknown) return false;
    return has_extension(input.name(), ".json");
}

Scene read_json_scene(ByteInput& bytes, const LoadOptions& options) {
    TextInput input(bytes);
    JsonSceneReader reader(input.name(), options);
    JsonDocument document;
    const auto offer = [&](const JsonPath& path, JsonValue value) { return reader.offer(path, value); };
    Scene scene = reader.finish(document.read(input, offer));
    if (has_objects_or_errors(scene)) warn_of_doubtful_encoding(input, scene);
    warn_of_other_units(scene);
    return scene;
}

}  // namespace plumb
