#include "report/close_ups/exhibit.hpp"

#include <numbers>

#include "base/words.hpp"
#include "geometry/outline.hpp"
#include "report/pictures/pictures.hpp"
#include "scene/names.hpp"
#include "solids/surface.hpp"
#include "world/queries/building.hpp"
#include "world/queries/drawing.hpp"
#include "world/queries/host_fit.hpp"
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

/// What the subjects must rise through: the first thing over them that is wider than they are.
void add_cover(const WorldState& world, const Vec3& rise, Exhibit& exhibit) {
    const Bounds own = bounds_of_things(world, exhibit.subjects);
    const Vec3 start = at_height(in_plan(exhibit.point), std::min(exhibit.point.y, middle_of(own).y));
    const std::optional<Meeting> cover =
        first_in_line(world, start, 1, rise.y + size_of(own).y, [&](const Ref& ref) {
            return glm::length(in_plan(size_of(body_bounds(world, ref.body)))) >
                       glm::length(in_plan(size_of(own))) &&
                   !is_a_subject(exhibit, ref);
        });
    if (cover) exhibit.others.push_back(cover->ref);
    exhibit.is_ground_the_other = !cover && exhibit.ground > own.min.y;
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

/// Over an opening's clear width and height, and `out` from each face of its wall.
Prism way_through(const WorldState& world, BodyId opening, const WallPatch& patch, double out) {
    const BodyId wall = parent_of(world, opening);
    const Frame frame = wall_frame(world, wall, (patch.along.low + patch.along.high) / 2);
    return {turned_rectangle(in_plan(frame.origin), in_plan(frame.axes[0]),
                             {patch.along.length() / 2, wall_of(world, wall).thickness / 2 + out}),
            {frame.origin.y + patch.up.low, frame.origin.y + patch.up.high}};
}

void add_missing_landing(const WorldState& world, const Finding& finding, Exhibit& exhibit) {
    // Metres of an endless drop that are drawn.
    constexpr double endless = 3;
    const Opening& door = opening_of(world, exhibit.subjects[0].body);
    const Frame frame = wall_frame(world, parent_of(world, exhibit.subjects[0].body), door.offset);
    const Vec3& foot = exhibit.point;
    exhibit.space = {
        {turned_rectangle(in_plan(foot), in_plan(frame.axes[0]), {door.width / 2, tolerances::first_step}),
         {foot.y, foot.y}}};
    exhibit.space_name = "Where a landing is needed";
    exhibit.ruler = {foot, foot - Vec3(0, finding.gap.value_or(endless), 0),
                     finding.gap ? spoken_length(*finding.gap) + " drop" : "nothing below"};
    if (finding.below) add_below(world, *finding.below, exhibit);
}

void add_space_over_treads(const Solid& stair, double headroom, Exhibit& exhibit) {
    const std::vector<Vec3> treads = treads_of(stair);
    for_facets_of(stair, [&](const Facet& facet) {
        const auto& [a, b, c] = facet.corners;
        const auto is_level_with = [&, height = a.y](const Vec3& tread) {
            return std::abs(tread.y - height) < tolerances::wall_joint;
        };
        if (facet.front.y > 0.99 && std::any_of(treads.begin(), treads.end(), is_level_with))
            exhibit.space.push_back(
                {{in_plan(a), in_plan(b), in_plan(c), in_plan(c)}, {a.y, a.y + headroom}});
    });
    exhibit.space_name = spoken_length(headroom) + " of headroom";
}

void add_area(const Ring& outline, const Interval& heights, Exhibit& exhibit) {
    for (const Quad& piece : convex_pieces(outline, {})) exhibit.space.push_back({piece, heights});
}

void add_clearance(const WorldState& world, const Finding& finding, double clearance, Exhibit& exhibit) {
    const Solid own = solid_of(world, exhibit.subjects[0]);
    const Solid other = solid_of(world, exhibit.others[0]);
    // Each step comes nearer to the narrowest place, and stays at one.
    Vec3 from = exhibit.point;
    Vec3 to = from;
    for (int step = 0; step < 4; ++step) {
        from = nearest_surface(own, to, Surfaces::drawn).value_or(SurfacePoint{0, from}).point;
        to = nearest_surface(other, from, Surfaces::drawn).value_or(SurfacePoint{0, to}).point;
    }
    exhibit.point = from;
    exhibit.ruler = {from, to, spoken_length(finding.distance.value_or(0)) + " apart"};
    // Only beside an upright box is the clearance a prism.
    if (other.is_mesh() || other.frame.axes[1].y < 1 - tolerances::rounding) return;
    constexpr int directions = 32;
    const Convex box(other.frame, other.half);
    Ring reach;
    for (const Vec3& corner : box.corners()) {
        for (int turn = 0; turn < directions; ++turn)
            reach.push_back(in_plan(corner) +
                            heading_of(2 * std::numbers::pi * turn / directions) * clearance);
    }
    const Interval heights{other.bounds.min.y, other.bounds.max.y};
    add_area(convex_hull(std::move(reach)),
             {std::min(heights.low, from.y < to.y ? to.y - clearance : infinity),
              std::max(heights.high, from.y > to.y ? to.y + clearance : -infinity)},
             exhibit);
    exhibit.space_name = spoken_length(clearance) + " of clearance";
    exhibit.intrusion = Intrusion::subject_in_space;
}

/// The subjects, their space and where they should go; but of what is vast, only the part at the fault.
Bounds focus_of(const WorldState& world, const Finding& finding, const Exhibit& exhibit) {
    // Metres across.
    constexpr double vast = 16;
    Bounds focus = bounds_of_things(world, exhibit.subjects);
    for (const Prism& prism : exhibit.space) focus = merged(focus, bounds_of(prism));
    const Vec3 move = finding.move.value_or(Vec3(0));
    if (exhibit.intrusion != Intrusion::none && largest(size_of(focus)) > vast)
        focus = common_part(focus, grown(Bounds{exhibit.point, exhibit.point}, vast / 4));
    extend(focus, exhibit.point);
    focus = merged(focus, moved(focus, move));
    if (exhibit.ruler) {
        extend(focus, exhibit.ruler->from);
        extend(focus, exhibit.ruler->to);
    }
    return focus;
}

/// Objects of unknown shape have no solid, but some say where they may be.
std::optional<Exhibit> exhibit_of_unchecked(const WorldState& world, const Finding& finding) {
    Exhibit exhibit{.space_name = "Where it may be"};
    for (const Unchecked& object : authored(world).unchecked) {
        const Bounds box = extent_of(world, object);
        if (is_empty(box) || !std::binary_search(finding.ids.begin(), finding.ids.end(), object.id)) continue;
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
            if (must_rise || finding.rule == Rule::buried)
                return add_cover(world_, finding.move.value_or(Vec3(infinity)), exhibit);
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
            exhibit.others = {Ref{parent_of(world_, subject)}};
            return;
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
    exhibit.space_name = "The room with no way in";
}

}  // namespace plumb
