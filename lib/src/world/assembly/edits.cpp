#include <fmt/format.h>

#include <plumb/runtime.hpp>
#include <unordered_set>

#include "geometry/tolerances.hpp"
#include "scene/names.hpp"
#include "world/assembly/bodies.hpp"
#include "world/assembly/invariants.hpp"
#include "world/assembly/links.hpp"
#include "world/assembly/plan_entries.hpp"
#include "world/assembly/poses.hpp"
#include "world/assembly/vetting.hpp"
#include "world/store/pending_changes.hpp"
#include "world/store/placed_solid.hpp"

namespace plumb {
namespace {

/// One edit. Everything that can refuse it is tested first. Then the object is taken out of the indexes,
/// changed and put back, and what it touched before or touches now is placed again.
class Edit {
public:
    explicit Edit(WorldState& world) : world_(world), plan_index_(plan_index_of(world)) {
        wall_ends_of(world);
        world.batch_cache.outdate();
    }
    /// A refused edit must leave a sound world too.
    ~Edit() {
        if (validates_edits) abort_unless_sound(world_);
    }

    template <class Type>
    void create(Type object) {
        if (world_.find_body(object.id) != no_body) refuse(object, "has the id of another object");
        vet(object, no_body);
        // The only item of an OBJ file has a warning that nothing was compared with it.
        if (world_.scene.is_converted && world_.bodies.size() == 1 && world_.bodies[0].role == Role::item)
            forget_flaws(0);
        const BodyId body =
            new_body(world_, Shelf<Type>::role, kind_of(object), take_slot<Type>(), object.level);
        world_.bodies_by_id.insert(id_hash(object.id), body);
        put_in(body, std::move(object));
    }

    template <class Type>
    void update(Type object) {
        const BodyId body = existing(object.id);
        if (world_.bodies[body].role != Shelf<Type>::role)
            refuse(object, fmt::format("cannot replace a {}", name_of(world_.bodies[body].kind)));
        prefetch_around(body);
        vet(object, body);
        take_out(body);
        put_in(body, std::move(object));
    }

    std::vector<std::string> remove(std::string_view id) {
        const BodyId body = existing(id);
        if (world_.bodies[body].role == Role::opening) {
            Wall wall = world_.wall(world_.bodies[body].parent);
            wall.openings.erase(wall.openings.begin() + world_.bodies[body].slot);
            update(std::move(wall));
            return {};
        }
        prefetch_around(body);
        const std::vector<BodyId> family = world_.family_of(body);
        std::vector<std::string> removed;
        for (const BodyId member : std::span(family).subspan(1)) removed.push_back(world_.object(member).id);
        for (auto member = family.rbegin(); member != family.rend(); ++member) {
            take_out(*member);
            discard(*member);
        }
        settle();
        std::sort(removed.begin(), removed.end());
        return removed;
    }

    void set_block(std::string_view id, const Cell& cell, bool present) {
        const BodyId body = existing(id);
        if (world_.bodies[body].role != Role::grid)
            throw Error(fmt::format("\"{}\" is not a grid of blocks", id));
        const Blocks& blocks = world_.scene.blocks[world_.bodies[body].slot];
        if (const Fault fault = fault_in(blocks, cell)) refuse(blocks, *fault);
        forget_flaws(body);
        world_.grids[world_.bodies[body].slot].set(cell, present);
        world_.below_cache.forget_near(solid_of(world_, {body, cell}).bounds);
        if (!present) world_.below_cache.free({body, cell});
        world_.tree.set(body, indexed_bounds(world_, body));
        plan_index_.set(body, spot_of(world_, body));
    }

private:
    template <class Type>
    [[noreturn]] static void refuse(const Type& object, std::string_view fault) {
        throw Error(fault_sentence(name_of(kind_of(object)), object, fault));
    }

    [[nodiscard]] BodyId existing(std::string_view id) const {
        const BodyId body = world_.find_body(id);
        if (body == no_body) throw Error(fmt::format("there is no object \"{}\"", id));
        return body;
    }

