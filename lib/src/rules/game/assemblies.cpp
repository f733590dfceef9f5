#include "rules/game/assemblies.hpp"

#include <bit>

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

/// That of the item's siblings, and that of its children.
std::array<std::optional<Kinship>, 2> kin_by_family(const WorldState& world, BodyId body) {
    const auto of_body = [](BodyId id) { return Kinship{mix_bits(2 * std::uint64_t{id} + 1)}; };
    const auto of_node = [](NodeId id) { return Kinship{mix_bits(2 * static_cast<std::uint64_t>(id) + 2)}; };
    const Node* const node = node_of(world, body);
    if (const BodyId parent = parent_of(world, body); parent != no_body || node == nullptr)
        return {parent == no_body ? std::nullopt : std::optional(of_body(parent)), of_body(body)};
    return {node->parent == NodeId::none ? std::nullopt : std::optional(of_node(node->parent)),
            of_node(node_id_of(world, body))};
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

/// By pose, of its siblings, and of its children.
using Kin = std::array<std::optional<Kinship>, 3>;

/// For each item, a bit for each of its kinships whose family has several members and is small enough.
std::vector<std::uint8_t> ties_that_bind(std::span<const BodyId> items, std::span<const Kin> kin,
                                         std::span<const Bounds> bounds) {
    std::vector<std::tuple<Kinship, BodyId, unsigned>> members;
    members.reserve(3 * items.size());
    for (const BodyId item : items) {
        for (unsigned tie = 0; tie < kin[item].size(); ++tie) {
            if (kin[item][tie]) members.emplace_back(*kin[item][tie], item, tie);
        }
    }
    std::sort(members.begin(), members.end());
    std::vector<std::uint8_t> binding(bounds.size());
    for (std::size_t first = 0, end = 0; first < members.size(); first = end) {
        while (end < members.size() && std::get<0>(members[end]) == std::get<0>(members[first])) ++end;
        if (end - first == 1) continue;
        const std::span family = std::span(members).subspan(first, end - first);
        Bounds all;
        for (const auto& member : family) all = merged(all, bounds[std::get<1>(member)]);
        for (const auto& [kinship, item, tie] : family) {
            if (largest(size_of(all)) <= (tie == 0 ? game::largest_posed_thing : game::largest_family))
                binding[item] |= 1U << tie;
        }
    }
    return binding;
}

}  // namespace

std::vector<Prop> assemble(const WorldState& world, std::span<const BodyId> items,
                           std::span<const Bounds> bounds) {
    std::vector<Kin> kin(bounds.size());
    for (const BodyId item : items) {
        const auto [siblings, children] = kin_by_family(world, item);
        kin[item] = {kin_by_pose(solid_of(world, {item})), siblings, children};
    }
    const std::vector<std::uint8_t> binding = ties_that_bind(items, kin, bounds);
    DisjointSets sets(bounds.size());
    for (const BodyId item : items) {
        for (std::size_t tie = 0; tie < kin[item].size(); ++tie) {
            const std::optional<Kinship> own = kin[item][tie];
            if (((binding[item] >> tie) & 1U) == 0) continue;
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
    things.reserve(items.size());
    std::vector<std::uint32_t> thing_of(bounds.size(), ObjectRoles::no_prop);
    for (const BodyId item : items) {
        std::uint32_t& place = thing_of[sets.find(item)];
        const bool is_new = place == ObjectRoles::no_prop;
        if (is_new) place = static_cast<std::uint32_t>(things.size());
        Prop& thing = is_new ? things.emplace_back() : things[place];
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
