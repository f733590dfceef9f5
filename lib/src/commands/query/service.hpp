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
struct QueryService {
    QueryService(World& served, QueryOptions chosen)
        : world(served), options(std::move(chosen)), objects(options.scene_path) {}

    World& world;
    QueryOptions options;
    std::function<void(const Scene&, const std::string&)> save = save_scene;
    ObjectReader objects;
    JsonDocument scratch;
    std::shared_ptr<MeshCache> meshes;  ///< Null until an edit names a mesh file.
};

/// The public `serve_queries`, from any input.
double serve_queries(QueryService& service, TextInput& input, std::ostream& out);

/// The fields of a request that say which objects it sees.
Filter read_filter(Fields& request);

/// The members `findings` and, if it is so, `truncated`.
void write_findings(const QueryService& service, const CheckResult& result, JsonWriter& answer);

/// One function for each op. It reads all its fields and calls `request.finish()` before it acts, and then
/// writes the members of its answer. It throws `Error` to refuse.
namespace ops {

void raycast(QueryService& service, Fields& request, JsonWriter& answer);
void nearest(QueryService& service, Fields& request, JsonWriter& answer);
void objects(QueryService& service, Fields& request, JsonWriter& answer);
void overlap(QueryService& service, Fields& request, JsonWriter& answer);
void below(QueryService& service, Fields& request, JsonWriter& answer);
void check(QueryService& service, Fields& request, JsonWriter& answer);
void elevations(QueryService& service, Fields& request, JsonWriter& answer);

void slab_elevation(QueryService& service, Fields& request, JsonWriter& answer);
void can_place_on_floor(QueryService& service, Fields& request, JsonWriter& answer);
void can_place_on_wall(QueryService& service, Fields& request, JsonWriter& answer);
void can_place_on_ceiling(QueryService& service, Fields& request, JsonWriter& answer);

void create(QueryService& service, Fields& request, JsonWriter& answer);
void update(QueryService& service, Fields& request, JsonWriter& answer);
void remove(QueryService& service, Fields& request, JsonWriter& answer);
void set_block(QueryService& service, Fields& request, JsonWriter& answer);
void save(QueryService& service, Fields& request, JsonWriter& answer);

}  // namespace ops
}  // namespace plumb
