#include "world/queries/excerpt.hpp"

#include "geometry/tolerances.hpp"
#include "scene/pose.hpp"
#include "world/assembly/poses.hpp"
#include "world/queries/objects.hpp"
#include "world/queries/support.hpp"
#include "world/store/shape_cache.hpp"

namespace plumb {

Excerpt::Excerpt(const WorldState& world, double gap, std::span<const std::string> ignore_ids)
    : world_(world),
      gap_(gap),
      ignored_{.ignore_ids = {ignore_ids.begin(), ignore_ids.end()}},
      filter_(world, ignored_) {}

void Excerpt::take(BodyId body) {
    if (body != no_body && filter_.sees(body) && bodies_.insert(body).second) pending_.push_back(body);
}

void Excerpt::take_within(const Bounds& space, FunctionRef<bool(BodyId)> counts) {
    extent_ = merged(extent_, space);
    world_.tree.query(space, [&](BodyId body) {
        if (!counts(body)) return true;
        take(body);
        if (world_.bodies[body].role != Role::grid) return true;
        Bounds column = space;
        column.min.y = -infinity;
        return for_things_of(world_, body, column, [&](const Ref& ref) {
            cells_[body].insert(ref.cell);
            return true;
        });
    });
}

void Excerpt::take_what_it_needs(BodyId body) {
    const Body& own = world_.bodies[body];
    take(own.parent);
    take(own.slab);
    if (own.role != Role::item) return;
    take(world_.find_body(world_.item(body).support_slab));
    if (!needs_support(world_, body)) return;
    const Solid solid = support_of(world_, {body});
    const std::optional<Landing> ground = landing_on_ground(world_, body, tight_range(solid, 1), 0);
    const bool is_flat_box = !solid.is_mesh() && solid.frame.axes[1].y == 1;
    if ((ground && ground->gap <= gap_) ||
        (is_flat_box && lies_on_its_slab(world_, body, solid, {-tolerances::same_pose, gap_})))
        return;
    // It may be held by anything that it touches, or be one of a group that floats.
    take_within(grown(indexed_bounds(world_, body), std::max(gap_, tolerances::harmless_drop)),
                [](BodyId) { return true; });
    if (const std::optional<Support> under = find_support(world_, {body}, {}, anything_counts);
        under && under->on) {
        const BodyId holder = under->on->body;
        take_within(solid_of(world_, *under->on).bounds, [&](BodyId other) { return other == holder; });
    }
}

Scene Excerpt::scene() const {
    const Scene& own = world_.scene;
    Scene part{.path = own.path,
               .ground = own.ground,
               .heights_from = own.heights_from,
               .levels = own.levels,
               .allow = own.allow,
               .containers = own.containers,
               .is_converted = own.is_converted,
               .profile = own.profile,
               .is_ground_guessed = own.is_ground_guessed,
               .gap = own.gap,
               .files = own.files,
               .use = own.use,
               .source_format = own.source_format};
    if (takes_everything_) {
        part.nodes = own.nodes;
        part.zones = own.zones;
    } else if (own.source_format == SourceFormat::godot) {
        part.source_format = SourceFormat::none;
    }
    std::copy_if(own.unchecked.begin(), own.unchecked.end(), std::back_inserter(part.unchecked),
                 [&](const Unchecked& object) {
                     return takes_everything_ || meet(extent_of(world_, object), extent_);
                 });
    std::copy_if(own.flaws.begin(), own.flaws.end(), std::back_inserter(part.flaws),
                 [&](const Flaw& flaw) { return bodies_.contains(world_.find_body(flaw.id)); });
    for (const BodyId body : bodies_) {
        const Body& taken = world_.bodies[body];
        if (taken.role == Role::item) {
            part.items.push_back(world_.item(body));
            if (!takes_everything_) part.items.back().node = NodeId::none;
        } else if (taken.role == Role::collider) {
            part.colliders.push_back(world_.item(body));
        } else if (taken.role == Role::wall) {
            std::erase_if(part.walls.emplace_back(world_.wall(body)).openings, [&](const Opening& opening) {
                return !filter_.sees(world_.find_body(opening.id));
            });
        } else if (taken.role == Role::slab) {
            part.slabs.push_back(own.slabs[taken.slot]);
        } else if (taken.role == Role::ceiling) {
            part.ceilings.push_back(own.ceilings[taken.slot]);
        } else if (taken.role == Role::grid) {
            Blocks& blocks = part.blocks.emplace_back(own.blocks[taken.slot]);
            if (takes_everything_ || (keeps_grids_whole_ && !blocks.is_static)) {
                blocks.cells = world_.grid(body).sorted_cells();
            } else if (const auto cells = cells_.find(body); cells != cells_.end()) {
                blocks.cells.assign(cells->second.begin(), cells->second.end());
            }
            std::erase_if(blocks.cells, [&](const Cell& cell) { return !filter_.sees_cell({body, cell}); });
        }
    }
    return part;
}

World Excerpt::world_with(const Item* added) {
    for (BodyId body = 0; takes_everything_ && body < world_.bodies.size(); ++body) {
        if (world_.bodies[body].role != Role::free && filter_.sees(body)) bodies_.insert(bodies_.end(), body);
    }
    // A wall's corners take their shape from the walls that meet it there.
    for (const BodyId body : std::vector(pending_)) {
        if (world_.bodies[body].role != Role::wall) continue;
        for (const Vec2& end : {world_.wall(body).start, world_.wall(body).end}) {
            if (meet(grown(Rect{end, end}, 2 * world_.wall(body).thickness), in_plan(extent_)))
                for_walls_ending_at(world_, world_.bodies[body].level, end,
                                    [&](BodyId other) { take(other); });
        }
    }
    while (!pending_.empty()) {
        const BodyId next = pending_.back();
        pending_.pop_back();
        take_what_it_needs(next);
    }
    Scene part = scene();
    if (added != nullptr) part.items.push_back(*added);
    ShapeCache shapes;
    for (const std::vector<Item>* items : {&part.items, &part.colliders}) {
        for (const Item& item : *items) {
            if (const auto known = world_.meshes.find(item.mesh.get()); known != world_.meshes.end())
                shapes.adopt(item.mesh.get(), known->second.shape);
        }
    }
    return {std::move(part), world_.index_options, &shapes};
}

Bounds bounds_of_tried(const WorldState& world, const Item& item) {
    const auto known = world.meshes.find(item.mesh.get());
    std::optional<MeshShape> own;
    if (item.mesh && known == world.meshes.end()) own.emplace(item.mesh, world.index_options);
    const MeshShape* const mesh = own ? &*own : item.mesh ? known->second.shape.get() : nullptr;
    return solid_of(item, {pose_of(world, item, mesh, world.find_body(item.parent)).frame, mesh}).bounds;
}

}  // namespace plumb
