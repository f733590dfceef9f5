#include <fmt/core.h>

#include <array>

#include "commands/query/service.hpp"
#include "commands/rays/ray_answers.hpp"
#include "commands/rays/ray_checks.hpp"
#include "report/json_parts.hpp"
#include "report/paths.hpp"

namespace plumb::ops {
namespace {

Filter read_filter(Fields& request) {
    Filter filter;
    request.read("layers", filter.layers);
    request.read("excludeLayers", filter.exclude_layers);
    request.read("ignoreIds", filter.ignore_ids);
    return filter;
}

Ray read_ray_row(JsonValue row, const RayRange& range) {
    if (!row.is_array() || row.size() < 6 || row.size() > 7) {
        throw Error("expected [ox, oy, oz, dx, dy, dz] and perhaps a greatest distance, but found " +
                    row.describe());
    }
    std::array<double, 7> numbers{0, 0, 0, 0, 0, 0, infinity};
    std::size_t count = 0;
    try {
        for (const JsonValue cell : row) {
            if (cell || count < 6) read_value(cell, numbers[count++]);
        }
    } catch (const BadValue& error) {
        throw Error("each value " + error.cause());
    }
    return checked_ray({numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}, range,
                       numbers[6]);
}

std::vector<Ray> read_ray_rows(JsonValue rows, const RayRange& range) {
    std::vector<Ray> rays;
    try {
        for (const JsonValue row : rows) rays.push_back(read_ray_row(row, range));
    } catch (const Error& error) {
        throw Error(fmt::format("\"rays\"[{}]: {}", rays.size(), error.cause()));
    }
    return rays;
}

}  // namespace

void raycast(QueryService& service, Fields& request, JsonWriter& answer) {
    const JsonValue rows = request.take_list("rays");
    const auto origin = request.optional<Vec3>("origin");
    const auto direction = request.optional<Vec3>("direction");
    const RayRange range{request.get("minDistance", 0.0), request.get("maxDistance", infinity)};
    const bool all = request.get("all", false);
    const Filter filter = read_filter(request);
    const bool is_batch = static_cast<bool>(rows);
    if (origin.has_value() == is_batch || direction.has_value() == is_batch) {
        request.report(R"(give either "origin" and "direction", or "rays")");
    }
    request.finish();
    check_ray_range(range);

    const std::vector<Ray> rays =
        is_batch ? read_ray_rows(rows, range) : std::vector{checked_ray(*origin, *direction, range)};
    const RayAnswers hits(service.world, rays, filter, all);
    if (!is_batch) return hits.write_members(answer, 0);
    answer.key("results").begin_array();
    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
        hits.write_members(answer.begin_object(), ray);
        answer.end_object();
    }
    answer.end_array();
}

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
    request.read("gap", options.distances.gap);
    request.finish();
    if (options.max_distance < 0 || options.distances.gap < 0) throw Error("a distance cannot be negative");
    write_below_members(answer, service.world.below(id, options));
}

void check(QueryService& service, Fields& request, JsonWriter& answer) {
    request.finish();
    const CheckResult result = plumb::check(service.world, service.options.settings);
    const std::string key = scene_key(service.options.scene_path, service.options.settings_path);
    answer.key("findings").begin_array();
    for (const Finding& finding : result.findings) write_finding(answer, finding, key);
    answer.end_array();
    if (result.truncated) answer.key("truncated").boolean(true);
}

void elevations(QueryService& service, Fields& request, JsonWriter& answer) {
    request.finish();
    write_elevations_members(answer, service.world.elevations());
}

}  // namespace plumb::ops
