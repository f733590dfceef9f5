#include "world/assembly/load_objects.hpp"

#include <fmt/format.h>

#include <tuple>
#include <unordered_set>

#include "base/large_vector.hpp"
#include "base/parallel.hpp"
#include "scene/names.hpp"
#include "world/assembly/bodies.hpp"
#include "world/assembly/links.hpp"
#include "world/assembly/vetting.hpp"

namespace plumb {
namespace {

std::string taken_id_fault(const Object& first) {
    return first.source.line == 0 ? "has the id of another object"
                                  : fmt::format("has the id of the object at line {}", first.source.line);
}

class Admission {
public:
    Admission(WorldState& world, ShapeCache* shapes) : world_(world), scene_(world.scene), shapes_(shapes) {}

    void run() {
        const std::size_t count = scene_.slabs.size() + scene_.ceilings.size() + scene_.walls.size() +
                                  scene_.blocks.size() + scene_.items.size();
        std::size_t openings = 0;
        for (const Wall& wall : scene_.walls) openings += wall.openings.size();
        world_.bodies.reserve(count + openings + scene_.colliders.size());
        hashes_.reserve(count);
        world_.bodies_by_id.reserve(count + openings);
        admit_all<Slab>();
        admit_all<Ceiling>();
        admit_all<Wall>();
        admit_all<Blocks>();
        admit_all<Item>();
        enter_ids();
        const auto bodies = static_cast<BodyId>(world_.bodies.size());
        for (BodyId body = 0; body < bodies; ++body) {
            if (world_.bodies[body].role == Role::wall) admit_openings(body);
        }
        if (has_parents_) link_parents();
        admit_colliders();
    }

private:
    void add_flaw(Severity severity, Kind kind, const Object& object, std::uint32_t level,
                  std::string_view fault) {
        const auto known_level = level < scene_.levels.size() ? std::optional(level) : std::nullopt;
        scene_.flaws.push_back({severity, object.id, known_level,
                                fault_sentence(name_of(kind), object, fault), object.source,
                                std::string(fault)});
    }

    /// Turns away a body that has no links, and whose id is not entered.
    void reject(BodyId body, std::string_view fault, Severity severity = Severity::error) {
        const Body& rejected = world_.bodies[body];
        add_flaw(severity, rejected.kind, world_.object(body), rejected.level, fault);
        if (rejected.role == Role::item) release_mesh(world_, rejected.slot);
        free_body(world_, body);
    }

    /// What the pass in order needs of an object, so that it need not read a million of them again.
    struct Vetted {
        std::uint64_t hash;
        std::uint32_t level;
        Kind kind;
        bool is_plain;  ///< It has no fault, no mesh and no parent.
    };

    template <class Type>
    void admit_all() {
        const std::vector<Type>& objects = scene_.*Shelf<Type>::authored;
        LargeVector<Vetted> vetted(objects.size());
        parallel_for(objects.size(), 4096, [&](std::size_t begin, std::size_t end) {
            for (std::size_t slot = begin; slot < end; ++slot) {
                const Type& object = objects[slot];
                vetted[slot] = {id_hash(object.id), object.level, kind_of(object),
                                !own_fault(world_, object)};
                if constexpr (std::is_same_v<Type, Item>)
                    vetted[slot].is_plain &= !object.mesh && object.parent.empty();
            }
        });
        for (std::uint32_t slot = 0; slot < objects.size(); ++slot) {
            if (!vetted[slot].is_plain && !admit_with_care(objects[slot], slot)) continue;
            new_body(world_, Shelf<Type>::role, vetted[slot].kind, slot, vetted[slot].level);
            hashes_.push_back(vetted[slot].hash);
        }
    }

    template <class Type>
    bool admit_with_care(const Type& object, std::uint32_t slot) {
        Fault fault = own_fault(world_, object);
        if constexpr (std::is_same_v<Type, Item>) {
            if (!fault) fault = mesh_fault(world_, object);
            if (!fault) acquire_mesh(world_, slot, shapes_);
            has_parents_ = has_parents_ || !object.parent.empty();
        }
        if (fault) add_flaw(Severity::error, kind_of(object), object, object.level, *fault);
        return !fault;
    }

    /// Of two objects with one id, the one written first stays.
    void enter_ids() {
        for (BodyId body = 0; body < hashes_.size(); ++body) {
            const BodyId other = world_.bodies_by_id.find(hashes_[body], [&](BodyId known) {
                return world_.object(known).id == world_.object(body).id;
            });
            if (other == no_body) {
                world_.bodies_by_id.insert(hashes_[body], body);
                continue;
            }
            const Source& own = world_.object(body).source;
            const Source& others = world_.object(other).source;
            const bool is_first = std::tie(own.line, own.column) < std::tie(others.line, others.column);
            if (is_first) world_.bodies_by_id.replace(hashes_[body], other, body);
            reject(is_first ? other : body, taken_id_fault(world_.object(is_first ? body : other)));
        }
    }

