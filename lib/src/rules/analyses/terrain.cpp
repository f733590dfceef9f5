#include "rules/analyses/terrain.hpp"

#include <fmt/format.h>

#include "base/words.hpp"
#include "solids/overlap.hpp"
#include "world/queries/support.hpp"

namespace plumb {
namespace {

bool is_a_wide_upward_sheet(const Solid& solid) {
    const Vec3 size = size_of(solid.bounds);
    const double least_width = tolerances::terrain_width - tolerances::same_pose;
    if (!solid.is_mesh() || std::min(size.x, size.z) < least_width || solid.is_solid_mesh()) return false;
    const SurfaceArea surface = surface_area(solid.mesh->geometry(), solid.frame.axes);
    if (surface.facing.y < surface.area / 2) return false;
    Ring plan;
    for (const Vec3& vertex : solid.mesh->geometry().vertices)
        plan.push_back(in_plan(solid.frame.axes * vertex));
    return glm::length(narrowest_span(convex_hull(std::move(plan)))) >= least_width;
}

/// A post may reach a little through its roof, while a house or a rock only has its foot in the terrain.
bool has_structure_under(const WorldState& world, BodyId sheet, const Solid& solid) {
    assert(solid.is_mesh());
    Bounds space = solid.bounds;
    space.min.y = -infinity;
    return !for_things_near(world, space, [&](const Ref& ref) {
        if (ref.body == sheet || !placed_solid_of(world, ref).is_structure) return true;
        const Solid other = support_of(world, ref);
        const Vec2 middle = in_plan(middle_of(common_part(other.bounds, solid.bounds)));
        const std::optional<double> over = top_at(solid, middle);
        if (!over || other.bounds.max.y - size_of(other.bounds).y / 10 > *over) return true;
        // What is level with it, such as the next tile of terrain or a paving stone, is not under it.
        constexpr double least_headroom = 1;
        const bool is_a_tile =
            other.is_mesh() && glm::length(other.mesh->surface().facing) > other.mesh->surface().area / 2;
        return (is_a_tile ? top_at(other, middle).value_or(*over) : other.bounds.min.y) >
               *over - least_headroom;
    });
}

}  // namespace

Terrains::Terrains(const CheckContext& context) : context_(context) {
    const WorldState& world = context.world;
    for (BodyId body = 0; body < body_count(world) && has_meshes(world); ++body) {
        if (role_of(world, body) != Role::item || !item_of(world, body).is_static) continue;
        const Solid solid = support_of(world, {body});
        if (is_a_wide_upward_sheet(solid) && !has_structure_under(world, body, solid))
            bodies_.push_back(body);
    }
    tree_ = BoxTree(bodies_.size(), [&](BoxTree::Id index) { return body_bounds(world, bodies_[index]); });
}

std::optional<Terrains::Cover> Terrains::cover_of(const Ref& thing) const {
    if (empty()) return std::nullopt;
    const WorldState& world = context_.world;
    const Solid solid = support_of(world, thing);
    const Vec3 middle = middle_of(solid.bounds);
    std::optional<Cover> cover;
    tree_.query({middle, at_height(in_plan(middle), infinity)}, [&](BoxTree::Id index) {
        const Solid terrain = support_of(world, {bodies_[index]});
        if (top_at(terrain, in_plan(middle)).value_or(-infinity) <= middle.y ||
            overlaps(solid, terrain, context_.tolerance))
            return true;
        const double rise = rise_onto(solid, terrain, context_.tolerance).value_or(0);
        if (rise > (cover ? cover->rise : context_.gap)) cover = {bodies_[index], rise};
        return true;
    });
    if (!cover) return std::nullopt;
    const std::optional<Support> under =
        find_support(world, thing, {BelowMethod::box, infinity, context_.tolerance}, anything_counts);
    return under && under->on ? std::nullopt : cover;
}

std::string describe_cover(const CheckContext& context, const Ref& thing, const Terrains::Cover& cover,
                           Finding& finding) {
    assert(cover.rise > context.gap);
    finding.point = middle_of(support_of(context.world, thing).bounds);
    finding.move = Vec3(0, cover.rise, 0);
    return fmt::format("under {}; raise it {}", context.label({cover.terrain}), spoken_length(cover.rise));
}

}  // namespace plumb
