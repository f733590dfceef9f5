#include "commands/query/objects.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "formats/native/made_ids.hpp"
#include "formats/native/object_writer.hpp"
#include "world/store/state.hpp"

namespace plumb {
namespace {

/// A file that the scene uses already gives the same mesh, as it would on a fresh load.
std::shared_ptr<const Mesh> load_requested_mesh(QueryService& service, const std::string& path) {
    if (!service.meshes) {
        service.meshes = make_mesh_cache();
        const Scene scene = service.world.scene();
        for (const Item& item : scene.items) {
            if (item.mesh && !item.mesh->path.empty()) service.meshes->adopt(item.mesh);
        }
    }
    return service.meshes->load(path);
}

/// The ids made up for one request, which are not in the world yet.
using MadeIds = std::set<std::string>;

/// `made`, or for a twin "MADE-2", "MADE-3" and so on.
std::string unused_id(const World& world, MadeIds& twins, const std::string& made) {
    const auto twin = [&](std::size_t n) { return n == 1 ? made : fmt::format("{}-{}", made, n); };
    const auto is_taken = [&](std::size_t n) {
        const std::string id = twin(n);
        return twins.contains(id) || world.state().find_body(id) != no_body;
    };
    // Among a few, the first gap is found. Past them a binary search finds some gap, or else the end.
    constexpr std::size_t few = 64;
    std::size_t taken = 0;
    std::size_t free = 1;
    while (is_taken(free)) taken = std::exchange(free, free < few ? free + 1 : 2 * free);
    while (free - taken > 1) {
        const std::size_t middle = (taken + free) / 2;
        (is_taken(middle) ? taken : free) = middle;
    }
    return *twins.insert(twin(free)).first;
}

template <class Record>
void read_strictly(QueryService& service, JsonValue written, Record& object, MadeIds& twins,
                   std::string_view host = {});

/// An opening that keeps its id keeps its place in the file.
void replace_openings(QueryService& service, JsonValue list, Wall& wall, MadeIds& twins) {
    std::map<std::string, Source> sources;
    for (const Opening& opening : std::exchange(wall.openings, {}))
        sources.emplace(opening.id, opening.source);
    for (const JsonValue written : list) {
        Opening& opening = wall.openings.emplace_back();
        read_strictly(service, written, opening, twins, wall.id);
        if (const auto old = sources.find(opening.id); old != sources.end()) opening.source = old->second;
    }
}

template <class Record>
void read_strictly(QueryService& service, JsonValue written, Record& object, MadeIds& twins,
                   std::string_view host) {
    Fields fields(written);
    service.objects.read(fields, object);
    const ObjectReader::MeshRequests mesh_files = service.objects.take_mesh_requests();
    [[maybe_unused]] const JsonValue openings =
        std::is_same_v<Record, Wall> ? fields.take_list("openings") : JsonValue();
    fields.finish();
    if (object.id.empty()) object.id = unused_id(service.world, twins, made_id(object, written, host));
    if constexpr (std::is_same_v<Record, Item>) {
        if (!mesh_files.empty()) object.mesh = load_requested_mesh(service, object.mesh->path);
    }
    if constexpr (std::is_same_v<Record, Wall>) {
        if (openings.type() != JsonType::absent) replace_openings(service, openings, object, twins);
    }
}

/// The object's own fields, with `changes` in place of those that it names.
template <class Record>
JsonValue merged_fields(JsonDocument& document, const Record& object, JsonValue changes) {
    std::string own;
    JsonWriter own_json(own);
    write_identity(own_json.begin_object(), object);
    write_own_fields(own_json, object);
    own_json.end_object();

    std::string merged;
    JsonWriter json(merged);
    json.begin_object();
    for (const JsonValue field : document.read(own)) {
        if (changes[field.key()].type() == JsonType::absent) field.write(json.key(field.key()));
    }
    for (const JsonValue field : changes) field.write(json.key(field.key()));
    json.end_object();
    return document.read(merged);
}

template <class Record>
void change_record(QueryService& service, JsonValue changes, Record& object) {
    if (changes["id"].type() != JsonType::absent && changes["id"].text() != object.id) {
        throw Error("an id cannot be changed: delete the object and create it again");
    }
    // What the fields leave out is carried over.
    Record changed;
    changed.source = object.source;
    if constexpr (std::is_base_of_v<LevelObject, Record>) changed.level = object.level;
    if constexpr (std::is_same_v<Record, Wall>) changed.openings = object.openings;
    if constexpr (std::is_same_v<Record, Item>) {
        if (changes["mesh"].type() == JsonType::absent) changed.mesh = object.mesh;
    }
    MadeIds twins;
    read_strictly(service, merged_fields(service.scratch, object, changes), changed, twins);
    object = std::move(changed);
}

}  // namespace

void read_new_object(QueryService& service, JsonValue written, AnyObject& object) {
    MadeIds twins;
    std::visit([&](auto& record) { read_strictly(service, written, record, twins); }, object);
}

std::string read_new_opening(QueryService& service, JsonValue written, Wall& wall) {
    MadeIds twins;
    read_strictly(service, written, wall.openings.emplace_back(), twins, wall.id);
    return wall.openings.back().id;
}

void read_tried_item(QueryService& service, Fields& request, Item& item) {
    MadeIds twins;
    item.id = unused_id(service.world, twins, "candidate");
    service.objects.read_mesh(request, item);
    if (!service.objects.take_mesh_requests().empty())
        item.mesh = load_requested_mesh(service, item.mesh->path);
}

void apply_changes(QueryService& service, JsonValue changes, AnyObject& object) {
    std::visit([&](auto& record) { change_record(service, changes, record); }, object);
}

void apply_changes(QueryService& service, JsonValue changes, Opening& opening) {
    change_record(service, changes, opening);
}

}  // namespace plumb
