#include "formats/native/scene_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <unordered_map>

#include "base/large_vector.hpp"
#include "base/limits.hpp"
#include "base/output.hpp"
#include "base/parallel.hpp"
#include "formats/json/source.hpp"
#include "formats/native/allow.hpp"
#include "formats/native/inline_mesh.hpp"
#include "formats/native/shared_meshes.hpp"
#include "formats/native/version.hpp"

namespace plumb {
namespace {

/// How many steps lead to each kind of record.
constexpr std::size_t level_depth = 2;   // /levels/0
constexpr std::size_t object_depth = 4;  // /levels/0/blocks/0
constexpr std::size_t cell_depth = 6;    // /levels/0/blocks/0/cells/0

constexpr std::size_t most_bad_cells_named = 20;
constexpr std::string_view left_out = "is left out";

/// Whether reading them all takes less time than starting a thread.
bool are_small_files(std::span<const Mesh* const> meshes) {
    std::uintmax_t room = 32'768;
    return std::all_of(meshes.begin(), meshes.end(), [&](const Mesh* mesh) {
        std::error_code unknown;
        const std::uintmax_t size = std::filesystem::file_size(mesh->path, unknown);
        return size <= std::exchange(room, room - size);
    });
}

void check_native_version(JsonValue version, const std::string& path) {
    if (!version) return;
    const TextPosition at = version.start_position();
    Fields fields(version);
    double number = 0;
    if (fields.convert(version, number) && number == native_version) return;
    throw Error(
        path, at.line, at.column,
        fmt::format("the scene is of version {}, but this plumb reads version {}{}", version.describe(),
                    native_version, number > native_version ? ": use a newer plumb" : ""));
}

Mesh shared_mesh(JsonValue entry) {
    if (!entry.is_object()) throw_expected("vertices and faces", entry);
    Mesh mesh;
    read_value(entry, mesh);
    return mesh;
}

}  // namespace

bool NativeReader::offer(const JsonPath& path, JsonValue value) {
    const std::size_t depth = path.size();
    if (depth % 2 != 0 || depth > cell_depth || !path.in_array(1) || !path.in_array(depth - 1)) return false;
    if (depth == object_depth) return add_to_level(path, value);
    if (depth == level_depth) {
        add_level(path, value);
        return true;
    }
    if (!same_word(path.key(2), "blocks") || !same_word(path.key(4), "cells") || !path.in_array(3))
        return false;
    add_cell(path, value);
    return true;
}

bool NativeReader::add_to_level(const JsonPath& path, JsonValue value) {
    const auto add_if = [&](std::string_view key, auto& list) {
        if (!same_word(path.key(2), key)) return false;
        add_object(path, value, list);
        return true;
    };
    return add_if("items", scene_.items) || add_if("walls", scene_.walls) || add_if("slabs", scene_.slabs) ||
           add_if("ceilings", scene_.ceilings) || add_if("blocks", scene_.blocks) ||
           add_if("unchecked", scene_.unchecked) || add_if("zones", scene_.zones);
}

std::uint32_t NativeReader::add_container(std::string pointer) {
    scene_.containers.push_back(std::move(pointer));
    return static_cast<std::uint32_t>(scene_.containers.size() - 1);
}

std::uint32_t NativeReader::container_of(const JsonPath& path, std::uint32_t& current) {
    const std::size_t last = path.size() - 1;
    if (path.index(last) == 0) current = add_container(path.pointer(last));
    return current;
}

void NativeReader::add_level(const JsonPath& path, JsonValue value) {
    Level level;
    level.source = source_of(value, container_of(path, levels_container_), path.index(1));
    if (!value) return;
    Fields fields(value);
    objects_.read(fields, level);
    for (const char* list : {"slabs", "walls", "ceilings", "items", "blocks", "unchecked", "zones"})
        fields.take_list(list);
    // A flawed level stays, with the default for what could not be read, so that its objects are checked.
    settle(fields, level);
    scene_.levels.push_back(std::move(level));
}

template <class Record>
void NativeReader::add_object(const JsonPath& path, JsonValue value, std::vector<Record>& list) {
    const Source source = source_of(value, container_of(path, list_container_), path.index(object_depth - 1));
    if (!value) return;
    make_room_for_one(list);
    Record& object = list.emplace_back();
    object.source = source;
    object.level = current_level();
    Fields fields(value);
    objects_.read(fields, object);
    JsonValue contents;
    if constexpr (std::is_same_v<Record, Wall>) contents = fields.take_list("openings");
    if constexpr (std::is_same_v<Record, Blocks>) {
        if (!fields.take_list("cells")) fields.report_missing("cells");
        object.cells = std::exchange(cells_, {});
    }
    const bool usable = settle(fields, object);
    if constexpr (std::is_same_v<Record, Wall>) read_openings(path, contents, object);
    if constexpr (std::is_same_v<Record, Blocks>) report_bad_cells(object);
    if (!usable) list.pop_back();
}

void NativeReader::read_openings(const JsonPath& path, JsonValue openings, Wall& wall) {
    if (openings.size() == 0) return;
    const std::uint32_t container = add_container(path.pointer(object_depth) + pointer_step(openings.key()));
    std::uint32_t index = 0;
    for (const JsonValue value : openings) {
        Opening opening;
        opening.source = source_of(value, container, index++);
        if (!value) continue;
        Fields fields(value);
        objects_.read(fields, opening);
        if (settle(fields, opening, wall.id)) wall.openings.push_back(std::move(opening));
    }
}

void NativeReader::add_cell(const JsonPath& path, JsonValue value) {
    const std::uint32_t container = container_of(path, cells_container_);
    try {
        cells_.push_back(value_as<Cell>(value));
    } catch (const BadValue& error) {
        if (++bad_cell_count_ > most_bad_cells_named) return;
        const std::string& cause = error.cause();
        bad_cells_.push_back({Severity::error,
                              {},
                              current_level(),
                              (cause.starts_with('[') ? "its " : "it ") + cause,
                              source_of(value, container, path.index(cell_depth - 1))});
    }
}

void NativeReader::report_bad_cells(const Blocks& blocks) {
    if (bad_cell_count_ > bad_cells_.size()) {
        bad_cells_.back().message +=
            fmt::format("; so are {} more after it", bad_cell_count_ - bad_cells_.size());
    }
    for (Flaw& flaw : std::exchange(bad_cells_, {})) {
        flaw.id = blocks.id;
        flaw.cause = flaw.message;
        flaw.message = fmt::format("A cell of {} {}: {}", label_of(blocks), left_out, flaw.message);
        scene_.flaws.push_back(std::move(flaw));
    }
    bad_cell_count_ = 0;
}

template <class Record>
bool NativeReader::settle(const Fields& fields, Record& object, std::string_view host) {
    if (!object.id.empty()) {
        twins_.reserve(object.id);
    } else if (fields.problem() && !std::is_same_v<Record, Level>) {
        object.id = twins_.distinct(id_from_hash(noun_of(object), fields.object().content_hash()));
    } else {
        object.id = twins_.distinct(made_id(object, fields.object(), host));
    }
    if (fields.is_clean()) return true;
    report(fields, {.id = object.id, .level = current_level(), .source = object.source}, label_of(object),
           std::is_same_v<Record, Level> ? "has a fault" : left_out);
    return !fields.problem();
}

void NativeReader::report(const Fields& fields, Flaw flaw, const std::string& name,
                          std::string_view verdict) {
    if (fields.problem()) {
        flaw.message = fmt::format("{} {}: {}", name, verdict, fields.problem()->message);
        flaw.cause = fields.problem()->message;
        scene_.flaws.push_back(flaw);
    }
    if (scene_.flaws.size() > limits::findings) return;
    flaw.severity = Severity::warning;
    for (const Fields::Problem& unknown : fields.unknown_keys()) {
        flaw.message = fmt::format("{} has an {}", name, unknown.message);
        flaw.cause = unknown.message;
        scene_.flaws.push_back(flaw);
    }
}

void NativeReader::read_root(JsonValue root) {
    Fields fields(root);
    check_native_version(fields.take("version"), scene_.path);
    fields.take("$schema");
    fields.take("id");
    fields.take("levels");
    if (root["meshes"].is_object()) fields.take("meshes");
    scene_.labels = objects_.read_labels(fields);
    const JsonValue ground = fields.take("ground");
    if (ground.type() == JsonType::null) scene_.ground.reset();
    if (ground) fields.convert(ground, *scene_.ground);
    fields.read("heightsFrom", scene_.heights_from);
    fields.read("profile", scene_.profile);
    if (fields.read("gap", scene_.gap) && !(scene_.gap >= 0.0 && scene_.gap <= limits::coordinate)) {
        fields.report("\"gap\" must be a length from 0 to 1e9 metres", root["gap"]);
        scene_.gap.reset();
    }

    const JsonValue entries = fields.take_list("allow");
    const std::uint32_t container = entries ? add_container(pointer_step(entries.key())) : 0;
    std::uint32_t index = 0;
    for (const JsonValue entry : entries) {
        Fields entry_fields(entry);
        Allow allow = read_allow(entry_fields);
        // With its "rule" misspelt, an entry would excuse every rule.
        if (entry_fields.is_clean()) scene_.allow.push_back(std::move(allow));
        report(entry_fields, {.source = source_of(entry, container, index++)}, "An \"allow\" entry",
               left_out);
    }
    const TextPosition start = root.start_position();
    report(fields, {.source = {start.line, start.column, start.line, start.column + 1}}, "The scene",
           "has a fault");
}

void NativeReader::load_meshes(JsonValue shared, MeshCache& meshes) {
    struct Outcome {
        JsonValue entry;  ///< Of the scene's own meshes; absent for a file.
        std::shared_ptr<const Mesh> mesh;
        std::string failure;
    };
    const ObjectReader::MeshRequests requests = objects_.take_mesh_requests();
    if (requests.empty()) return;
    std::unordered_map<std::string, JsonValue> entries;
    for (const JsonValue entry : shared.is_object() ? shared : JsonValue())
        entries.try_emplace(shared_mesh_mark + std::string(entry.key()), entry);
    std::unordered_map<const Mesh*, Outcome> outcomes;
    std::vector<const Mesh*> stand_ins;
    for (const auto& [written, stand_in] : requests) {
        stand_ins.push_back(stand_in.get());
        const auto entry = entries.find(written);
        outcomes[stand_in.get()].entry = entry == entries.end() ? JsonValue() : entry->second;
    }
    const auto load = [&](const Mesh* stand_in) {
        Outcome& outcome = outcomes.at(stand_in);
        try {
            outcome.mesh = outcome.entry ? std::make_shared<const Mesh>(shared_mesh(outcome.entry))
                                         : meshes.load(stand_in->path);
        } catch (const BadValue& error) {
            outcome.failure = fmt::format("{}, at line {}, {}", in_quotes(outcome.entry.key()),
                                          error.position.line, error.cause());
        } catch (const Error& error) {
            outcome.failure = error.what();
        }
    };
    parallel_for(stand_ins.size(), are_small_files(stand_ins) ? stand_ins.size() : 1,
                 [&](std::size_t begin, std::size_t end) {
                     for (std::size_t index = begin; index < end; ++index) load(stand_ins[index]);
                 });
    for (Item& item : scene_.items) {
        const auto outcome = outcomes.find(item.mesh.get());
        if (outcome == outcomes.end()) continue;
        if (outcome->second.mesh) {
            item.mesh = outcome->second.mesh;
            continue;
        }
        const std::string message =
            fmt::format("{} {} for its mesh: {}", label_of(item), left_out, outcome->second.failure);
        scene_.flaws.push_back({Severity::error, item.id, item.level, message, item.source});
    }
    std::erase_if(scene_.items, [&](const Item& item) { return outcomes.contains(item.mesh.get()); });
}

void NativeReader::finish(JsonValue root, MeshCache& meshes) {
    read_root(root);
    load_meshes(root["meshes"], meshes);
}

}  // namespace plumb