    void admit_openings(BodyId wall) {
        std::vector<Opening>& openings = scene_.walls[world_.bodies[wall].slot].openings;
        std::uint32_t kept = 0;
        for (Opening& opening : openings) {
            Fault fault = opening.id.empty() ? "has an empty id" : fault_in(opening);
            if (const BodyId other = world_.find_body(opening.id); !fault && other != no_body)
                fault = taken_id_fault(world_.object(other));
            if (fault) {
                add_flaw(Severity::error, opening.kind, opening, world_.bodies[wall].level, *fault);
                continue;
            }
            if (&opening != &openings[kept]) openings[kept] = std::move(opening);
            add_opening(world_, wall, kept++);
        }
        openings.resize(kept);
    }

    void admit_colliders() {
        scene_.items.reserve(scene_.items.size() + scene_.colliders.size());
        world_.colliders_by_id.reserve(scene_.colliders.size());
        for (Item& collider : std::exchange(scene_.colliders, {})) {
            Fault fault = own_fault(world_, collider);
            if (!fault) fault = mesh_fault(world_, collider);
            if (!fault && static_cast<std::size_t>(collider.node) >= scene_.nodes.size())
                fault = "has no node";
            if (const BodyId other = world_.find_body(collider.id, Purpose::collider);
                !fault && other != no_body)
                fault = taken_id_fault(world_.object(other));
            if (fault) {
                add_flaw(Severity::error, collider.kind, collider, collider.level, *fault);
                continue;
            }
            const auto slot = static_cast<std::uint32_t>(scene_.items.size());
            const Item& kept = scene_.items.emplace_back(std::move(collider));
            world_.items.emplace_back();
            acquire_mesh(world_, slot, shapes_, Role::collider);
            world_.colliders_by_id.insert(id_hash(kept.id),
                                          new_body(world_, Role::collider, kept.kind, slot, kept.level));
        }
    }

    enum class Chain : std::uint8_t { unknown, being_followed, sound, broken };

    /// Follows each item's parents up to something known, and then settles the whole chain from the top down.
    void link_parents() {
        std::vector<Chain> chains(world_.bodies.size(), Chain::unknown);
        std::vector<std::pair<BodyId, BodyId>> path;
        for (const Flaw& flaw : scene_.flaws) {
            if (flaw.severity == Severity::error) left_out_.insert(flaw.id);
        }
        for (BodyId first = 0; first < world_.bodies.size(); ++first) {
            BodyId at = first;
            while (at != no_body && chains[at] == Chain::unknown && world_.bodies[at].role == Role::item &&
                   !world_.item(at).parent.empty()) {
                chains[at] = Chain::being_followed;
                path.emplace_back(at, world_.find_body(world_.item(at).parent));
                at = path.back().second;
            }
            bool is_in_a_circle = at != no_body && chains[at] == Chain::being_followed;
            for (; !path.empty(); path.pop_back()) {
                const auto [body, parent] = path.back();
                const bool is_orphan = parent == no_body ? left_out_.contains(world_.item(body).parent)
                                                         : chains[parent] == Chain::broken;
                chains[body] = settle(body, parent, is_in_a_circle, is_orphan);
                is_in_a_circle = is_in_a_circle && body != at;
            }
        }
    }

    Chain settle(BodyId body, BodyId parent, bool is_in_a_circle, bool is_orphan) {
        const Item& item = world_.item(body);
        const Fault fault =
            is_in_a_circle ? fmt::format("is its own ancestor, through its parent \"{}\"", item.parent)
            : is_orphan ? fmt::format("is not checked, because its parent \"{}\" was left out", item.parent)
                        : parent_fault(world_, item, parent);
        if (!fault) {
            link(world_, body, parent);
            return Chain::sound;
        }
        left_out_.insert(item.id);
        world_.bodies_by_id.erase(id_hash(item.id), body);
        reject(body, *fault, is_orphan && !is_in_a_circle ? Severity::warning : Severity::error);
        return Chain::broken;
    }

    WorldState& world_;
    Scene& scene_;
    ShapeCache* shapes_;
    LargeVector<std::uint64_t> hashes_;  ///< Of the ids, by body.
    std::unordered_set<std::string> left_out_;
    bool has_parents_ = false;
};

}  // namespace

void admit_objects(WorldState& world, ShapeCache* shapes) {
    if (const Fault fault = fault_in(world.scene.nodes, world.scene.items)) throw Error(*fault);
    Admission(world, shapes).run();
}

}  // namespace plumb
