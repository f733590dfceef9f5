#include <fmt/format.h>

#include <array>

#include "base/output.hpp"
#include "commands/query/objects.hpp"

namespace plumb::ops {
namespace {

/// The item that a request asks about, and what it may pass through.
struct Candidate {
    Item item;
    PlacementOptions options;
    std::string_view level;
    bool wants_findings = true;
};

Candidate read_candidate(QueryService& service, Fields& request) {
    Candidate candidate{.options = {.distances = service.options.settings.distances,
                                    .allow = service.options.settings.allow}};
    read_tried_item(service, request, candidate.item);
    if (candidate.item.mesh) {
        request.read("dimensions", candidate.item.dimensions);
        request.read("scale", candidate.item.scale);
        request.read("meshUp", candidate.item.mesh_up);
    } else {
        candidate.item.dimensions = request.required<Vec3>("dimensions");
    }
    request.read("findings", candidate.wants_findings);
    request.read("rotation", candidate.item.rotation);
    request.read("ignoreIds", candidate.options.ignore_ids);
    request.read("level", candidate.level);
    return candidate;
}

/// Puts the candidate on the level of its parent, which must be a `Host`.
template <class Host>
void join_host(const World& world, std::string_view noun, Candidate& candidate) {
    Item& item = candidate.item;
    const std::optional<AnyObject> host = world.find(item.parent);
    if (!host || !std::holds_alternative<Host>(*host)) {
        throw Error(fmt::format("there is no {} called {}", noun, in_quotes(item.parent)));
    }
    item.level = std::get<Host>(*host).level;
    if (!candidate.level.empty() && world.level_index(candidate.level) != item.level) {
        throw Error(fmt::format("{} is not on level {}", in_quotes(item.parent), in_quotes(candidate.level)));
    }
}

Placement answer_placement(const QueryService& service, Candidate& candidate, JsonWriter& answer) {
    Placement placement = service.world.can_place(candidate.item, candidate.options);
    answer.key("valid").boolean(placement.valid).key("conflictIds").strings(placement.conflict_ids);
    if (!placement.valid) answer.key("reason").string(placement.reason);
    candidate.item.position.y = placement.adjusted_y;
    if (candidate.wants_findings)
        write_findings(service,
                       check_placement(service.world, candidate.item, candidate.options.ignore_ids,
                                       service.options.settings),
                       answer);
    return placement;
}

SlabElevation slab_under_wall(const World& world, Fields& request, std::string_view level) {
    Wall wall;
    request.require("start", wall.start);
    request.require("end", wall.end);
    request.read("thickness", wall.thickness);
    request.read("curveOffset", wall.curve_offset);
    request.finish();
    wall.level = world.level_index(level);
    return world.slab_under(wall);
}

SlabElevation slab_under_position(const World& world, Fields& request, std::string_view level) {
    Item item;
    request.require("position", item.position);
    request.read("dimensions", item.dimensions);
    request.read("rotation", item.rotation);
    request.finish();
    item.level = world.level_index(level);
    return item.dimensions ? world.slab_under(item)
                           : world.slab_under(item.level, {item.position.x, item.position.z});
}

}  // namespace

void slab_elevation(QueryService& service, Fields& request, JsonWriter& answer) {
    const auto level = request.get<std::string_view>("level", {});
    const SlabElevation found = request.object()["start"]
                                    ? slab_under_wall(service.world, request, level)
                                    : slab_under_position(service.world, request, level);
    answer.key("elevation").figure(found.elevation).key("slab");
    found.slab ? answer.string(*found.slab) : answer.null();
}

void can_place_on_floor(QueryService& service, Fields& request, JsonWriter& answer) {
    Candidate candidate = read_candidate(service, request);
    request.require("position", candidate.item.position);
    request.finish();
    candidate.item.level = service.world.level_index(candidate.level);
    const Placement placement = answer_placement(service, candidate, answer);
    answer.key("elevation").figure(placement.elevation);
}

void can_place_on_wall(QueryService& service, Fields& request, JsonWriter& answer) {
    const std::array attachments{name_of(Attachment::wall), name_of(Attachment::wall_side)};
    Candidate candidate = read_candidate(service, request);
    Item& item = candidate.item;
    request.require("wall", item.parent);
    request.require("x", item.position.x);
    request.require("y", item.position.y);
    item.attach_to = request.choice("attachTo", attachments) == 1 ? Attachment::wall_side : Attachment::wall;
    request.read("side", item.side);
    request.finish();
    join_host<Wall>(service.world, "wall", candidate);
    const Placement placement = answer_placement(service, candidate, answer);
    answer.key("adjustedY").figure(placement.adjusted_y).key("wasAdjusted").boolean(placement.was_adjusted);
}

void can_place_on_ceiling(QueryService& service, Fields& request, JsonWriter& answer) {
    Candidate candidate = read_candidate(service, request);
    candidate.item.attach_to = Attachment::ceiling;
    request.require("ceiling", candidate.item.parent);
    request.require("position", candidate.item.position);
    request.finish();
    join_host<Ceiling>(service.world, "ceiling", candidate);
    answer_placement(service, candidate, answer);
}

}  // namespace plumb::ops