    /// In a large scene, each index that an item is in keeps its edit waiting for memory. This way they wait
    /// together: without it, the edits benchmark's rounds among 200,000 items take a fifth longer.
    void prefetch_around(BodyId body) const {
        const Body& own = world_.bodies[body];
        if (own.role != Role::item || own.parent != no_body) return;
        const Vec2 point = in_plan(world_.item(body).position);
        world_.below_cache.prefetch_for(body);
        prefetch(&world_.items[own.slot]);
        if (own.slab != no_body) {
            prefetch(&world_.scene.slabs[world_.bodies[own.slab].slot]);
            prefetch(&world_.slabs[world_.bodies[own.slab].slot]);
        }
        world_.tree.prefetch_near(body);
        world_.levels[own.level].slabs.prefetch_near(point);
        plan_index_.prefetch_near(body, own.level, point);
    }

    /// Throws unless `object` can become `body`, or a new one.
    template <class Type>
    void vet(const Type& object, BodyId body) const {
        Fault fault = own_fault(world_, object);
        if (!fault) fault = link_fault(object, body);
        if (fault) refuse(object, *fault);
    }

    [[nodiscard]] static Fault link_fault(const LevelObject& /*object*/, BodyId /*body*/) {
        return std::nullopt;
    }

    [[nodiscard]] Fault link_fault(const Item& item, BodyId body) const {
        const BodyId parent = world_.find_body(item.parent);
        if (world_.descends_from(parent, body))
            return fmt::format("would be its own ancestor, through its parent \"{}\"", item.parent);
        const Fault fault = parent_fault(world_, item, parent);
        return fault ? fault : mesh_fault(world_, item);
    }

    [[nodiscard]] Fault link_fault(const Wall& wall, BodyId body) const {
        std::unordered_set<std::string_view> ids{wall.id, ""};
        for (const Opening& opening : wall.openings) {
            const BodyId other = world_.find_body(opening.id);
            const bool is_free = other == no_body || (world_.bodies[other].role == Role::opening &&
                                                      world_.bodies[other].parent == body);
            const Fault fault =
                is_free && ids.insert(opening.id).second ? fault_in(opening) : "has no id of its own";
            if (fault) return fmt::format("has an opening, \"{}\", that {}", opening.id, *fault);
        }
        return std::nullopt;
    }

    template <class Type>
    std::uint32_t take_slot() {
        std::vector<std::uint32_t>& free = world_.free_slots[static_cast<std::size_t>(Shelf<Type>::role)];
        if (free.empty()) {
            (world_.*Shelf<Type>::placed).emplace_back();
            (world_.scene.*Shelf<Type>::authored).emplace_back();
            return static_cast<std::uint32_t>((world_.*Shelf<Type>::placed).size() - 1);
        }
        const std::uint32_t slot = free.back();
        free.pop_back();
        return slot;
    }

    template <class Type>
    void clear_slot(std::uint32_t slot) {
        (world_.scene.*Shelf<Type>::authored)[slot] = {};
        (world_.*Shelf<Type>::placed)[slot] = {};
        world_.free_slots[static_cast<std::size_t>(Shelf<Type>::role)].push_back(slot);
    }

    /// Notes what leans on a slab or is joined to a wall, as it stands now.
    void disturb_neighbours(BodyId body) {
        const Body& own = world_.bodies[body];
        if (own.role == Role::wall) {
            for (const Vec2& end : {world_.wall(body).start, world_.wall(body).end}) {
                for_walls_ending_at(world_, own.level, end,
                                    [&](BodyId other) { disturbed_.push_back(other); });
            }
        } else if (own.role == Role::slab) {
            plan_index_.query_floor(
                own.level, grown(rect_of(world_.scene.slabs[own.slot].polygon), tolerances::wall_joint),
                [&](BodyId other) {
                    const Body& near = world_.bodies[other];
                    if (near.role == Role::wall || (near.role == Role::item && near.parent == no_body))
                        disturbed_.push_back(other);
                });
        }
    }

    /// They are about the object as its file had it.
    void forget_flaws(BodyId body) {
        std::erase_if(world_.scene.flaws,
                      [&](const Flaw& flaw) { return flaw.id == world_.object(body).id; });
    }

