#include "solids/curved_translation.hpp"

namespace plumb {
namespace {

class TrialSearch {
public:
    TrialSearch(const Vec3& known, double least, double slack, Parts parts)
        : best_(known), least_(least), slack_(slack), parts_(parts) {}

    Vec3 run(std::span<const Vec3> directions) && {
        // A shallow overlap has a way out far shorter than the one known, with more of the solids between
        // them.
        for (double reach = 1.5 * least_; reach < length() / 2; reach *= 2) {
            for (const Vec3& direction : directions) {
                if (try_move(direction, reach)) break;
            }
        }
        constexpr double a_better_way = 0.94;
        for (const Vec3& direction : directions) try_move(direction, a_better_way * length() - slack_);
        for (const double angle : {0.4, 0.2, 0.1}) {
            constexpr int most_turns = 3;
            int turns = 0;
            while (turns < most_turns && try_around(angle)) ++turns;
        }
        pull_in(0.004);
        return best_;
    }

private:
    [[nodiscard]] double length() const { return glm::length(best_); }

    bool try_move(const Vec3& direction, double reach) {
        if (reach <= least_ || !parts_(direction * reach)) return false;
        best_ = direction * reach;
        pull_in(0.02);
        return true;
    }

    /// Until one of the directions that far from the best is better. They are set by it and by the vertical,
    /// so that they turn with the scene.
    bool try_around(double angle) {
        const Vec3 ahead = best_ / length();
        const Vec3 side =
            glm::normalize(glm::cross(ahead, std::abs(ahead.y) < 0.99 ? Vec3(0, 1, 0) : Vec3(1, 0, 0)));
        const Vec3 up = glm::cross(side, ahead);
        return std::ranges::any_of(std::array{up, side, -side, -up}, [&](const Vec3& across) {
            return try_move(glm::normalize(ahead + across * angle), 0.98 * length() - slack_);
        });
    }

    /// Shortens the best move to within a `share` of its length. Steps grow until one goes too far.
    void pull_in(double share) {
        const Vec3 direction = best_ / length();
        double free = length();
        double stuck = least_;
        for (double step = share * free; free - stuck > std::max(slack_, 1.01 * share * free); step *= 3) {
            const double reach = std::max(free - step, (free + stuck) / 2);
            const bool is_free = parts_(direction * reach);
            (is_free ? free : stuck) = reach;
            if (is_free) best_ = direction * reach;
        }
    }

    Vec3 best_;
    double least_;
    double slack_;
    Parts parts_;
};

}  // namespace

bool is_finely_curved(const Solid& solid) {
    constexpr std::size_t many_triangles = 200;
    constexpr std::size_t normals_of_a_box = 3;
    return solid.is_mesh() && solid.mesh->geometry().triangles.size() >= many_triangles &&
           solid.mesh->normals().size() < normals_of_a_box;
}

Vec3 shortened_by_trial(const Vec3& known, std::span<const Vec3> directions, double least, double slack,
                        Parts parts) {
    assert(least > 0 && slack > 0 && !is_null(known));
    return TrialSearch(known, least, slack, parts).run(directions);
}

}  // namespace plumb
