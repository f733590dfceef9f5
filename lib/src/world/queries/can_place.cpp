#include <fmt/format.h>

#include <plumb/runtime.hpp>

#include "base/limits.hpp"
#include "geometry/tolerances.hpp"
#include "scene/allow.hpp"
#include "scene/names.hpp"
#include "scene/pose.hpp"
#include "world/assembly/plan_entries.hpp"
#include "world/assembly/poses.hpp"
#include "world/assembly/vetting.hpp"
#include "world/queries/filter.hpp"
#include "world/queries/host_fit.hpp"
#include "world/queries/pair_policy.hpp"

namespace plumb {
namespace {

/// An item that is only being tried, with the mesh shape and the parent that it would have.
class TrialPlacement {
public:
    TrialPlacement(const WorldState& world, const Item& item) : parent_(world.find_body(item.parent)) {
        Fault fault =
            item.level < world.levels.size() ? fault_in(item) : "is on a level that the scene does not have";
        if (!fault) fault = mesh_fault(world, item);
        if (!fault) fault = parent_fault(world, item, parent_);
        if (fault) throw Error("the item " + *fault);
        if (!item.mesh) return;
        const auto known = world.meshes.find(item.mesh.get());
        if (known == world.meshes.end())
            own_mesh_ = std::make_unique<MeshShape>(item.mesh, world.index_options);
        mesh_ = own_mesh_ ? own_mesh_.get() : known->second.shape.get();
    }

    [[nodiscard]] BodyId parent() const { return parent_; }
    [[nodiscard]] const MeshShape* mesh() const { return mesh_; }

private:
    BodyId parent_;
    std::unique_ptr<MeshShape> own_mesh_;
    const MeshShape* mesh_ = nullptr;
};

/// Moves a wall item up or down to fit, and says why it cannot be there if it cannot.
std::string fit_to_host(const WorldState& world, const TrialPlacement& trial, double tolerance, Item& item,
                        Placement& placement) {
    if (item.attach_to == Attachment::ceiling) {
        const CeilingFit fit =
            fit_on_ceiling(world, trial.parent(), item, trial.mesh(), item.margin + tolerance);
        return fit == CeilingFit::fits      ? ""
               : fit == CeilingFit::outside ? "it reaches outside the ceiling"
                                            : "it is under a hole in the ceiling";
    }
    if (!is_on_a_wall(item)) return "";
    const WallFit fit =
        fit_on_wall(world, trial.parent(), patch_of(item, trial.mesh()), item.margin + tolerance);
    if (fit.past_ends > 0)
        return fmt::format("it reaches {} past the end of the wall", spoken_length(fit.past_ends));
    if (fit.is_too_tall) return "it is taller than the wall";
    item.position.y += fit.rise.value_or(0);
    placement.adjusted_y = item.position.y;
    placement.was_adjusted = fit.rise.has_value();
    return "";
}

bool is_in_the_way(const WorldState& world, const PlacedSolid& tried, const PlacedSolid& other,
                   const PlacementOptions& options) {
    const double tolerance = options.distances.tolerance;
    const bool is_copy = are_copies(world, tried, other, tolerance);
    if (!is_copy && !(are_compared(world, tried, other) && clash(tried, other, tolerance))) return false;
    if (world.scene.allow.empty() && options.allow.empty()) return true;

    const Rule rule =
        is_copy ? Rule::duplicate : judge_pair(world, tried, other, tolerance).value_or(Rule::collision);
    const std::array<Selectable, 2> pair{{{tried.object, tried.kind}, selectable_of(world, other.ref)}};
    const auto excuses_it = [&](const Allow& allow) { return excuses(allow, rule, pair); };
    return std::none_of(world.scene.allow.begin(), world.scene.allow.end(), excuses_it) &&
           std::none_of(options.allow.begin(), options.allow.end(), excuses_it);
}

std::vector<std::string> conflicts_of(const WorldState& world, const PlacedSolid& tried,
                                      const PlacementOptions& options) {
    const Filter filter{.ignore_ids = options.ignore_ids};
    const ObjectFilter visible(world, filter);
    const Bounds space = grown(tried.solid.bounds, tolerances::same_pose);
    std::vector<std::string> ids;
    const auto look_at = [&](BodyId body) {
        if (!visible.sees(body)) return;
        for_things_of(world, body, space, [&](const Ref& ref) {
            if (visible.sees_cell(ref) && is_in_the_way(world, tried, placed_solid_of(world, ref), options))
                ids.push_back(id_of(world, ref));
            return true;
        });
    };
    plan_index_of(world).query(space, look_at);
    if (tried.patch) {
        if (const auto& intervals = world.walls[world.bodies[tried.parent].slot].intervals)
            intervals->query(*tried.patch, look_at);
    }
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

void vet_level(const WorldState& world, std::uint32_t level) {
    if (level >= world.levels.size()) throw Error("the scene has no such level");
}

}  // namespace

Placement World::can_place(const Item& item, const PlacementOptions& options) const {
    const WorldState& world = *state_;
    const TrialPlacement trial(world, item);
    Item fitted = item;
    if (trial.parent() != no_body) fitted.level = world.bodies[trial.parent()].level;
    Placement placement{.adjusted_y = item.position.y};
    placement.reason = fit_to_host(world, trial, options.distances.tolerance, fitted, placement);
    if (!placement.reason.empty()) return placement;

    const ItemPose pose = pose_of(world, fitted, trial.mesh(), trial.parent());
    placement.elevation = pose.lift.elevation;
    placement.conflict_ids =
        conflicts_of(world, placed_solid_of(fitted, {pose.frame, trial.mesh()}, trial.parent()), options);
    placement.valid = placement.conflict_ids.empty();
    if (placement.valid) return placement;
    const std::size_t others = placement.conflict_ids.size() - 1;
    placement.reason =
        "it overlaps " + placement.conflict_ids[0] + (others > 0 ? " and " + counted(others, "other") : "");
    return placement;
}

SlabElevation World::slab_under(std::uint32_t level, Vec2 point) const {
    vet_level(*state_, level);
    if (!(std::abs(point.x) <= limits::coordinate && std::abs(point.y) <= limits::coordinate))
        throw Error("the point is past the limit of 1e9 m");
    return named(*state_, lift_of(*state_, level, {point, point, point, point}, {}));
}

SlabElevation World::slab_under(const Item& item) const {
    const TrialPlacement trial(*state_, item);
    return named(*state_, lift_of(*state_, item.level,
                                  lifting_footprint(item, trial.mesh(), rotation_matrix(item.rotation)),
                                  item.support_slab));
}

SlabElevation World::slab_under(const Wall& wall) const {
    vet_level(*state_, wall.level);
    if (const Fault fault = fault_in(wall)) throw Error("the wall " + *fault);
    return named(*state_, lift_of(*state_, wall));
}

}  // namespace plumb
