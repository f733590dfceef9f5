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
using KinKeys = std::array<std::uint64_t, 3>;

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
std::vector<std::uint8_t> ties_that_bind(const WorldState& world, const NodeTree& tree,
                                         std::span<const BodyId> items, std::span<const KinKeys> kin,
                                         std::span<const Bounds> bounds) {
    LargeVector<std::tuple<std::uint64_t, BodyId, unsigned>> members;
    members.reserve(KinKeys().size() * items.size());
    for (const BodyId item : items) {
        for (unsigned tie = 0; tie < kin[item].size(); ++tie) {
            if (kin[item][tie] != 0) members.emplace_back(kin[item][tie], item, tie);
        }
    }
    std::sort(members.begin(), members.end());
    std::vector<std::uint8_t> binding(bounds.size());
    for (std::size_t first = 0, end = 0; first < members.size(); first = end) {
        while (end < members.size() && std::get<0>(members[end]) == std::get<0>(members[first])) ++end;
        const std::span family = std::span(members).subspan(first, end - first);
        if (family.size() == 1) continue;
        Bounds all;
        for (const auto& member : family) all = merged(all, bounds[std::get<1>(member)]);
        if (largest(size_of(all)) > 2 * game::largest_thing) continue;
        std::vector<BodyId> parts;
        for (const auto& member : family) parts.push_back(std::get<1>(member));
        const auto is_a_floor = [&](BodyId part) {
            const Vec3 size = upright_size(solid_of(world, {part}));
            return std::min(size.x, size.z) > std::max(game::largest_prop, size.y) &&
                   bounds[part].min.y < all.min.y + size_of(all).y / 4;
        };
        const auto [key, item, tie] = family[0];
        const std::optional<Vec3> hub = kin_of(world, tree, item)[tie].hub;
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
        const Solid box = part == thing.parts[0] ? first : box_around(solid_of(world, {part}));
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

LargeVector<Thing> assemble(const WorldState& world, const NodeTree& tree, std::span<const BodyId> items,
                            std::span<const Bounds> bounds) {
    constexpr std::size_t grain = 2048;
    std::vector<KinKeys> kin(bounds.size());
    parallel_for(items.size(), grain, [&](std::size_t begin, std::size_t end) {
        for (const BodyId item : items.subspan(begin, end - begin)) {
            const Kin own = kin_of(world, tree, item);
            kin[item] = {own[by_place].key, own[with_siblings].key, own[with_children].key};
        }
    });
    const std::vector<std::uint8_t> binding = ties_that_bind(world, tree, items, kin, bounds);
    DisjointSets sets(bounds.size());
    for (const BodyId item : items) {
        for (std::size_t tie = 0; tie < kin[item].size(); ++tie) {
            if (((binding[item] >> tie) & 1U) == 0) continue;
            const std::uint64_t own = kin[item][tie];
            const Bounds reach = grown(bounds[item], game::touching);
            for_bodies_near(world, reach, [&](BodyId other) {
                if ((kin[other][by_place] != own && kin[other][with_siblings] != own) ||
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
    std::vector<std::pair<std::uint32_t, BodyId>> by_set;
    by_set.reserve(items.size());
    for (const BodyId item : items) by_set.emplace_back(sets.find(item), item);
    std::sort(by_set.begin(), by_set.end());
    LargeVector<Thing> things;
    things.reserve(by_set.size());
    for (std::size_t at = 0; at < by_set.size(); ++at) {
        if (at == 0 || by_set[at].first != by_set[at - 1].first) things.emplace_back();
        things.back().parts.push_back(by_set[at].second);
    }
    parallel_for(things.size(), grain, [&](std::size_t begin, std::size_t end) {
        for (Thing& thing : std::span(things).subspan(begin, end - begin))
            thing = thing_of(world, std::move(thing.parts), bounds);
    });
    return things;
}

}  // namespace plumb
