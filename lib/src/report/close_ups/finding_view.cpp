#include "report/close_ups/finding_view.hpp"

#include "base/words.hpp"
#include "report/close_ups/spaces.hpp"
#include "report/pictures/pictures.hpp"
#include "scene/names.hpp"
#include "solids/ray_crossings.hpp"
#include "solids/surface.hpp"
#include "world/queries/building.hpp"
#include "world/queries/drawing.hpp"
#include "world/queries/nearby.hpp"
#include "world/queries/objects.hpp"
#include "world/queries/support.hpp"

namespace plumb {
namespace {

bool is_a_subject(const FindingView& view, const Ref& ref) {
    return std::find(view.subjects.begin(), view.subjects.end(), ref) != view.subjects.end();
}

Bounds bounds_of_things(const WorldState& world, std::span<const Ref> things) {
    Bounds bounds;
    for (const Ref& thing : things) bounds = merged(bounds, tight_bounds(visible_solid(world, thing)));
    return bounds;
}

/// Leaves the first subject the only one.
void set_the_rest_apart(FindingView& view) {
    view.others.assign(view.subjects.begin() + 1, view.subjects.end());
    view.subjects.resize(1);
}

void add_below(const WorldState& world, const std::string& id, FindingView& view) {
    if (const std::optional<Ref> ref = find_ref(world, id)) view.others.push_back(*ref);
    view.is_ground_the_other = view.others.empty() && id == ground_id;
}

/// What the subjects are in or under: of the things over their middle, the one that `move` stands them on,
/// or without a move the first that is wider than they are.
void add_cover(const WorldState& world, const std::optional<Vec3>& move, FindingView& view) {
    const Bounds own = bounds_of_things(world, view.subjects);
    const Ray up{middle_of(own), {0, 1, 0}};
    const double surface = move ? move->y - size_of(own).y / 2 : 0;
    double least = move && view.ground > own.min.y ? std::abs(*view.ground - own.min.y - move->y) : infinity;
    walk_things(world, infinity, RayEntry(up), [&](const Ref& ref) {
        const Solid solid = solid_of(world, ref);
        if (is_a_subject(view, ref) ||
            (!move && glm::length(in_plan(size_of(solid.bounds))) <= glm::length(in_plan(size_of(own)))))
            return;
        for (const Crossing& crossing : all_crossings(solid, up)) {
            if (std::abs(crossing.distance - surface) >= least) continue;
            least = std::abs(crossing.distance - surface);
            view.others = {ref};
        }
    });
    view.is_ground_the_other = view.others.empty() && view.ground > own.min.y;
    view.intrusion = Intrusion::subject_in_other;
}

/// A ruler to the nearest thing that has not strayed with it.
void add_way_back(const WorldState& world, double distance, FindingView& view) {
    const Bounds own = bounds_of_things(world, view.subjects);
    const auto nearest_in = [&](const Bounds& box) { return glm::clamp(view.point, box.min, box.max); };
    const auto reach_of = [&](const Bounds& box) { return glm::distance(view.point, nearest_in(box)); };
    double least = infinity;
    walk_things(world, least, reach_of, [&](const Ref& ref) {
        const Bounds box = solid_of(world, ref).bounds;
        const double reach = reach_of(box);
        if (reach >= least || reach < distance / 2 || meet(box, own)) return;
        least = reach;
        view.others = {ref};
        view.ruler = {view.point, nearest_in(box), spoken_length(distance) + " from the scenery"};
    });
}

void add_tipping(const WorldState& world, const CheckSettings& settings, FindingView& view) {
    const Ref& item = view.subjects[0];
    const std::optional<Support> support = find_support(
        world, item, {BelowMethod::box, infinity, settings.distances.tolerance}, anything_counts);
    if (support) add_below(world, id_of(world, *support), view);
    const Vec3 centre = centre_of_mass(solid_of(world, item));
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
    // The walls of a room may run on far beyond it.
    if (finding.rule == Rule::sealed_room && !view.space.empty()) own = {view.point, view.point};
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
        view.space.push_back({rotated_rectangle(in_plan(middle_of(box)), {1, 0}, in_plan(size_of(box)) / 2.0),
                              {box.min.y, box.max.y}});
        view.focus = merged(view.focus, box);
    }
    if (view.space.empty()) return std::nullopt;
    view.point = middle_of(view.focus);
    return view;
}

}  // namespace

