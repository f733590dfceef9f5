#include "rules/play/burial.hpp"

#include "solids/surface.hpp"

namespace plumb {

std::optional<Burial> burial_of(const WorldState& world, const NodeTree& tree, const PhysicsBodies& bodies,
                                NodeId own, const Vec3& feet, double height, std::uint32_t mask) {
    const auto counts = [&](const Ref& ref) {
        return (bodies.layers_of(ref.body) & mask) != 0 &&
               !tree.is_at_or_under(node_id_of(world, ref.body), own);
    };
    const auto holder_of = [&](const Vec3& point) {
        BodyId holder = no_body;
        for_things_near(
            world, {point, point},
            [&](const Ref& ref) {
                if (counts(ref) && (holder == no_body || has_lower_id(world, ref, {holder})) &&
                    contains(solid_of(world, ref), point))
                    holder = ref.body;
                return true;
            },
            Purpose::collider);
        return holder;
    };
    // Physics pushes out what is sunk to its waist, so this looks at the chest.
    const Vec3 chest = feet + Vec3(0, 0.6 * height, 0);
    Burial burial{holder_of(chest), true};
    const std::optional<FirstCrossing> over =
        first_crossing(world, Purpose::collider, {chest, {0, 1, 0}}, counts);
    if (burial.collider == no_body) {
        if (!over || bodies.first_obstacle({chest, {0, -1, 0}}, mask)) return std::nullopt;
        burial = {over->ref.body, false};
    }
    constexpr int most_layers = 16;
    constexpr double step = 0.001;
    Vec3 at = chest;
    for (int layer = 0; layer < most_layers && !burial.rise; ++layer) {
        const std::optional<FirstCrossing> next =
            first_crossing(world, Purpose::collider, {at, {0, 1, 0}}, counts);
        if (!next) break;
        at.y += next->crossing.distance + step;
        if (holder_of(at) == no_body &&
            !first_crossing(world, Purpose::collider, {at, {0, 1, 0}, 0, height}, counts))
            burial.rise = at.y - step - feet.y;
    }
    return burial;
}

}  // namespace plumb
