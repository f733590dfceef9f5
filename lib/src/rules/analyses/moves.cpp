#include "rules/analyses/moves.hpp"

#include "scene/pose.hpp"
#include "world/queries/host_fit.hpp"

namespace plumb {

std::optional<Vec3> search_for_move(std::span<const Vec3> directions, double farthest, EndsIt ends_it) {
    constexpr double first_reach = 0.01;
    constexpr double widening = 1.25;
    constexpr double fine_enough = 1e-5;
    std::optional<Vec3> best;
    for (double reach = first_reach; !best && reach < farthest * widening; reach *= widening) {
        for (const Vec3& direction : directions) {
            if (!ends_it(direction * reach)) continue;
            Interval edge{0, reach};
            while (edge.length() > fine_enough) {
                const double middle = (edge.low + edge.high) / 2;
                (ends_it(direction * middle) ? edge.high : edge.low) = middle;
            }
            if (!best || edge.high < glm::length(*best)) best = direction * edge.high;
        }
    }
    return best;
}

std::optional<Vec3> move_open_to(const WorldState& world, const PlacedSolid& subject,
                                 const std::optional<Vec3>& move, EndsIt ends_it) {
    if (!subject.patch) return move;
    const Mat3 axes =
        wall_frame(world, subject.parent, (subject.patch->along.low + subject.patch->along.high) / 2).axes;
    if (move && std::abs(glm::dot(*move, axes[2])) <= tolerances::rounding) return move;
    const double farthest =
        centre_line_of(wall_of(world, subject.parent)).length() + height_of_wall(world, subject.parent);
    return search_for_move(std::array{axes[0], -axes[0], axes[1], -axes[1]}, farthest, ends_it);
}

}  // namespace plumb
