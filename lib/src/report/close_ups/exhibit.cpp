#include "report/close_ups/exhibit.hpp"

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

bool is_a_subject(const Exhibit& exhibit, const Ref& ref) {
    return std::find(exhibit.subjects.begin(), exhibit.subjects.end(), ref) != exhibit.subjects.end();
}

Bounds bounds_of_things(const WorldState& world, std::span<const Ref> things) {
    Bounds bounds;
    for (const Ref& thing : things) bounds = merged(bounds, tight_bounds(visible_solid(world, thing)));
    return bounds;
}

/// Leaves the first subject the only one.
void set_the_rest_apart(Exhibit& exhibit) {
    exhibit.others.assign(exhibit.subjects.begin() + 1, exhibit.subjects.end());
    exhibit.subjects.resize(1);
}

void add_below(const WorldState& world, const std::string& id, Exhibit& exhibit) {
    if (const std::optional<Ref> ref = find_ref(world, id)) exhibit.others.push_back(*ref);
    exhibit.is_ground_the_other = exhibit.others.empty() && id == ground_id;
}

/// What the subjects are in or under: of the things over their middle, the one that `move` stands them on,
/// or without a move the first that is wider than they are.
void add_cover(const WorldState& world, const std::optional<Vec3>& move, Exhibit& exhibit) {
    const Bounds own = bounds_of_things(world, exhibit.subjects);
    const Ray up{middle_of(own), {0, 1, 0}};
    const double surface = move ? move->y - size_of(own).y / 2 : 0;
    double least =
        move && exhibit.ground > own.min.y ? std::abs(*exhibit.ground - own.min.y - move->y) : infinity;
    walk_things(world, infinity, RayEntry(up), [&](const Ref& ref) {
        const Solid solid = solid_of(world, ref);
        if (is_a_subject(exhibit, ref) ||
            (!move && glm::length(in_plan(size_of(solid.bounds))) <= glm::length(in_plan(size_of(own)))))
            return;
        for (const Crossing& crossing : all_crossings(solid, up)) {
            if (std::abs(crossing.distance - surface) >= least) continue;
            least = std::abs(crossing.distance - surface);
            exhibit.others = {ref};
        }
    });
    exhibit.is_ground_the_other = exhibit.others.empty() && exhibit.ground > own.min.y;
    exhibit.intrusion = Intrusion::subject_in_other;
}

/// A ruler to the nearest thing that has not strayed with it.
void add_way_back(const WorldState& world, double distance, Exhibit& exhibit) {
    const Bounds own = bounds_of_things(world, exhibit.subjects);
    const auto nearest_in = [&](const Bounds& box) { return glm::clamp(exhibit.point, box.min, box.max); };
    const auto reach_of = [&](const Bounds& box) { return glm::distance(exhibit.point, nearest_in(box)); };
    double least = infinity;
    walk_things(world, least, reach_of, [&](const Ref& ref) {
        const Bounds box = solid_of(world, ref).bounds;
        const double reach = reach_of(box);
        if (reach >= least || reach < distance / 2 || meet(box, own)) return;
        least = reach;
        exhibit.others = {ref};
        exhibit.ruler = {exhibit.point, nearest_in(box), spoken_length(distance) + " from the scenery"};
    });
}

void add_tipping(const WorldState& world, const CheckSettings& settings, Exhibit& exhibit) {
    const Ref& item = exhibit.subjects[0];
    const std::optional<Support> support = find_support(
        world, item, {BelowMethod::box, infinity, settings.distances.tolerance}, anything_counts);
    if (support) add_below(world, id_of(world, *support), exhibit);
    const Vec3 centre = centre_of_mass(solid_of(world, item));
    const double drop = std::max(centre.y - exhibit.point.y, tolerances::harmless_drop);
    exhibit.ruler = {centre, exhibit.point - Vec3(0, drop, 0), "nothing under its middle"};
}

/// The subjects, their space, where they should go, and others of about that size. Of a vast subject it is
/// only the part at the fault.
Bounds focus_of(const WorldState& world, const Finding& finding, const Exhibit& exhibit) {
    // Metres across.
    constexpr double vast = 16;
    Bounds own = bounds_of_things(world, exhibit.subjects);
    const bool is_cropped = exhibit.intrusion != Intrusion::none &&
                            largest(size_of(own)) > std::max(vast, 8 * finding.penetration.value_or(0));
    if (is_cropped) own = common_part(own, grown(Bounds{exhibit.point, exhibit.point}, vast / 4));
    extend(own, exhibit.point);
    // The walls of a room may run on far beyond it.
    if (finding.rule == Rule::sealed_room && !exhibit.space.empty()) own = {exhibit.point, exhibit.point};
    Bounds focus = own;
    for (const Prism& prism : exhibit.space) {
        if (!exhibit.space_name.empty()) focus = merged(focus, bounds_of(prism));
    }
    const Vec3 move = finding.move.value_or(Vec3(0));
    if (!is_cropped || glm::length(move) < vast) focus = merged(focus, moved(own, move));
    if (exhibit.ruler) {
        extend(focus, exhibit.ruler->from);
        extend(focus, exhibit.ruler->to);
    }
    const Bounds others = bounds_of_things(world, exhibit.others);
    const double size = largest(size_of(focus));
    return largest(size_of(others)) < std::min(2.5 * size, size + 3) ? merged(focus, others) : focus;
}

