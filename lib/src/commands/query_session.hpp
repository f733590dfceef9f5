#pragma once

#include <functional>
#include <plumb/files.hpp>
#include <plumb/streams.hpp>
#include <string>

#include "base/json_writer.hpp"
#include "formats/json/document.hpp"
#include "formats/json/fields.hpp"
#include "formats/mesh_cache.hpp"
#include "formats/native/object_reader.hpp"

namespace plumb {

/// What lasts from one request to the next.
struct QuerySession {
    QuerySession(World& served, QueryOptions chosen)
        : world(served), options(std::move(chosen)), objects(options.scene_path) {}

    World& world;
    QueryOptions options;
    std::function<void(const Scene&, const std::string&)> save = save_scene;
    ObjectReader objects;
    JsonDocument scratch;
    std::shared_ptr<MeshCache> meshes;  ///< Null until an edit names a mesh file.
};

/// The public `serve_queries`, from any input.
double serve_queries(QuerySession& session, TextInput& input, std::ostream& out);

/// One function for each op. It reads all its fields and calls `request.finish()` before it acts, and then
/// writes the members of its answer. It throws `Error` to refuse.
namespace ops {

void raycast(QuerySession& session, Fields& request, JsonWriter& answer);
void overlap(QuerySession& session, Fields& request, JsonWriter& answer);
void below(QuerySession& session, Fields& request, JsonWriter& answer);
void check(QuerySession& session, Fields& request, JsonWriter& answer);
void elevations(QuerySession& session, Fields& request, JsonWriter& answer);

void slab_elevation(QuerySession& session, Fields& request, JsonWriter& answer);
void can_place_on_floor(QuerySession& session, Fields& request, JsonWriter& answer);
void can_place_on_wall(QuerySession& session, Fields& request, JsonWriter& answer);
void can_place_on_ceiling(QuerySession& session, Fields& request, JsonWriter& answer);

void create(QuerySession& session, Fields& request, JsonWriter& answer);
void update(QuerySession& session, Fields& request, JsonWriter& answer);
void remove(QuerySession& session, Fields& request, JsonWriter& answer);
void set_block(QuerySession& session, Fields& request, JsonWriter& answer);
void save(QuerySession& session, Fields& request, JsonWriter& answer);

}  // namespace ops
}  // namespace plumb
