#include <array>

#include "commands/query/service.hpp"
#include "report/json_parts.hpp"
#include "report/listings.hpp"
#include "report/paths.hpp"

namespace plumb {

Filter read_filter(Fields& request) {
    Filter filter;
    request.read("layers", filter.layers);
    request.read("excludeLayers", filter.exclude_layers);
    request.read("ignoreIds", filter.ignore_ids);
    request.read("colliders", filter.colliders);
    return filter;
}

void write_findings(const QueryService& service, const CheckResult& result, JsonWriter& answer) {
    const std::string key = result.findings.empty()
                                ? std::string()
                                : scene_key(service.options.scene_path, service.options.settings_path);
    answer.key("findings").begin_array();
    for (const Finding& finding : result.findings) write_finding(answer, finding, key);
    answer.end_array();
    if (result.truncated) answer.key("truncated").boolean(true);
}

namespace ops {

void overlap(QueryService& service, Fields& request, JsonWriter& answer) {
    const Bounds box{request.required<Vec3>("min"), request.required<Vec3>("max")};
    const Filter filter = read_filter(request);
    const bool with_faces = request.get("faces", false);
    request.finish();
    if (box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z) {
        throw Error(R"("min" must not be past "max" on any axis)");
    }

    const BoxContents contents = service.world.overlap(box, filter, with_faces);
    answer.key("ids").strings(contents.ids);
    if (!with_faces) return;
    answer.key("faces").begin_object();
    for (const auto& [id, faces] : contents.faces) {
        answer.key(id).begin_array();
        for (const std::uint32_t face : faces) answer.count(face);
        answer.end_array();
    }
    answer.end_object();
}

void below(QueryService& service, Fields& request, JsonWriter& answer) {
    const std::array methods{name_of(BelowMethod::box), name_of(BelowMethod::ray),
                             name_of(BelowMethod::sphere), name_of(BelowMethod::grid)};
    const auto id = request.required<std::string_view>("id");
    BelowOptions options{.filter = read_filter(request), .distances = service.options.settings.distances};
    if (const auto method = request.choice("method", methods))
        options.method = static_cast<BelowMethod>(*method);
    request.read("maxDistance", options.max_distance);
    if (request.read("gap", options.distances.gap)) options.distances.insist_on_gap = true;
    request.finish();
    if (options.max_distance < 0 || options.distances.gap < 0) throw Error("a distance cannot be negative");
    write_below_members(answer, service.world.below(id, options));
}

void check(QueryService& service, Fields& request, JsonWriter& answer) {
    std::vector<std::string> ids;
    const bool has_ids = request.read("ids", ids);
    request.finish();
    const CheckSettings& settings = service.options.settings;
    write_findings(
        service,
        has_ids ? check_objects(service.world, ids, settings) : plumb::check(service.world, settings),
        answer);
}

void objects(QueryService& service, Fields& request, JsonWriter& answer) {
    request.finish();
    answer.key("objects").begin_array();
    for (const SolidObject& object : solid_objects(service.world)) write_solid_object(answer, object);
    answer.end_array();
}

void elevations(QueryService& service, Fields& request, JsonWriter& answer) {
    request.finish();
    write_elevations_members(answer, service.world.elevations());
}

}  // namespace ops
}  // namespace plumb
