#include "rules/analyses/moves.hpp"

#include "base/words.hpp"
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

std::string spoken_move(const Vec3& move) {
    constexpr std::array<std::string_view, 6> ways{" toward -X", " toward +X", " down",
                                                   " up",        " toward -Z", " toward +Z"};
    const double length = glm::length(move);
    std::string text = spoken_length(length);
    for (int axis = 0; axis < 3; ++axis) {
        const double share = std::abs(move[axis]) / length;
        if (share > 0.9)
            text.append(share > 0.999 ? "" : ", mostly").append(ways.at(2 * axis + (move[axis] > 0 ? 1 : 0)));
    }
    return text;
}

}  // namespace plumb
