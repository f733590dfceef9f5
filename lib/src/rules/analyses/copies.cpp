#include "rules/analyses/copies.hpp"

#include <algorithm>

#include "solids/same_surface.hpp"

namespace plumb {
namespace {

/// An item, and where it starts and ends along one line. Copies agree in both.
struct Projected {
    Interval projection;
    double slack;  ///< By how much they may differ.
    BodyId body;
};

bool meets_another_item(const CheckContext& context, BodyId item, const Bounds& bounds) {
    const Bounds space = grown(bounds, context.tolerance + 4 * tolerances::same_pose);
    return !for_bodies_near(context.world, space, [&](BodyId other) {
        return other == item || role_of(context.world, other) != Role::item ||
               !meet(space, body_bounds(context.world, other));
    });
}

/// The crowded items, in order along the line.
std::vector<Projected> projected_items(CheckContext& context) {
    const std::vector<BodyId>& crowded = context.shared<Crowd>().bodies;
    // It is askew, so that a regular layout puts few items level with each other.
    const Vec3 line = glm::normalize(Vec3(0.7071068, 0.4472136, 0.5554686));
    std::vector<Projected> items = parallel_collect<Projected>(
        crowded.size(), 4096, [&](std::size_t index, std::vector<Projected>& found) {
            if (role_of(context.world, crowded[index]) != Role::item) return;
            const Solid solid = solid_of(context.world, {crowded[index]});
            // This spares most meshes their tree.
            if (solid.is_mesh() && !meets_another_item(context, crowded[index], solid.bounds)) return;
            const Interval projection = extent_along(solid, line);
            if (!projection.empty())
                found.push_back(
                    {projection,
                     context.tolerance + 4 * tolerances::same_pose + 1e-5 * largest(size_of(solid.bounds)),
                     crowded[index]});
        });
    std::sort(items.begin(), items.end(), [](const Projected& a, const Projected& b) {
        return std::pair(a.projection.low, a.body) < std::pair(b.projection.low, b.body);
    });
    return items;
}

/// Calls `visit` with the place of each other item whose projection agrees with that of the one at `own`,
/// until it returns false. Returns whether none did.
template <class Visit>
bool for_alike(std::span<const Projected> items, std::size_t own, const Visit& visit) {
    assert(own < items.size());
    const auto& [projection, slack, body] = items[own];
    for (const std::size_t step : {std::size_t{1}, ~std::size_t{0}}) {
        for (std::size_t at = own + step;
             at < items.size() && std::abs(items[at].projection.low - projection.low) <= slack; at += step) {
            if (std::abs(items[at].projection.high - projection.high) <= slack && !visit(at)) return false;
        }
    }
    return true;
}

}  // namespace

/// In a row of near misses, each a copy of the next, the lowest id takes its copies first.
Duplicates::Duplicates(CheckContext& context) {
    const WorldState& world = context.world;
    const std::vector<Projected> items = projected_items(context);
    const auto may_be_copies = [&](std::size_t a, std::size_t b) {
        return meet(grown(rough_bounds(world, items[a].body), context.tolerance),
                    rough_bounds(world, items[b].body));
    };
    std::vector<std::size_t> order = parallel_collect<std::size_t>(
        items.size(), 4096, [&](std::size_t own, std::vector<std::size_t>& found) {
            if (!for_alike(items, own, [&](std::size_t other) { return !may_be_copies(own, other); }))
                found.push_back(own);
        });
    std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return has_lower_id(world, {items[a].body}, {items[b].body});
    });

    std::vector<bool> is_settled(items.size());
    for (const std::size_t first : order) {
        if (is_settled[first]) continue;
        is_settled[first] = true;
        const Solid original = solid_of(world, {items[first].body});
        std::vector<BodyId> set{items[first].body};
        for_alike(items, first, [&](std::size_t other) {
            if (is_settled[other] || !may_be_copies(first, other) ||
                !have_same_surface(original, solid_of(world, {items[other].body}), context.tolerance))
                return true;
            is_settled[other] = true;
            set.push_back(items[other].body);
            return true;
        });
        if (set.size() == 1) continue;
        std::sort(set.begin(), set.end());
        set_of.resize(body_count(world), none);
        for (const BodyId member : set) {
            assert(set_of[member] == none);
            set_of[member] = static_cast<std::uint32_t>(sets.size());
        }
        sets.push_back(std::move(set));
    }
}

}  // namespace plumb