    /// Undoes all that `put_in` entered from the object's fields. Its items stay its children.
    void take_out(BodyId body) {
        disturb_neighbours(body);
        list_on_level(world_, body, Listing::withdraw);
        forget_flaws(body);
        if (world_.bodies[body].role == Role::item) unlink(world_, body);
        if (world_.bodies[body].role != Role::wall) return;
        for (const Opening& opening : world_.wall(body).openings) {
            const BodyId child = world_.find_body(opening.id);
            if (child == no_body) continue;
            take_out(child);
            discard(child);
        }
    }

    template <class Type>
    void put_in(BodyId body, Type object) {
        const std::uint32_t slot = world_.bodies[body].slot;
        world_.bodies[body].kind = kind_of(object);
        world_.bodies[body].level = object.level;
        Type& stored = (world_.scene.*Shelf<Type>::authored)[slot];
        if constexpr (std::is_same_v<Type, Item>) {
            // An item that keeps its mesh keeps the mesh's indexes.
            const bool is_new_mesh = stored.mesh != object.mesh;
            if (is_new_mesh) release_mesh(world_, slot);
            stored = std::move(object);
            if (is_new_mesh) acquire_mesh(world_, slot);
            link(world_, body, world_.find_body(stored.parent));
        } else {
            stored = std::move(object);
        }
        if constexpr (std::is_same_v<Type, Wall>) {
            for (std::uint32_t opening = 0; opening < stored.openings.size(); ++opening)
                add_opening(world_, body, opening);
        }
        if constexpr (std::is_same_v<Type, Slab>) {
            place_family(body);
        } else {
            disturbed_.push_back(body);
        }
        list_on_level(world_, body, Listing::enter);
        disturb_neighbours(body);
        settle();
    }

    /// Ends a body that has been taken out and has no children.
    void discard(BodyId body) {
        const Body gone = world_.bodies[body];
        world_.bodies_by_id.erase(id_hash(world_.object(body).id), body);
        changes_.add(world_.tree.bounds_of(body), {});
        world_.below_cache.free({body});
        world_.tree.remove(body);
        plan_index_.set(body, {});
        if (gone.role == Role::opening) unlink(world_, body);
        if (gone.role == Role::item) release_mesh(world_, gone.slot);
        if (gone.role == Role::item) clear_slot<Item>(gone.slot);
        if (gone.role == Role::wall) clear_slot<Wall>(gone.slot);
        if (gone.role == Role::slab) clear_slot<Slab>(gone.slot);
        if (gone.role == Role::ceiling) clear_slot<Ceiling>(gone.slot);
        free_body(world_, body);
    }

    void place_family(BodyId root) {
        for (const BodyId body : world_.family_of(root)) {
            place(world_, body);
            const Bounds bounds = indexed_bounds(world_, body);
            changes_.add(world_.tree.bounds_of(body), bounds);
            world_.below_cache.forget_body(body);
            world_.tree.set(body, bounds);
            plan_index_.set(body, spot_of(world_, body));
        }
    }

    void settle() {
        std::sort(disturbed_.begin(), disturbed_.end());
        disturbed_.erase(std::unique(disturbed_.begin(), disturbed_.end()), disturbed_.end());
        for (const BodyId body : disturbed_) {
            if (world_.bodies[body].role != Role::free) place_family(body);
        }
        changes_.flush();
    }

    WorldState& world_;
    PlanIndex& plan_index_;
    std::vector<BodyId> disturbed_;
    PendingChanges changes_{world_.below_cache};
};

}  // namespace

void World::create(AnyObject object) {
    std::visit([&](auto& own) { Edit(*state_).create(std::move(own)); }, object);
}

void World::update(AnyObject object) {
    std::visit([&](auto& own) { Edit(*state_).update(std::move(own)); }, object);
}

std::vector<std::string> World::remove(std::string_view id) {
    return Edit(*state_).remove(id);
}

void World::set_block(std::string_view blocks, const Cell& cell, bool present) {
    Edit(*state_).set_block(blocks, cell, present);
}

}  // namespace plumb
