#include "rules/game/assemblies.hpp"

#include <bit>
#include <cassert>

#include "base/disjoint_sets.hpp"
#include "base/hash.hpp"
#include "rules/game/sizes.hpp"
#include "rules/game/thresholds.hpp"
#include "solids/overlap.hpp"
#include "solids/surface.hpp"

namespace plumb {
namespace {

/// Items with one of these in common may be parts of one thing.
struct Kinship {
    std::uint64_t key = 0;  ///< 0 is none.
    std::optional<Vec3>
        hub;  ///< Where the parent is, if that is known. One that is elsewhere is only a folder.
};

enum Tie : std::uint8_t { by_place, with_siblings, with_children };
using Kin = std::array<Kinship, 3>;

Kin kin_of(const WorldState& world, const NodeTree& tree, BodyId body) {
    Kin kin;
    if (const Solid solid = solid_of(world, {body}); solid.is_mesh()) {
        for (int axis = 0; axis < 3; ++axis)
            kin[by_place].key = mix_bits(
                kin[by_place].key + 1 +
                std::bit_cast<std::uint64_t>(std::round(solid.frame.origin[axis] * 1e3 + 0.13) + 0.0));
        kin[by_place].hub = solid.frame.origin;
    }
    const auto of_body = [](BodyId id) { return Kinship{mix_bits(2 * std::uint64_t{id} + 1)}; };
    const auto of_node = [&](NodeId id) {
        return Kinship{mix_bits(2 * std::uint64_t{index_of(id)} + 2),
                       tree[id].source.line != 0 || tree[id].source.container != 0
                           ? std::optional(tree.frame(id).origin)
                           : std::nullopt};
    };
    const Node* const node = node_of(world, body);
    if (const BodyId parent = parent_of(world, body); parent != no_body || node == nullptr) {
        if (parent != no_body) kin[with_siblings] = of_body(parent);
        kin[with_children] = of_body(body);
    } else if (!node->is_generated) {
        if (node->parent != NodeId::none) kin[with_siblings] = of_node(node->parent);
        kin[with_children] = of_node(node_id_of(world, body));
    }
    return kin;
}

/// Two barrels are not one, however they touch.
bool are_alike(const Solid& first, const Solid& second) {
    return first.is_mesh() && second.is_mesh() &&
           first.mesh->geometry().triangles.size() == second.mesh->geometry().triangles.size() &&
           std::abs(surface_area(first) / surface_area(second) - 1) < 0.01;
}

/// For each item, a bit for each of its kinships whose family may be one thing.
std::vector<std::uint8_t> ties_that_bind(const WorldState& world, std::span<const BodyId> items,
                                         std::span<const Kin> kin, std::span<const Bounds> bounds) {
    std::vector<std::tuple<std::uint64_t, BodyId, unsigned>> members;
    for (const BodyId item : items) {
        for (unsigned tie = 0; tie < kin[item].size(); ++tie) {
            if (kin[item][tie].key != 0) members.emplace_back(kin[item][tie].key, item, tie);
        }
    }
    std::sort(members.begin(), members.end());
    std::vector<std::uint8_t> binding(bounds.size());
    for (std::size_t first = 0, end = 0; first < members.size(); first = end) {
        while (end < members.size() && std::get<0>(members[end]) == std::get<0>(members[first])) ++end;
        const std::span family = std::span(members).subspan(first, end - first);
        Bounds all;
        for (const auto& member : family) all = merged(all, bounds[std::get<1>(member)]);
        if (family.size() == 1 || largest(size_of(all)) > 2 * game::largest_thing) continue;
        std::vector<BodyId> parts;
        for (const auto& member : family) parts.push_back(std::get<1>(member));
        const auto is_a_floor = [&](BodyId part) {
            const Vec3 size = upright_size(solid_of(world, {part}));
            return std::min(size.x, size.z) > std::max(game::largest_prop, size.y) &&
                   bounds[part].min.y < all.min.y + size_of(all).y / 4;
        };
        const auto [key, item, tie] = family[0];
        const std::optional<Vec3>& hub = kin[item][tie].hub;
        const bool is_a_folder = hub && !meet(grown(in_plan(all), 1), Rect{in_plan(*hub), in_plan(*hub)});
        if (is_a_folder || std::any_of(parts.begin(), parts.end(), is_a_floor) ||
            largest(thing_of(world, parts, bounds).size()) >
                (tie == by_place ? game::largest_thing : 1.5 * game::largest_prop))
            continue;
        for (const auto& member : family) binding[std::get<1>(member)] |= 1U << std::get<2>(member);
    }
    return binding;
}

}  // namespace

bool Thing::is_flat() const {
    return box.half.y <= game::flat_share * std::min(box.half.x, box.half.z);
}

Thing thing_of(const WorldState& world, std::vector<BodyId> parts, std::span<const Bounds> bounds) {
    assert(!parts.empty());
    const auto millimetres = [&](BodyId part) {
        return std::round(glm::length(box_around(solid_of(world, {part})).half) * 1e3 + 0.13);
    };
    std::sort(parts.begin(), parts.end(), [&](BodyId a, BodyId b) {
        return millimetres(a) != millimetres(b) ? millimetres(a) > millimetres(b)
                                                : has_lower_id(world, {a}, {b});
    });
    Thing thing{std::move(parts)};
    const Solid first = box_around(solid_of(world, {thing.parts[0]}));
    const Frame frame{first.frame.origin, upright_axes(first.frame.axes)};
    Bounds own;
    for (const BodyId part : thing.parts) {
        const Solid box = box_around(solid_of(world, {part}));
        thing.bounds = merged(thing.bounds, bounds[part]);
        own = merged(own, bounds_in({(box.frame.origin - frame.origin) * frame.axes,
                                     glm::transpose(frame.axes) * box.frame.axes},
                                    {-box.half, box.half}));
    }
    thing.box = box_solid({frame.point(middle_of(own)), frame.axes}, size_of(own) / 2.0);
    // A turn that was baked into its vertices makes its own box the looser one.
    if (largest(size_of(thing.bounds)) < 0.9 * largest(thing.size()) &&
        glm::length(size_of(thing.bounds)) < glm::length(thing.size()))
        thing.box = box_solid(thing.bounds);
    return thing;
}

std::vector<Thing> assemble(const WorldState& world, const NodeTree& tree, std::span<const BodyId> items,
                            std::span<const Bounds> bounds) {
    std::vector<Kin> kin(bounds.size());
    for (const BodyId item : items) kin[item] = kin_of(world, tree, item);
    const std::vector<std::uint8_t> binding = ties_that_bind(world, items, kin, bounds);
    DisjointSets sets(bounds.size());
    for (const BodyId item : items) {
        for (std::size_t tie = 0; tie < kin[item].size(); ++tie) {
            if (((binding[item] >> tie) & 1U) == 0) continue;
            const std::uint64_t own = kin[item][tie].key;
            const Bounds reach = grown(bounds[item], game::touching);
            for_bodies_near(world, reach, [&](BodyId other) {
                if ((kin[other][by_place].key != own && kin[other][with_siblings].key != own) ||
                    sets.find(item) == sets.find(other) || !meet(reach, bounds[other]))
                    return true;
                const Solid first = solid_of(world, {item});
                const Solid second = solid_of(world, {other});
                // A parent may be only a folder, so its children must do more than be near.
                if (!are_alike(first, second) &&
                    (tie == by_place || in_contact(first, second, Distances().gap)))
                    sets.unite(item, other);
                return true;
            });
        }
    }
    std::map<std::uint32_t, std::vector<BodyId>> by_set;
    for (const BodyId item : items) by_set[sets.find(item)].push_back(item);
    std::vector<Thing> things;
    things.reserve(by_set.size());
    for (auto& [set, parts] : by_set) things.push_back(thing_of(world, std::move(parts), bounds));
    return things;
}

}  // namespace plumb