/// Objects of unknown shape have no solid, but some say where they may be.
std::optional<Exhibit> exhibit_of_unchecked(const WorldState& world, const Finding& finding) {
    Exhibit exhibit{.space_name = "Where it may be"};
    for (const Unchecked& object : authored(world).unchecked) {
        const Bounds box = extent_of(world, object);
        if (!std::isfinite(largest(size_of(box))) ||
            !std::binary_search(finding.ids.begin(), finding.ids.end(), object.id))
            continue;
        exhibit.space.push_back(
            {turned_rectangle(in_plan(middle_of(box)), {1, 0}, in_plan(size_of(box)) / 2.0),
             {box.min.y, box.max.y}});
        exhibit.focus = merged(exhibit.focus, box);
    }
    if (exhibit.space.empty()) return std::nullopt;
    exhibit.point = middle_of(exhibit.focus);
    return exhibit;
}

}  // namespace

std::optional<Exhibit> Exhibits::of(const Finding& finding) {
    if (finding.rule == Rule::unchecked) return exhibit_of_unchecked(world_, finding);
    Exhibit exhibit;
    const auto add_subject = [&](const std::string& id) {
        const std::optional<Ref> ref = find_ref(world_, id);
        const bool is_a_whole_grid = ref && role_of(world_, ref->body) == Role::grid && !parse_block_id(id);
        if (ref && !is_a_whole_grid && !is_empty(visible_solid(world_, *ref).bounds))
            exhibit.subjects.push_back(*ref);
    };
    add_subject(finding.subject);
    if (exhibit.subjects.empty()) return std::nullopt;
    for (const std::string& id : marked_ids(finding)) {
        if (id != finding.subject) add_subject(id);
    }
    const Ref first = exhibit.subjects[0];
    exhibit.point = finding.point.value_or(middle_of(visible_solid(world_, first).bounds));
    const bool has_no_ground = authored(world_).is_ground_guessed &&
                               settings_.profile.value_or(authored(world_).profile) == Profile::game;
    if (!has_no_ground) exhibit.ground = ground_under(world_, first.body);
    explain(finding, exhibit);
    std::erase_if(exhibit.others,
                  [&](const Ref& ref) { return is_empty(visible_solid(world_, ref).bounds); });
    exhibit.focus = focus_of(world_, finding, exhibit);
    return exhibit;
}

void Exhibits::explain(const Finding& finding, Exhibit& exhibit) {
    const BodyId subject = exhibit.subjects[0].body;
    const bool must_rise = finding.move && finding.move->y > 0;
    switch (finding.rule) {
        case Rule::collision:
        case Rule::graze:
        case Rule::wall_overlap:
            exhibit.intrusion = Intrusion::subject_in_other;
            return set_the_rest_apart(exhibit);
        case Rule::duplicate:
            return set_the_rest_apart(exhibit);
        case Rule::floating:
        case Rule::hanging:
        case Rule::buried:
        case Rule::stray:
            if (must_rise || finding.rule == Rule::buried) return add_cover(world_, finding.move, exhibit);
            if (finding.below) return add_below(world_, *finding.below, exhibit);
            if (finding.distance) return add_way_back(world_, *finding.distance, exhibit);
            exhibit.ruler = {
                exhibit.point,
                exhibit.point - Vec3(0, largest(size_of(solid_of(world_, exhibit.subjects[0]).bounds)), 0),
                "nothing below"};
            return;
        case Rule::unstable:
            return add_tipping(world_, settings_, exhibit);
        case Rule::wall_fit:
        case Rule::ceiling_fit:
            return add_host(world_, exhibit);
        case Rule::door_blocked:
            set_the_rest_apart(exhibit);
            for (const Ref& door : exhibit.others) {
                exhibit.space.push_back(way_through(
                    world_, door.body, patch_of(opening_of(world_, door.body)), tolerances::door_space));
            }
            exhibit.space_name = "The space that the door needs";
            exhibit.intrusion = Intrusion::subject_in_space;
            return;
        case Rule::opening_blocked:
            set_the_rest_apart(exhibit);
            exhibit.space = {way_through(world_, subject, clear_patch(opening_of(world_, subject)),
                                         tolerances::in_front_of_an_opening)};
            exhibit.space_name = "The way through";
            exhibit.intrusion = Intrusion::other_in_space;
            return;
        case Rule::clearance:
            set_the_rest_apart(exhibit);
            if (!exhibit.others.empty())
                add_clearance(world_, finding, settings_.clearance.value_or(0), exhibit);
            return;
        case Rule::headroom:
            set_the_rest_apart(exhibit);
            add_space_over_treads(solid_of(world_, {subject}), settings_.headroom, exhibit);
            exhibit.intrusion = Intrusion::other_in_space;
            exhibit.ruler = {exhibit.point, exhibit.point + Vec3(0, finding.distance.value_or(0), 0),
                             "only " + spoken_length(finding.distance.value_or(0))};
            return;
        case Rule::door_drop:
            if (finding.below) add_below(world_, *finding.below, exhibit);
            return add_missing_landing(world_, finding, exhibit);
        case Rule::sealed_room:
            return add_room(exhibit);
        case Rule::data:
        case Rule::unchecked:
        case Rule::truncated:
            return;
    }
}

void Exhibits::add_room(Exhibit& exhibit) {
    if (!rooms_) rooms_.emplace(world_, std::vector<bool>(authored(world_).levels.size(), true));
    const BodyId wall = exhibit.subjects[0].body;
    const std::optional<std::size_t> room = rooms_->room_at(level_of(world_, wall), in_plan(exhibit.point));
    if (!room) return;
    const Bounds box = body_bounds(world_, wall);
    add_area(rooms_->all()[*room].outline, {box.min.y, box.max.y}, exhibit);
    exhibit.space_name = "The room";
    exhibit.ruler = {exhibit.point, exhibit.point, "no way in"};
}

}  // namespace plumb
