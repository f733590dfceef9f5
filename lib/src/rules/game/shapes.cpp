#include "rules/game/shapes.hpp"

#include <numeric>
#include <unordered_map>

#include "solids/surface.hpp"

namespace plumb {
namespace {

struct Likeness {
    std::size_t triangles = 0;
    double spread = 0;  ///< The mean square distance of its surface from its centre, over its area.
    double size = 0;    ///< Only for a plain box or sheet, which may be anything at another size.
};

double spread_of(const MeshShape& mesh) {
    const SurfaceArea& surface = mesh.surface();
    double sum = 0;
    for (std::uint32_t triangle = 0; triangle < mesh.geometry().triangles.size(); ++triangle) {
        const TriangleCorners corners = corners_of(mesh.geometry(), triangle);
        const Vec3 middle = (corners[0] + corners[1] + corners[2]) / 3.0 - surface.centre;
        double square = 0.75 * glm::dot(middle, middle);
        for (const Vec3& corner : corners)
            square += glm::dot(corner - surface.centre, corner - surface.centre) / 12;
        sum += square * glm::length(area_of(corners));
    }
    return surface.area > 0 ? sum / (surface.area * surface.area) : 0;
}

}  // namespace

void number_shapes(const WorldState& world, std::span<Thing> things) {
    constexpr std::size_t in_a_box = 12;
    std::unordered_map<const MeshShape*, double> spreads;
    std::vector<Likeness> likenesses;
    for (const Thing& thing : things) {
        Likeness& own = likenesses.emplace_back();
        for (const BodyId part : thing.parts) {
            const Solid solid = solid_of(world, {part});
            own.triangles += solid.is_mesh() ? solid.mesh->geometry().triangles.size() : in_a_box;
            if (!solid.is_mesh()) continue;
            const auto [known, is_new] = spreads.try_emplace(solid.mesh);
            if (is_new) known->second = spread_of(*solid.mesh);
            own.spread += known->second;
        }
        if (own.triangles <= in_a_box) own.size = surface_area(solid_of(world, {thing.parts[0]}));
    }

    // Each figure in turn splits the groups so far, where it jumps.
    std::vector<std::uint32_t> numbers(things.size());
    std::vector<std::size_t> order(things.size());
    std::iota(order.begin(), order.end(), 0);
    const auto split_by = [&](const auto& figure, double alike) {
        const std::vector<std::uint32_t> before = numbers;
        std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
            return std::pair(before[a], figure(a)) < std::pair(before[b], figure(b));
        });
        std::uint32_t number = 0;
        for (std::size_t at = 0, first = 0; at < order.size(); ++at) {
            if (at == 0 || before[order[at]] != before[order[first]] ||
                figure(order[at]) > figure(order[first]) * alike)
                std::tie(first, number) = std::pair(at, number + 1);
            numbers[order[at]] = number;
        }
    };
    split_by([&](std::size_t thing) { return static_cast<double>(likenesses[thing].triangles); }, 1);
    split_by([&](std::size_t thing) { return likenesses[thing].spread; }, 1.02);
    split_by([&](std::size_t thing) { return likenesses[thing].size; }, 2);
    for (std::size_t at = 0; at < things.size(); ++at) things[at].shape = numbers[at];
}

}  // namespace plumb
