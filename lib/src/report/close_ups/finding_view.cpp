#include "report/close_ups/finding_view.hpp"

#include "base/words.hpp"
#include "report/close_ups/spaces.hpp"
#include "report/pictures/pictures.hpp"
#include "scene/names.hpp"
#include "world/queries/building.hpp"
#include "world/queries/drawing.hpp"
#include "world/queries/objects.hpp"

namespace plumb {
namespace {

/// What `id` names, if it has a shape to show. A mesh and its collider may share an id.
std::optional<Ref> shape_called(const WorldState& world, const std::string& id, Purpose preferred) {
    if (id.empty()) return std::nullopt;
    std::optional<Ref> ref = find_ref(world, id, preferred);
    if (!ref) ref = find_ref(world, id, preferred == Purpose::drawn ? Purpose::collider : Purpose::drawn);
    if (!ref) return std::nullopt;
    const bool is_a_whole_grid = role_of(world, ref->body) == Role::grid && !parse_block_id(id);
    return is_a_whole_grid || is_empty(visible_solid(world, *ref).bounds) ? std::nullopt : ref;
}

Bounds bounds_of_things(const WorldState& world, std::span<const Ref> things) {
    Bounds bounds;
    for (const Ref& thing : things) bounds = merged(bounds, tight_bounds(visible_solid(world, thing)));
    return bounds;
}

/// The subject with all that moves with it or, without a move, with the rest of its group; and the other.
void add_objects(const WorldState& world, const Finding& finding, FindingView& view) {
    const Purpose own = finding.rule == Rule::collider_mismatch ? Purpose::collider : Purpose::drawn;
    const auto add = [&](const std::string& id) {
        const std::optional<Ref> ref = shape_called(world, id, own);
        if (ref && (own == Purpose::drawn || role_of(world, ref->body) == Role::collider))
            view.subjects.push_back(*ref);
    };
    add(finding.subject);
    for (const std::string& id : marked_ids(finding.moved.empty() ? finding.ids : finding.moved)) {
        if (id != finding.subject && id != finding.other) add(id);
    }
    const bool is_a_collider =
        finding.rule == Rule::spawn || (own == Purpose::drawn && finding.other == finding.subject);
    const std::optional<Ref> other =
        shape_called(world, finding.other, is_a_collider ? Purpose::collider : Purpose::drawn);
    if (other && (view.subjects.empty() || *other != view.subjects[0])) view.others = {*other};
    view.is_ground_the_other = !other && finding.other == ground_id;
}

void add_box(const Bounds& box, FindingView& view) {
    view.space.push_back({rotated_rectangle(in_plan(middle_of(box)), {1, 0}, in_plan(size_of(box)) / 2.0),
                          {box.min.y, box.max.y}});
}

std::string_view name_of_region(Rule rule) {
    switch (rule) {
        case Rule::missing_collider:
            return "Where a collider is missing";
        case Rule::spawn:
            return "The player at its start";
        case Rule::leak:
            return "Where the player falls out";
        case Rule::z_fighting:
            return "The faces that flicker";
        default:
            return "Where the fault is";
    }
}

/// The finding's region as a box. If it has none, and nothing else to show, a small one round its point.
void add_region(const Finding& finding, FindingView& view) {
    // Metres. The first gives a flat region a body.
    constexpr double skin = 0.005;
    constexpr double round_a_point = 0.25;
    if (!finding.region && !view.subjects.empty()) return;
    add_box(
        finding.region ? grown(*finding.region, skin) : grown(Bounds{view.point, view.point}, round_a_point),
        view);
    view.space_name = name_of_region(finding.rule);
    if (finding.rule == Rule::leak || (finding.rule == Rule::spawn && finding.other.empty()))
        view.ruler = {
            view.point,
            view.point - Vec3(0, size_of(finding.region.value_or(Bounds{view.point, view.point})).y, 0),
            "nothing below"};
}

/// For what floats, hangs, is buried or has strayed.
void explain_height(const WorldState& world, const Finding& finding, FindingView& view) {
    if (finding.rule == Rule::buried || (finding.move && finding.move->y > 0)) {
        if (!view.others.empty() || view.is_ground_the_other) view.intrusion = Intrusion::subject_in_other;
    } else if (finding.distance && !view.others.empty()) {
        const Bounds box = visible_solid(world, view.others[0]).bounds;
        view.ruler = {view.point, glm::clamp(view.point, box.min, box.max),
                      spoken_length(*finding.distance) + " from the scenery"};
    } else if (!finding.below && !finding.distance) {
        const double size = largest(size_of(visible_solid(world, view.subjects[0]).bounds));
        view.ruler = {view.point, view.point - Vec3(0, size, 0), "nothing below"};
    }
}

void add_plumb_line(const WorldState& world, FindingView& view) {
    const Vec3 centre =
        at_height(in_plan(view.point), middle_of(visible_solid(world, view.subjects[0]).bounds).y);
    const double drop = std::max(centre.y - view.point.y, tolerances::harmless_drop);
    view.ruler = {centre, view.point - Vec3(0, drop, 0), "nothing under its middle"};
}

/// The subjects, their space, where they should go, and others of about that size. Of a vast subject it is
/// only the part at the fault.
Bounds focus_of(const WorldState& world, const Finding& finding, const FindingView& view) {
    // Metres across.
    constexpr double vast = 16;
    Bounds own = bounds_of_things(world, view.subjects);
    const bool is_cropped = view.intrusion != Intrusion::none &&
                            largest(size_of(own)) > std::max(vast, 8 * finding.penetration.value_or(0));
    if (is_cropped) own = common_part(own, grown(Bounds{view.point, view.point}, vast / 4));
    extend(own, view.point);
    // The walls of a room, and what borders a leak or flickers, may run on far beyond the fault.
    const bool is_about_its_space = finding.rule == Rule::sealed_room || finding.rule == Rule::no_route ||
                                    finding.rule == Rule::leak || finding.rule == Rule::z_fighting;
    if (is_about_its_space && !view.space.empty()) own = {view.point, view.point};
    Bounds focus = own;
    for (const Prism& prism : view.space) {
        if (!view.space_name.empty()) focus = merged(focus, bounds_of(prism));
    }
    const Vec3 move = finding.move.value_or(Vec3(0));
    if (!is_cropped || glm::length(move) < vast) focus = merged(focus, moved(own, move));
    if (view.ruler) {
        extend(focus, view.ruler->from);
        extend(focus, view.ruler->to);
    }
    const Bounds others = bounds_of_things(world, view.others);
    const double size = largest(size_of(focus));
    return largest(size_of(others)) < std::min(2.5 * size, size + 3) ? merged(focus, others) : focus;
}

/// Objects of unknown shape have no solid, but some say where they may be.
std::optional<FindingView> view_of_unchecked(const WorldState& world, const Finding& finding) {
    FindingView view{.space_name = "Where it may be"};
    for (const Unchecked& object : authored(world).unchecked) {
        const Bounds box = extent_of(world, object);
        if (!std::isfinite(largest(size_of(box))) ||
            !std::binary_search(finding.ids.begin(), finding.ids.end(), object.id))
            continue;
        add_box(box, view);
        view.focus = merged(view.focus, box);
    }
    if (view.space.empty()) return std::nullopt;
    view.point = middle_of(view.focus);
    return view;
}

/// Where the unread ground may be, or else the whole level.
std::optional<FindingView> view_of_unjudged(const WorldState& world, const Finding& finding) {
    if (std::optional<FindingView> view = view_of_unchecked(world, finding)) return view;
    FindingView view{.space_name = "What could not be judged"};
    for (const BodyId item : bodies_with(world, Role::item))
        view.focus = merged(view.focus, body_bounds(world, item));
    if (is_empty(view.focus)) return std::nullopt;
    add_box(view.focus, view);
    view.point = middle_of(view.focus);
    return view;
}

}  // namespace

std::optional<FindingView> FindingViews::of(const Finding& finding) {
    if (finding.rule == Rule::unjudged) return view_of_unjudged(world_, finding);
    if (finding.rule == Rule::unchecked) return view_of_unchecked(world_, finding);
    FindingView view;
    add_objects(world_, finding, view);
    const std::optional<Vec3> point = point_of(finding);
    if (view.subjects.empty() && !point) return std::nullopt;
    view.point = point ? *point : middle_of(visible_solid(world_, view.subjects[0]).bounds);
    if (view.subjects.empty()) {
        add_region(finding, view);
    } else {
        const bool has_no_ground = authored(world_).is_ground_guessed &&
                                   settings_.profile.value_or(authored(world_).profile) == Profile::game;
        if (!has_no_ground) view.ground = ground_under(world_, view.subjects[0].body);
        explain(finding, view);
    }
    view.focus = focus_of(world_, finding, view);
    return view;
}

void FindingViews::explain(const Finding& finding, FindingView& view) {
    const BodyId subject = view.subjects[0].body;
    switch (finding.rule) {
        case Rule::collision:
        case Rule::graze:
        case Rule::wall_overlap:
            if (!view.others.empty()) view.intrusion = Intrusion::subject_in_other;
            return;
        case Rule::duplicate:
            view.others.insert(view.others.end(), view.subjects.begin() + 1, view.subjects.end());
            return view.subjects.resize(1);
        case Rule::floating:
        case Rule::hanging:
        case Rule::buried:
        case Rule::stray:
            return explain_height(world_, finding, view);
        case Rule::unstable:
            return add_plumb_line(world_, view);
        case Rule::wall_fit:
        case Rule::ceiling_fit:
            return add_host(world_, view);
        case Rule::door_blocked:
            for (const Ref& door : view.others) {
                view.space = door_sweep(world_, door.body);
                view.space.push_back(prism_of_box(door_space(world_, door.body, 0)));
            }
            view.space_name = "The space that the door needs";
            view.intrusion = Intrusion::subject_in_space;
            return;
        case Rule::opening_blocked:
            view.space = {way_through(world_, subject)};
            view.space_name = "The way through";
            view.intrusion = Intrusion::other_in_space;
            return;
        case Rule::clearance:
            if (!view.others.empty()) add_clearance(world_, finding, settings_.clearance.value_or(0), view);
            return;
        case Rule::headroom:
            add_space_over_treads(solid_of(world_, {subject}), settings_.headroom, view);
            view.intrusion = Intrusion::other_in_space;
            view.ruler = {view.point, view.point + Vec3(0, finding.distance.value_or(0), 0),
                          finding.distance > 0 ? "only " + spoken_length(*finding.distance)
                                               : "no headroom: it runs into this"};
            if (!view.others.empty()) add_short_hole(world_, view);
            return;
        case Rule::collider_mismatch:
            if (view.others.empty()) add_region(finding, view);
            return;
        case Rule::door_drop:
            return add_missing_landing(world_, finding, view);
        case Rule::sealed_room:
            return add_room(view);
        case Rule::no_route:
            return add_cut_off_floor(finding, view);
        default:
            return add_region(finding, view);
    }
}

void FindingViews::add_room(FindingView& view) {
    if (!rooms_) rooms_.emplace(world_, std::vector<bool>(authored(world_).levels.size(), true));
    const BodyId wall = view.subjects[0].body;
    const std::optional<std::size_t> room = rooms_->room_at(level_of(world_, wall), in_plan(view.point));
    if (!room) return;
    const Bounds box = body_bounds(world_, wall);
    add_area(rooms_->all()[*room].outline, {box.min.y, box.max.y}, view);
    view.space_name = "The room";
    view.ruler = {view.point, view.point, "no way in"};
}

}  // namespace plumb
