#include "rules/game/assemblies.hpp"

#include <bit>
#include <unordered_map>

#include "base/disjoint_sets.hpp"
#include "base/hash.hpp"
#include "rules/game/thresholds.hpp"
#include "solids/overlap.hpp"
#include "solids/surface.hpp"
#include "world/queries/nearby.hpp"

namespace plumb {
namespace {

/// Items with one of these in common may be parts of one thing.
enum class Kinship : std::uint64_t {};

/// An item at the origin has none: a level may have all its places baked into its vertices.
std::optional<Kinship> kin_by_pose(const Solid& solid) {
    if (!solid.is_mesh() || solid.frame.origin == Vec3(0)) return std::nullopt;
    std::uint64_t hash = 0;
    for (int axis = 0; axis < 3; ++axis)
        hash =
            mix_bits(hash + std::bit_cast<std::uint64_t>(std::round(solid.frame.origin[axis] * 1e4) + 0.0));
    return Kinship{hash};
}

/// Whether its id is its name after those of its ancestors, as in a Godot scene.
bool has_a_path_for_id(const Item& item) {
    return item.labels && item.id.ends_with('/' + item.labels->name);
}

/// That of the item's siblings, and that of its children. Unless ids are paths, an item's tags are its
/// ancestors' names, as in a model.
std::array<std::optional<Kinship>, 2> kin_by_family(const WorldState& world, BodyId body, bool by_path) {
    const Item& item = item_of(world, body);
    const auto step = [](std::uint64_t path, std::string_view name) {
        return mix_bits(stable_hash(name, path));
    };
    if (!item.parent.empty() || !item.labels)
        return {item.parent.empty() ? std::nullopt : std::optional(Kinship{step(1, item.parent)}),
                Kinship{step(1, item.id)}};
    if (by_path) {
        const std::size_t slash = item.id.rfind('/');
        return {Kinship{step(2, slash == std::string::npos ? "." : item.id.substr(0, slash))},
                Kinship{step(2, item.id)}};
    }
    std::uint64_t path = 0;
    for (const std::string& tag : item.labels->tags) path = step(path, tag);
    return {path == 0 ? std::nullopt : std::optional(Kinship{path}), Kinship{step(path, item.labels->name)}};
}

/// A parent may be only a folder, so its children must do more than be near, and two barrels are not one.
bool are_fitted_together(const WorldState& world, BodyId a, BodyId b) {
    const Solid first = solid_of(world, {a});
    const Solid second = solid_of(world, {b});
    const bool are_alike =
        first.is_mesh() && second.is_mesh() &&
        first.mesh->geometry().triangles.size() == second.mesh->geometry().triangles.size() &&
        std::abs(surface_area(first) / surface_area(second) - 1) < 0.01;
    return !are_alike && in_contact(first, second, Distances().gap);
}

}  // namespace

std::vector<Prop> assemble(const WorldState& world, std::span<const BodyId> items,
                           std::span<const Bounds> bounds) {
    std::vector<std::array<std::optional<Kinship>, 3>> kin(bounds.size());
    std::unordered_map<Kinship, Prop> families;
    const bool by_path = std::any_of(items.begin(), items.end(),
                                     [&](BodyId item) { return has_a_path_for_id(item_of(world, item)); });
    for (const BodyId item : items) {
        const auto [siblings, children] = kin_by_family(world, item, by_path);
        kin[item] = {kin_by_pose(solid_of(world, {item})), siblings, children};
        for (const std::optional<Kinship>& own : kin[item]) {
            if (!own) continue;
            Prop& family = families[*own];
            family.parts.push_back(item);
            family.bounds = merged(family.bounds, bounds[item]);
        }
    }
    DisjointSets sets(bounds.size());
    for (const BodyId item : items) {
        for (std::size_t tie = 0; tie < kin[item].size(); ++tie) {
            const std::optional<Kinship> own = kin[item][tie];
            if (!own) continue;
            const Prop& family = families.at(*own);
            if (family.parts.size() == 1 || largest(size_of(family.bounds)) >
                                                (tie == 0 ? game::largest_posed_thing : game::largest_family))
                continue;
            for_bodies_near(world, grown(bounds[item], game::parts_touch), [&](BodyId other) {
                // Two that are each the head of a family of one name are only namesakes.
                const bool are_kin = kin[other][0] == own || kin[other][1] == own;
                if (are_kin && sets.find(item) != sets.find(other) &&
                    meet(grown(bounds[item], game::parts_touch), bounds[other]) &&
                    (tie == 0 || are_fitted_together(world, item, other)))
                    sets.unite(item, other);
                return true;
            });
        }
    }

    std::vector<Prop> things;
    std::unordered_map<std::uint32_t, std::size_t> thing_of;
    for (const BodyId item : items) {
        const auto [place, is_new] = thing_of.try_emplace(sets.find(item), things.size());
        Prop& thing = is_new ? things.emplace_back() : things[place->second];
        thing.parts.push_back(item);
        thing.bounds = merged(thing.bounds, bounds[item]);
    }
    for (Prop& thing : things) {
        std::sort(thing.parts.begin(), thing.parts.end(), [&](BodyId a, BodyId b) {
            const auto millimetres = [&](BodyId part) {
                return std::round(glm::length(size_of(bounds[part])) * 1e3);
            };
            return millimetres(a) != millimetres(b) ? millimetres(a) > millimetres(b)
                                                    : has_lower_id(world, {a}, {b});
        });
    }
    return things;
}

}  // namespace plumb