std::optional<FindingView> FindingViews::of(const Finding& finding) {
    if (finding.rule == Rule::unchecked) return view_of_unchecked(world_, finding);
    FindingView view;
    const auto add_subject = [&](const std::string& id) {
        const std::optional<Ref> ref = find_ref(world_, id);
        const bool is_a_whole_grid = ref && role_of(world_, ref->body) == Role::grid && !parse_block_id(id);
        if (ref && !is_a_whole_grid && !is_empty(visible_solid(world_, *ref).bounds))
            view.subjects.push_back(*ref);
    };
    add_subject(finding.subject);
    if (view.subjects.empty()) return std::nullopt;
    for (const std::string& id : marked_ids(finding)) {
        if (id != finding.subject) add_subject(id);
    }
    const Ref first = view.subjects[0];
    view.point = finding.point.value_or(middle_of(visible_solid(world_, first).bounds));
    const bool has_no_ground = authored(world_).is_ground_guessed &&
                               settings_.profile.value_or(authored(world_).profile) == Profile::game;
    if (!has_no_ground) view.ground = ground_under(world_, first.body);
    explain(finding, view);
    std::erase_if(view.others, [&](const Ref& ref) { return is_empty(visible_solid(world_, ref).bounds); });
    view.focus = focus_of(world_, finding, view);
    return view;
}

void FindingViews::explain(const Finding& finding, FindingView& view) {
    const BodyId subject = view.subjects[0].body;
    const bool must_rise = finding.move && finding.move->y > 0;
    switch (finding.rule) {
        case Rule::collision:
        case Rule::graze:
        case Rule::wall_overlap:
            view.intrusion = Intrusion::subject_in_other;
            return set_the_rest_apart(view);
        case Rule::duplicate:
            return set_the_rest_apart(view);
        case Rule::floating:
        case Rule::hanging:
        case Rule::buried:
        case Rule::stray:
            if (must_rise || finding.rule == Rule::buried) return add_cover(world_, finding.move, view);
            if (finding.below) return add_below(world_, *finding.below, view);
            if (finding.distance) return add_way_back(world_, *finding.distance, view);
            view.ruler = {
                view.point,
                view.point - Vec3(0, largest(size_of(solid_of(world_, view.subjects[0]).bounds)), 0),
                "nothing below"};
            return;
        case Rule::unstable:
            return add_tipping(world_, settings_, view);
        case Rule::wall_fit:
        case Rule::ceiling_fit:
            return add_host(world_, view);
        case Rule::door_blocked:
            set_the_rest_apart(view);
            for (const Ref& door : view.others) {
                view.space.push_back(way_through(world_, door.body, patch_of(opening_of(world_, door.body)),
                                                 tolerances::door_space));
            }
            view.space_name = "The space that the door needs";
            view.intrusion = Intrusion::subject_in_space;
            return;
        case Rule::opening_blocked:
            set_the_rest_apart(view);
            view.space = {way_through(world_, subject, clear_patch(opening_of(world_, subject)),
                                      tolerances::in_front_of_an_opening)};
            view.space_name = "The way through";
            view.intrusion = Intrusion::other_in_space;
            return;
        case Rule::clearance:
            set_the_rest_apart(view);
            if (!view.others.empty()) add_clearance(world_, finding, settings_.clearance.value_or(0), view);
            return;
        case Rule::headroom:
            set_the_rest_apart(view);
            add_space_over_treads(solid_of(world_, {subject}), settings_.headroom, view);
            view.intrusion = Intrusion::other_in_space;
            view.ruler = {view.point, view.point + Vec3(0, finding.distance.value_or(0), 0),
                          "only " + spoken_length(finding.distance.value_or(0))};
            return;
        case Rule::door_drop:
            if (finding.below) add_below(world_, *finding.below, view);
            return add_missing_landing(world_, finding, view);
        case Rule::sealed_room:
            return add_room(view);
        case Rule::data:
        case Rule::unchecked:
        case Rule::truncated:
            return;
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
