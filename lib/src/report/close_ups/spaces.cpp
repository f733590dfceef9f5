#include "report/close_ups/spaces.hpp"

#include <numbers>

#include "base/words.hpp"
#include "geometry/outline.hpp"
#include "geometry/trapezoids.hpp"
#include "scene/pose.hpp"
#include "solids/surface.hpp"
#include "world/queries/building.hpp"
#include "world/queries/drawing.hpp"
#include "world/queries/host_fit.hpp"
#include "world/queries/objects.hpp"

namespace plumb {

Prism prism_of_box(const Solid& box) {
    return {rotated_rectangle(in_plan(box.frame.origin), in_plan(box.frame.axes[0]), in_plan(box.half)),
            {box.bounds.min.y, box.bounds.max.y}};
}

Prism way_through(const WorldState& world, BodyId opening) {
    const WallPatch patch = clear_patch(opening_of(world, opening));
    const BodyId wall = parent_of(world, opening);
    const Frame frame = wall_frame(world, wall, (patch.along.low + patch.along.high) / 2);
    return {rotated_rectangle(in_plan(frame.origin), in_plan(frame.axes[0]),
                              {patch.along.length() / 2,
                               wall_of(world, wall).thickness / 2 + tolerances::in_front_of_an_opening}),
            {frame.origin.y + patch.up.low, frame.origin.y + patch.up.high}};
}

void add_missing_landing(const WorldState& world, const Finding& finding, FindingView& view) {
    // Metres of an endless drop that are drawn.
    constexpr double endless = 3;
    const Opening& door = opening_of(world, view.subjects[0].body);
    const Frame frame = wall_frame(world, parent_of(world, view.subjects[0].body), door.offset);
    const Vec3& foot = view.point;
    view.space = {
        {rotated_rectangle(in_plan(foot), in_plan(frame.axes[0]), {door.width / 2, tolerances::first_step}),
         {foot.y, foot.y}}};
    view.space_name = "Where a landing is needed";
    view.ruler = {foot, foot - Vec3(0, finding.gap.value_or(endless), 0),
                  finding.gap ? spoken_length(*finding.gap) + " drop" : "nothing below"};
}

void add_space_over_treads(const Solid& stair, double headroom, FindingView& view) {
    const std::vector<Vec3> treads = treads_of(stair);
    for_facets_of(stair, [&](const Facet& facet) {
        const auto& [a, b, c] = facet.corners;
        const auto is_level_with = [&, height = a.y](const Vec3& tread) {
            return std::abs(tread.y - height) < tolerances::wall_joint;
        };
        if (facet.front.y > 0.99 && std::any_of(treads.begin(), treads.end(), is_level_with))
            view.space.push_back({{in_plan(a), in_plan(b), in_plan(c), in_plan(c)}, {a.y, a.y + headroom}});
    });
    view.space_name = spoken_length(headroom) + " of headroom";
}

void add_short_hole(const WorldState& world, FindingView& view) {
    const BodyId over = view.others[0].body;
    if (role_of(world, over) != Role::slab && role_of(world, over) != Role::ceiling) return;
    const std::vector<Vec3> treads = treads_of(solid_of(world, view.subjects[0]));
    const std::span<const Polygon> holes = holes_of(world, over);
    const auto hole = std::find_if(holes.begin(), holes.end(), [&](const Polygon& each) {
        return std::any_of(treads.begin(), treads.end(),
                           [&](const Vec3& tread) { return encloses(each, in_plan(tread)); });
    });
    if (hole == holes.end()) return;
    const Bounds box = body_bounds(world, over);
    for (const Vec2& corner : *hole) view.hole.push_back(at_height(corner, box.min.y));
    const Vec2 edge = nearest_on_ring(in_plan(view.point), *hole);
    if (edge == in_plan(view.point)) return;
    // Far enough to clear the whole of each tread that is too near.
    const Vec2 way = glm::normalize(in_plan(view.point) - edge);
    double length = 0;
    for (const Prism& space : view.space) {
        if (space.heights.high <= box.min.y + tolerances::same_pose || space.heights.low >= box.max.y)
            continue;
        for (const Vec2& corner : space.base) length = std::max(length, glm::dot(corner - edge, way));
    }
    view.lengthening = {at_height(edge, box.min.y), at_height(edge + way * length, box.min.y),
                        "lengthen the hole by " + spoken_length(length)};
}

void add_area(const Ring& outline, const Interval& heights, FindingView& view) {
    for (const Quad& piece : convex_pieces(outline, {})) view.space.push_back({piece, heights});
}

void add_cut_off_floor(const Finding& finding, FindingView& view) {
    // Metres, to show over a rug.
    constexpr double thickness = 0.03;
    const double floor = finding.region ? finding.region->min.y : view.point.y;
    for (const Quad& piece : cut_into_trapezoids(finding.outline, AtCrossing::go_on).pieces)
        view.space.push_back({piece, {floor, floor + thickness}});
    view.space_name = "The floor that is cut off";
    view.ruler = {view.point, view.point, finding.distance ? "no way past" : "no way here"};
    if (const auto& ends = finding.narrows)
        view.ruler = {(*ends)[0], (*ends)[1], "only " + spoken_length(finding.distance.value_or(0))};
}

void add_clearance(const WorldState& world, const Finding& finding, double clearance, FindingView& view) {
    const Solid own = solid_of(world, view.subjects[0]);
    const Solid other = solid_of(world, view.others[0]);
    // Each step comes nearer to the narrowest place, and stays at one.
    Vec3 from = view.point;
    Vec3 to = from;
    for (int step = 0; step < 4; ++step) {
        from = nearest_surface(own, to, Surfaces::drawn).value_or(SurfacePoint{0, from}).point;
        to = nearest_surface(other, from, Surfaces::drawn).value_or(SurfacePoint{0, to}).point;
    }
    view.point = from;
    view.ruler = {from, to, spoken_length(finding.distance.value_or(0)) + " apart"};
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
             view);
    view.space_name = spoken_length(clearance) + " of clearance";
    view.intrusion = Intrusion::subject_in_space;
}

void add_host(const WorldState& world, FindingView& view) {
    const BodyId host = parent_of(world, view.subjects[0].body);
    const Bounds own = visible_solid(world, view.subjects[0]).bounds;
    const Solid solid = solid_of(world, {host});
    view.others = {Ref{host}};
    view.intrusion = Intrusion::subject_past_space;
    if (role_of(world, host) == Role::ceiling) {
        for (const Prism& piece : solid.prisms->prisms())
            view.space.push_back({piece.base, {own.min.y - 1, own.max.y + 1}});
        return;
    }
    const Wall& wall = wall_of(world, host);
    const double length = centre_line_of(wall).length();
    const int steps = wall.curve_offset == 0 ? 1 : 32;
    const double out = glm::length(in_plan(size_of(own)));
    for (int step = 0; step < steps && length > 0; ++step) {
        const double base = wall_frame(world, host, 0).origin.y;
        view.space.push_back({centre_line_of(wall).strip({length * step / steps, length * (step + 1) / steps},
                                                         wall.thickness + out),
                              {base, base + height_of_wall(world, host)}});
    }
}

}  // namespace plumb
